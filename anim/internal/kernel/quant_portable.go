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
	for i := range rotations {
		s := &l.steps[i]
		share := rowAt(&shares[0], s.share)
		if blank(share) {
			continue
		}

		steps, bases := l.scaling(i)
		values := (*[4]Row)(bases)
		if i < int(l.counts[mixedRotation]) {
			s.decodeRotations(&sample, values, steps, a, b, t)
			values = &sample
		}

		q := (*[4]Row)(pose[s.pose/rowBytes:])
		if additive {
			addRotations(q, a, b, values, t, share, &still)
		} else {
			sumRotations(q, a, b, values, t, share, &still)
		}
	}

	for i := rotations; i < len(l.steps); i++ {
		s := &l.steps[i]
		steps, bases := l.scaling(i)
		s.addDecoded(rowAt(&pose[0], s.pose), rowAt(&shares[0], s.share), &bases[0], steps, a, b, t)
	}
}

// decodeRotations samples a quantized rotation track into dst. A lane of no width still has zero
// added to its base, which turns −0 into 0 as the vector kernels do.
func (s *step) decodeRotations(dst, bases *[4]Row, steps, a, b *Row, t float32) {
	from := unsafe.Pointer(rowAt(a, s.at))
	to := unsafe.Pointer(rowAt(b, s.at))
	stride := uintptr(s.stride)
	var at uintptr
	for k, width := range &s.mask {
		var x, y, z, w float32
		if width != 0 {
			mask := widthMasks[width&MaxLaneBytes]
			step := steps[k]
			x = mul(lerp(integerAt(from, at, mask), integerAt(to, at, mask), t), step)
			y = mul(lerp(integerAt(from, at+stride, mask), integerAt(to, at+stride, mask), t), step)
			z = mul(lerp(integerAt(from, at+2*stride, mask), integerAt(to, at+2*stride, mask), t), step)
			w = mul(lerp(integerAt(from, at+3*stride, mask), integerAt(to, at+3*stride, mask), t), step)
			at += uintptr(width)
		}

		dst[0][k] = bases[0][k] + x
		dst[1][k] = bases[1][k] + y
		dst[2][k] = bases[2][k] + z
		dst[3][k] = bases[3][k] + w
	}
}

// addDecoded adds the sample of a quantized linear track, times its share, to a sum.
func (s *step) addDecoded(sum, share, bases, steps, a, b *Row, t float32) {
	at := uintptr(s.at)
	for k, width := range &s.mask {
		var change float32
		if width != 0 {
			mask := widthMasks[width&MaxLaneBytes]
			change = mul(lerp(integerAt(unsafe.Pointer(a), at, mask), integerAt(unsafe.Pointer(b), at, mask), t), steps[k])
			at += uintptr(width)
		}
		sum[k] += mul(bases[k]+change, share[k])
	}
}
