package kernel

import (
	"encoding/binary"
	"unsafe"
)

// widthMasks has the bits of an integer of each width in bytes.
var widthMasks = [MaxLaneBytes + 1]uint32{0, 0xff, 0xffff, 0xffffff}

// integerAt reads one integer of a quantized frame.
func integerAt(frame unsafe.Pointer, offset uintptr, mask uint32) float32 {
	word := (*[4]byte)(unsafe.Add(frame, offset))
	return float32(int32(binary.LittleEndian.Uint32(word[:]) & mask))
}

// blendQuantPortable is blendPortable for frames a and b of a quantized sheet. Each number
// of the sample is base + lerp(a, b, t) × step, except that a still rotation's is its base.
func blendQuantPortable(pose, shares []Row, a, b *Row, t float32, l *Layout, additive bool) {
	var sample [4]Row
	var still step // Has no lanes in the frames, so that the sample is used as it is.

	rotations := l.rotations()
	for i := range l.steps {
		s := &l.steps[i]
		share := rowAt(&shares[0], s.share)
		if i < rotations && blank(share) {
			continue
		}

		steps, values := l.scaling(i)
		if i < int(l.counts[mixedRotation]) || i >= rotations {
			s.decode(sample[:len(values)], values, steps, a, b, t)
			values = sample[:]
		}

		switch q := pose[s.pose/rowBytes:]; {
		case i >= rotations:
			for k, x := range &values[0] {
				q[0][k] += mul(x, share[k])
			}
		case additive:
			addRotations((*[4]Row)(q), a, b, (*[4]Row)(values), t, share, &still)
		default:
			sumRotations((*[4]Row)(q), a, b, (*[4]Row)(values), t, share, &still)
		}
	}
}

// decode samples each of a quantized track's rows into dst.
func (s *step) decode(dst, bases []Row, steps, a, b *Row, t float32) {
	first := uintptr(s.at)
	for k, width := range &s.mask {
		mask := widthMasks[width&MaxLaneBytes]
		at := first
		for row := range dst {
			from := integerAt(unsafe.Pointer(a), at, mask)
			to := integerAt(unsafe.Pointer(b), at, mask)
			dst[row][k] = bases[row][k] + mul(lerp(from, to, t), steps[k])
			at += uintptr(s.stride)
		}
		first += uintptr(width)
	}
}
