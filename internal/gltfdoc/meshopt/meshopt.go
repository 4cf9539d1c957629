// Package meshopt decodes the buffer views of KHR_meshopt_compression, and those
// of EXT_meshopt_compression, which are a subset. It follows the appendices of
// the Khronos specification, and gives the same bytes on every platform.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Stream describes compressed data, in the extension's terms.
type Stream struct {
	Mode, Filter  string
	Count, Stride int // Elements, and the bytes in each.
}

var le = binary.LittleEndian

var (
	errShort = errors.New("it ends too early")
	errLong  = errors.New("bytes are left over")
)

// Check returns an error unless the fields fit together.
func (s Stream) Check() error {
	attributes := s.Mode == "ATTRIBUTES"
	triangles := s.Mode == "TRIANGLES"
	indices := triangles || s.Mode == "INDICES"
	strideFitsMode := s.Stride == 2 || s.Stride == 4
	if attributes {
		strideFitsMode = s.Stride >= 4 && s.Stride <= maxStride && s.Stride%4 == 0
	}

	f, known := filters[s.Filter]
	switch {
	case !indices && !attributes:
		return fmt.Errorf("the mode %.40q is not ATTRIBUTES, TRIANGLES or INDICES", s.Mode)
	case !known:
		return fmt.Errorf("the filter %.40q is not NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR", s.Filter)
	case indices && s.Filter != "NONE":
		return fmt.Errorf("the mode %s takes no filter", s.Mode)
	case !strideFitsMode:
		return fmt.Errorf("the mode %s cannot have a byteStride of %d", s.Mode, s.Stride)
	case attributes && (s.Stride < f.least || s.Stride > f.most):
		return fmt.Errorf("the filter %s cannot have a byteStride of %d", s.Filter, s.Stride)
	case s.Count < 0 || s.Count > math.MaxInt/s.Stride, triangles && s.Count%3 != 0:
		return fmt.Errorf("the mode %s cannot have a count of %d", s.Mode, s.Count)
	}
	return nil
}

// Decode returns the stream's Count × Stride bytes. It allocates them only if
// data is long enough to hold them at the best ratio of the format.
func (s Stream) Decode(data []byte) ([]byte, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}

	// At best, one byte says that four bytes stay the same through a whole block.
	decode := decodeAttributes
	least := s.Count / blockElements(s.Stride) * (s.Stride / 4)
	switch s.Mode {
	case "TRIANGLES":
		decode = decodeTriangles
		least = s.Count / 3
	case "INDICES":
		decode = decodeIndices
		least = s.Count
	}

	var out []byte
	err := errShort
	if len(data) > least {
		out = make([]byte, s.Count*s.Stride)
		err = decode(out, s.Stride, data[0], data[1:])
	}
	if err != nil {
		return nil, fmt.Errorf("the compressed data is damaged: %w", err)
	}

	if apply := filters[s.Filter].apply; apply != nil {
		for at := 0; at < len(out); at += s.Stride {
			apply(out[at : at+s.Stride])
		}
	}
	return out, nil
}

func badHeader(header byte) error {
	return fmt.Errorf("its first byte, %#x, names another mode or an unknown version", header)
}

// reader gives zeros once it has run out, so that callers check only at the end.
type reader struct {
	data  []byte
	short bool
}

var zeros [maxBlock]byte

// take returns the next n bytes, at most maxBlock.
func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.short = true
		return zeros[:n]
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// varint reads up to five bytes of seven bits, lowest first.
func (r *reader) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := r.byte()
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

// end returns an error unless exactly all the bytes were taken.
func (r *reader) end() error {
	switch {
	case r.short:
		return errShort
	case len(r.data) > 0:
		return errLong
	}
	return nil
}

// unzigzag turns 0, 1, 2, 3... into 0, -1, 1, -2..., wrapping round.
func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }

// The first byte of each mode's data, whose low four bits are its version.
const (
	attributesHeader = 0xa0
	trianglesHeader  = 0xe1
	indicesHeader    = 0xd1
)
