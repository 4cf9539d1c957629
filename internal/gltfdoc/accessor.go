package gltfdoc

import (
	"encoding/binary"
	"math"
	"slices"
)

// Shape is an accessor's type.
type Shape struct {
	name  string
	width int
}

// The shapes that are read.
var (
	Scalar = Shape{name: "SCALAR", width: 1}
	Vec2   = Shape{name: "VEC2", width: 2}
	Vec3   = Shape{name: "VEC3", width: 3}
	Vec4   = Shape{name: "VEC4", width: 4}
	Mat4   = Shape{name: "MAT4", width: 16}
)

// Numbers says which components an accessor may have.
type Numbers uint8

// The sets of components.
const (
	Floats    Numbers = iota // Floats only.
	Fractions                // Floats, or normalized integers of 8 or 16 bits.
	Unsigned                 // Unsigned integers that are not normalized.
	Quantized                // Anything.
)

// component is an accessor's componentType.
type component int

const (
	int8s    component = 5120
	uint8s   component = 5121
	int16s   component = 5122
	uint16s  component = 5123
	uint32s  component = 5125
	float32s component = 5126
)

func componentOf(v *Value) component {
	c := component(v.Need().Int())
	if !slices.Contains([]component{int8s, uint8s, int16s, uint16s, uint32s, float32s}, c) {
		v.Fail("%d is not a component type", c)
	}
	return c
}

func (c component) size() int {
	switch c {
	case int8s, uint8s:
		return 1
	case int16s, uint16s:
		return 2
	}
	return 4
}

func (c component) unsigned() bool { return c == uint8s || c == uint16s || c == uint32s }

func (c component) bits(b []byte) uint32 {
	switch c.size() {
	case 1:
		return uint32(b[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(b))
	}
	return binary.LittleEndian.Uint32(b)
}

// Accessor is a checked description of an array, whose data is read on request.
type Accessor struct {
	*Value
	Count int // Of elements; zero if the document has failed.

	width      int
	component  component
	normalized bool
}

// Accessor follows a required index to an accessor, which must have the given
// shape and kind of components.
func (v *Value) Accessor(shape Shape, numbers Numbers) *Accessor {
	a := &Accessor{Value: v.Follow("accessors"), width: shape.width}
	kind := a.Get("type")
	count := a.Get("count")
	componentType := a.Get("componentType")
	if kind.Need().Text() != shape.name {
		kind.Fail("%s needs %s, not %.20q", v.Path(), shape.name, kind.Text())
	}

	a.component = componentOf(componentType)
	a.normalized = a.Get("normalized").Bool()
	isFloat := a.component == float32s
	switch {
	case numbers == Floats && !isFloat:
		componentType.Fail("%s needs floats, not component type %d", v.Path(), a.component)
	case numbers == Fractions && !isFloat && (!a.normalized || a.component == uint32s):
		componentType.Fail("%s needs floats, or integers of 8 or 16 bits marked as normalized", v.Path())
	case numbers == Unsigned && (!a.component.unsigned() || a.normalized):
		componentType.Fail("%s needs unsigned integers that are not normalized", v.Path())
	}

	a.Count = count.Need().Int()
	if a.Count == 0 {
		count.Fail("an accessor needs at least one element")
	}
	if v.doc.Failed() {
		a.Count = 0
	}
	return a
}

// Floats returns the components of the first n elements, which must be finite,
// or nil if the document has failed. n is at most Count.
func (a *Accessor) Floats(n int) []float32 {
	values := read(a, n, a.decodeFloats)
	for i, x := range values {
		if !(-math.MaxFloat32 <= x && x <= math.MaxFloat32) {
			a.Fail("element %d holds %v", i/a.width, x)
			return nil
		}
	}
	return values
}

// Uints returns all the components of an [Unsigned] accessor, or nil if the
// document has failed.
func (a *Accessor) Uints() []uint32 { return read(a, a.Count, a.decodeUints) }

// Bounds fills in the least and the greatest components that the accessor states. A file
// gives them as they are stored, so those of normalized integers are converted.
func (a *Accessor) Bounds(least, greatest []float32) {
	a.Get("min").Need().Floats(least)
	a.Get("max").Need().Floats(greatest)
	for i := range least {
		least[i] = a.normalize(least[i])
		greatest[i] = a.normalize(greatest[i])
	}
}

// decodeFloats decodes components that are side by side.
func (a *Accessor) decodeFloats(dst []float32, b []byte) {
	if a.component == float32s {
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
		}
		return
	}
	for i := range dst {
		dst[i] = a.integer(b[i*a.component.size():])
	}
}

func (a *Accessor) decodeUints(dst []uint32, b []byte) {
	for i := range dst {
		dst[i] = a.component.bits(b[i*a.component.size():])
	}
}

// integer decodes one component that is not a float.
func (a *Accessor) integer(b []byte) float32 {
	bits := a.component.bits(b)
	switch a.component {
	case int8s:
		return a.normalize(float32(int8(bits)))
	case int16s:
		return a.normalize(float32(int16(bits)))
	}
	return a.normalize(float32(bits))
}

// normalize returns what a stored number stands for. A normalized integer is a fraction
// of its type's greatest.
func (a *Accessor) normalize(x float32) float32 {
	if !a.normalized || a.component == float32s {
		return x
	}

	most := float32(math.MaxUint32)
	switch a.component {
	case int8s:
		most = math.MaxInt8
	case uint8s:
		most = math.MaxUint8
	case int16s:
		most = math.MaxInt16
	case uint16s:
		most = math.MaxUint16
	}
	return max(x/most, -1)
}

// read decodes the first n elements, with sparse values applied.
func read[T float32 | uint32](a *Accessor, n int, decode func(dst []T, b []byte)) []T {
	size := a.component.size()
	var dense view
	if a.Get("bufferView").Exists() {
		dense = a.elements(a.Count, a.width*size)
	}
	if !a.Spend(n, 4*a.width) {
		return nil
	}

	values := make([]T, n*a.width)
	set := func(element int, b []byte) { decode(values[element*a.width:][:a.width], b) }
	switch {
	case dense.data == nil: // Without a view, the elements start as zeros.
	case dense.stride == a.width*size:
		decode(values, dense.data)
	default:
		for i := range n {
			set(i, dense.at(i))
		}
	}
	if sparse := a.Get("sparse"); sparse.Exists() {
		a.eachSparse(sparse, func(element int, b []byte) {
			if element < n {
				set(element, b)
			}
		})
	}

	if a.doc.Failed() {
		return nil
	}
	return values
}

// eachSparse calls set with each element that the accessor replaces, and its new bytes.
func (a *Accessor) eachSparse(sparse *Value, set func(element int, b []byte)) {
	count := sparse.Get("count").Need().Int()
	indices := sparse.Get("indices").Need()
	if count > a.Count {
		sparse.Get("count").Fail("%d is more than the accessor's %d elements", count, a.Count)
	}
	kind := componentOf(indices.Get("componentType"))
	if !kind.unsigned() {
		indices.Get("componentType").Fail("sparse indices must be unsigned integers")
	}

	places := indices.elements(count, kind.size())
	values := sparse.Get("values").Need().elements(count, a.width*a.component.size())
	if !sparse.Spend(count, 4) {
		return
	}

	for i := range count {
		element := kind.bits(places.at(i))
		if int64(element) >= int64(a.Count) {
			indices.Fail("index %d is %d, but the accessor has %d elements", i, element, a.Count)
			return
		}
		set(int(element), values.at(i))
	}
}

// elements returns v's bufferView from v's byteOffset on,
// having checked that it holds count elements of a size.
func (v *Value) elements(count, size int) view {
	ref := v.Get("bufferView")
	offset := v.Get("byteOffset").Int()
	all := v.doc.view(ref)
	if all.stride == 0 {
		all.stride = size
	}

	// The other elements must start within what the first leaves. Dividing cannot overflow.
	spare := len(all.data) - offset - size
	switch {
	case all.stride < size:
		ref.Follow("bufferViews").Get("byteStride").
			Fail("%d is less than the %d bytes of an element of %s", all.stride, size, v.Path())
	case spare < 0 || count-1 > spare/all.stride:
		v.Fail("%d elements, %d bytes apart from offset %d, do not fit in the %d bytes of bufferViews[%d]",
			count, all.stride, offset, len(all.data), ref.Int())
	}
	if v.doc.Failed() {
		return view{}
	}
	return view{data: all.data[offset:], stride: all.stride}
}

func (v view) at(element int) []byte { return v.data[element*v.stride:] }
