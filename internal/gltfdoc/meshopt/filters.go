package meshopt

import (
	"math"
	"math/bits"

	"github.com/poise/poise/internal/exact"
)

// filter rewrites one element in place. Where the specification leaves the result
// open, it is still the same on every platform.
type filter struct {
	least, most int // Strides.
	apply       func(element []byte)
}

var filters = map[string]filter{
	"NONE":        {least: 4, most: maxStride},
	"OCTAHEDRAL":  {least: 4, most: 8, apply: octahedral},
	"QUATERNION":  {least: 8, most: 8, apply: quaternion},
	"EXPONENTIAL": {least: 4, most: maxStride, apply: exponential},
	"COLOR":       {least: 4, most: 8, apply: color},
}

// signed returns one of an element's four components, of 8 or 16 bits.
func signed(element []byte, i int) int {
	if len(element) == 4 {
		return int(int8(element[i]))
	}
	return int(int16(le.Uint16(element[2*i:])))
}

// fullScale returns the largest unsigned component.
func fullScale(element []byte) int { return 1<<(2*len(element)) - 1 }

// store rounds x, limited to a range, into a component.
func store(element []byte, i int, x, least, most float64) {
	size := len(element) / 4
	putIndex(element[i*size:][:size], uint32(int32(math.Round(exact.Clamp(x, least, most)))))
}

// storeUnit stores a number from -1 to 1.
func storeUnit(element []byte, i int, x float64) {
	most := float64(fullScale(element) / 2)
	store(element, i, exact.Mul(x, most), -most, most)
}

// octahedral decodes a unit vector from a point on an octahedron whose lower half is
// folded over the upper. The third component holds the number that stands for 1.
func octahedral(element []byte) {
	one := float64(max(signed(element, 2), 1))
	x := float64(signed(element, 0)) / one
	y := float64(signed(element, 1)) / one
	z := 1 - math.Abs(x) - math.Abs(y)
	fold := min(z, 0)
	v := exact.Vec{X: x - math.Copysign(fold, x), Y: y - math.Copysign(fold, y), Z: z}.Unit()
	for i, component := range [...]float64{v.X, v.Y, v.Z} {
		storeUnit(element, i, component)
	}
}

// quaternion decodes a rotation from its three smallest components, each at most √½.
// The low two bits of the fourth number say which was left out, and with them set it
// stands for 1.
func quaternion(element []byte) {
	largest := signed(element, 3) & 3
	scale := math.Sqrt2 / 2 / float64(signed(element, 3)|3)
	var q [4]float64
	rest := 1.0
	for i := range 3 {
		q[i+1] = exact.Mul(float64(signed(element, i)), scale)
		rest -= exact.Mul(q[i+1], q[i+1])
	}

	q[0] = math.Sqrt(max(rest, 0))
	for i, component := range q {
		storeUnit(element, (largest+i)%4, component)
	}
}

// exponential decodes floats from a signed exponent of 8 bits above a signed mantissa of 24.
func exponential(element []byte) {
	const (
		leastExponent = -126
		bias          = 127
	)
	for at := 0; at < len(element); at += 4 {
		v := int32(le.Uint32(element[at:]))
		exponent := max(v>>24, leastExponent)
		mantissa := v << 8 >> 8
		power := math.Float32frombits(uint32(exponent+bias) << 23)
		le.PutUint32(element[at:], math.Float32bits(power*float32(mantissa)))
	}
}

// color decodes red, green, blue and alpha from YCoCg, and scales them to the full range.
func color(element []byte) {
	full := fullScale(element)
	luma := signed(element, 0) & full
	orange := signed(element, 1)
	green := signed(element, 2)
	alpha := signed(element, 3) & full

	// Alpha's highest set bit only marks how many bits the components have.
	one := max(1<<bits.Len(uint(alpha))-1, 1)
	alpha &= one >> 1

	rgba := [...]int{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1}
	for i, component := range rgba {
		store(element, i, float64(component)*float64(full)/float64(one), 0, float64(full))
	}
}
