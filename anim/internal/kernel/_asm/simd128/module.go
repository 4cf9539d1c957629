// Package simd128 is the back end for WebAssembly. It writes a module of its own, since
// Go's assembler has no vector instructions there.
//
// The module imports the Go program's memory, and exports the kernels in order. Each
// takes the address of its arguments, laid out as a Go struct, and returns 1, or 0 if it declines.
package simd128

import (
	"encoding/binary"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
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

// section appends a section that is a list of n items.
func (b *buffer) section(id byte, n int, item func(b *buffer, i int)) {
	var content buffer
	content.unsigned(n)
	for i := range n {
		item(&content, i)
	}
	b.bytes(id)
	b.sized(content)
}

// The numbers of sections.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	codeSection     = 10

	functionNames = 1 // Within the custom section of names.
)

// Types, and kinds of import and export.
const (
	i32Type      = 0x7f
	v128Type     = 0x7b
	functionType = 0x60
	noResult     = 0x40

	functionKind = 0
	memoryKind   = 2
)

// Generate returns the module of some kernels.
func Generate(functions []*ir.Function) ([]byte, error) {
	module := buffer("\x00asm\x01\x00\x00\x00")
	n := len(functions)

	module.section(typeSection, 1, func(b *buffer, _ int) { b.bytes(functionType, 1, i32Type, 1, i32Type) })
	module.section(importSection, 1, func(b *buffer, _ int) {
		b.sized([]byte("go"))
		b.sized([]byte("memory"))
		b.bytes(memoryKind, 0, 0) // Of any size.
	})
	module.section(functionSection, n, func(b *buffer, _ int) { b.unsigned(0) })
	module.section(exportSection, n, func(b *buffer, i int) {
		b.sized([]byte(functions[i].Name))
		b.bytes(functionKind)
		b.unsigned(i)
	})
	module.section(codeSection, n, func(b *buffer, i int) { b.sized(body(functions[i])) })

	// Profilers show these names.
	var names buffer
	names.sized([]byte("name"))
	names.section(functionNames, n, func(b *buffer, i int) {
		b.unsigned(i)
		b.sized([]byte(functions[i].Name + "Vector"))
	})
	module.bytes(customSection)
	module.sized(names)
	return module, nil
}
