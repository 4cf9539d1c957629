package simd128

import (
	"encoding/binary"
	"fmt"
)

// buffer is part of a module, in the binary format.
type buffer []byte

func (b *buffer) bytes(bytes ...byte) { *b = append(*b, bytes...) }

// unsigned appends a number in LEB128.
func (b *buffer) unsigned(n int) { *b = binary.AppendUvarint(*b, uint64(n)) }

// signed appends a number in signed LEB128.
func (b *buffer) signed(n int) {
	for n < -64 || n >= 64 {
		b.bytes(byte(n) | 0x80)
		n >>= 7
	}
	b.bytes(byte(n) & 0x7f)
}

// sized appends the length of some bytes, and then them.
func (b *buffer) sized(content []byte) {
	b.unsigned(len(content))
	b.bytes(content...)
}

// token is an opcode, an operand or a type, in both the text format and the binary one.
type token struct {
	text   string
	binary buffer
}

func oneByte(text string, code byte) token { return token{text: text, binary: buffer{code}} }

// simd returns an opcode that follows SIMD's prefix.
func simd(text string, code int) token {
	t := oneByte(text, 0xfd)
	t.binary.unsigned(code)
	return t
}

// index returns the number of a local, a lane or an enclosing block.
func index(n int) token {
	t := token{text: fmt.Sprint(n)}
	t.binary.unsigned(n)
	return t
}

func integer(n int) token {
	t := token{text: fmt.Sprint(n)}
	t.binary.signed(n)
	return t
}

// offset returns what follows a load or a store: an alignment that promises nothing, and an offset.
func offset(n int) token {
	t := oneByte(fmt.Sprintf("offset=%d align=1", n), 0)
	t.binary.unsigned(n)
	return t
}

// lanes returns a vector's bits.
func lanes(words []uint32) token {
	t := token{text: "i32x4"}
	for _, word := range words {
		t.text += fmt.Sprintf(" %#x", word)
		t.binary = binary.LittleEndian.AppendUint32(t.binary, word)
	}
	return t
}

var (
	i32Type  = oneByte("i32", 0x7f)
	v128Type = oneByte("v128", 0x7b)
	noResult = oneByte("", 0x40) // The type of a block.
)
