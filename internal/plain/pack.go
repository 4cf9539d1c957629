package plain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"
)

// ErrPacked is returned for bytes that [Packer.Append] did not write.
var ErrPacked = errors.New("the saved state is cut short or malformed")

// Packer stores values of a plain type by the eight-byte words in which they
// differ from a base value, so that what is not in use takes no bytes. Each 64
// words are a bitmap and then those that it marks. Padding counts as zero.
type Packer[T any] struct {
	used []uint64 // Of each word, the bits that belong to a field.
	zero *T
}

// NewPacker returns the packer of a type. It panics unless the type [Is] plain
// and a whole number of words.
func NewPacker[T any]() Packer[T] {
	t := reflect.TypeFor[T]()
	if !Is(t) || t.Size()%8 != 0 && unsafe.Sizeof(uintptr(0)) == 8 {
		panic("plain: cannot pack " + t.String())
	}
	p := Packer[T]{used: make([]uint64, (t.Size()+7)/8), zero: new(T)}
	leaves(t, 0, func(offset uintptr, leaf reflect.Type) {
		for i := range leaf.Size() {
			Slice(p.used)[offset+i] = 0xff
		}
	})
	return p
}

// leaves visits each number and boolean in a type.
func leaves(t reflect.Type, offset uintptr, visit func(offset uintptr, leaf reflect.Type)) {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				leaves(f.Type, offset+f.Offset, visit)
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			leaves(t.Elem(), offset+uintptr(i)*t.Elem().Size(), visit)
		}
	default:
		visit(offset, t)
	}
}

func (p *Packer[T]) words(v *T) []uint64 {
	if v == nil {
		v = p.zero
	}
	return unsafe.Slice((*uint64)(unsafe.Pointer(v)), unsafe.Sizeof(*v)/8)
}

// Append adds *v to dst. A nil base is the zero value.
func (p *Packer[T]) Append(dst []byte, v, base *T) []byte {
	words := p.words(v)
	bases := p.words(base)
	used := p.used
	end := len(dst)
	dst = slices.Grow(dst, 8*(len(words)+len(words)/64+1))
	dst = dst[:cap(dst)]
	for len(words) > 0 {
		n := min(len(words), 64)
		head := end
		bitmap := uint64(0)
		end += 8
		// Most of a state is not in use, so equal stretches are passed over whole.
		unchanged := bytes.Equal(Slice(words[:n]), Slice(bases[:n]))
		for first := 0; first < n && !unchanged; first += 8 {
			if first+8 <= n && same((*[8]uint64)(words[first:]), (*[8]uint64)(bases[first:])) {
				continue
			}
			for i := first; i < min(first+8, n); i++ {
				if w := words[i]; (w^bases[i])&used[i] != 0 {
					binary.LittleEndian.PutUint64(dst[end:], w&used[i])
					end += 8
					bitmap |= 1 << (i & 63)
				}
			}
		}
		binary.LittleEndian.PutUint64(dst[head:], bitmap)
		words = words[n:]
		bases = bases[n:]
		used = used[n:]
	}
	return dst[:end]
}

func same(a, b *[8]uint64) bool {
	return (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3])|(a[4]^b[4])|(a[5]^b[5])|(a[6]^b[6])|(a[7]^b[7]) == 0
}

// Read sets *v from the start of src, given the base that it was packed
// against, and returns the rest. If it fails, *v may be half set.
func (p *Packer[T]) Read(v, base *T, src []byte) (rest []byte, err error) {
	words := p.words(v)
	copy(words, p.words(base))
	return ReadWords(words, src)
}

// ReadWords is [Packer.Read] for a type that is known only by its size. The words
// must hold the base.
func ReadWords(words []uint64, src []byte) (rest []byte, err error) {
	for ; len(words) > 0; words = words[min(len(words), 64):] {
		if len(src) < 8 {
			return nil, ErrPacked
		}
		bitmap := binary.LittleEndian.Uint64(src)
		src = src[8:]
		if len(src) < 8*bits.OnesCount64(bitmap) || bits.Len64(bitmap) > len(words) {
			return nil, ErrPacked
		}
		for ; bitmap != 0; bitmap &= bitmap - 1 {
			words[bits.TrailingZeros64(bitmap)] = binary.LittleEndian.Uint64(src)
			src = src[8:]
		}
	}
	return src, nil
}
