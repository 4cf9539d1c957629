package layers

import "encoding/binary"

// beginPart leaves room for a length, which endPart fills in.
func beginPart(dst []byte) (out []byte, start int) { return append(dst, 0, 0, 0, 0), len(dst) + 4 }

func endPart(dst []byte, start int) []byte {
	binary.LittleEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
	return dst
}

func appendPart[T string | []byte](dst []byte, part T) []byte {
	return append(binary.LittleEndian.AppendUint32(dst, uint32(len(part))), part...)
}

// parts reads what appendPart wrote.
type parts struct {
	rest  []byte
	short bool
}

func (r *parts) next() (part []byte) {
	if len(r.rest) < 4 || uint64(binary.LittleEndian.Uint32(r.rest)) > uint64(len(r.rest)-4) {
		r.short = true
		return nil
	}
	end := 4 + int(binary.LittleEndian.Uint32(r.rest))
	part, r.rest = r.rest[4:end:end], r.rest[end:]
	return part
}

func (r *parts) skip(n int) {
	for range n {
		r.next()
	}
}
