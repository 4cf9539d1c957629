package gltfdoc

import (
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/poise/poise/internal/files"
)

// Value is a place in a document's JSON. It may be absent, as null also counts,
// and then reads as empty. Reading it as the wrong type fails the document.
type Value struct {
	doc    *Document
	parent *Value
	key    string // Empty for an element of an array.
	index  int
	raw    any // Nil, a *token, or what package json decodes.
}

// Path returns the value's place, such as "nodes[3].rotation".
func (v *Value) Path() string {
	switch {
	case v.parent == nil:
		return ""
	case v.key == "":
		return v.parent.Path() + "[" + strconv.Itoa(v.index) + "]"
	case v.parent.parent == nil:
		return v.key
	}
	return v.parent.Path() + "." + v.key
}

// Fail notes a fault here, unless the document already has one.
func (v *Value) Fail(format string, args ...any) {
	if !v.doc.Failed() {
		v.doc.err = &Error{Path: v.Path(), Err: fmt.Errorf(format, args...)}
	}
}

// Warn notes a fault here that does not stop the load.
func (v *Value) Warn(format string, args ...any) {
	if !v.doc.Failed() {
		v.doc.Warnings = append(v.doc.Warnings, Error{Path: v.Path(), Err: fmt.Errorf(format, args...)})
	}
}

// Spend counts items of a size against the document's limit, before they are
// allocated. It reports whether the document is still valid.
func (v *Value) Spend(items, size int) bool {
	d := v.doc
	if size > 0 && int64(items) > d.bytesLeft/int64(size) {
		v.FailTooLarge()
	}
	if !d.Failed() {
		d.bytesLeft -= int64(items) * int64(size)
	}
	return !d.Failed()
}

// FailTooLarge notes that the size limit was passed here.
func (v *Value) FailTooLarge() { v.Fail("%w", files.Bytes.Passed(v.doc.limits)) }

// Within fails if n is over a limit, and reports whether the document is still valid.
func (v *Value) Within(limit files.Limit, n int64) bool {
	if err := limit.Check(v.doc.limits, n); err != nil {
		v.Fail("%w", err)
	}
	return !v.doc.Failed()
}

// Exists reports whether the value is present and not null.
func (v *Value) Exists() bool { return v.raw != nil }

// Need fails if the value is absent, and returns it.
func (v *Value) Need() *Value {
	v.need()
	return v
}

func (v *Value) need() {
	if !v.Exists() {
		v.Fail("a value is required")
	}
}

// mismatch fails unless the value is absent. want describes the type that it lacks.
func (v *Value) mismatch(want string) {
	if v.Exists() {
		v.Fail("want %s, not %s", want, describe(v.Raw()))
	}
}

func describe(raw any) string {
	switch raw := raw.(type) {
	case map[string]any:
		return "an object"
	case []any:
		return "an array"
	case string:
		return fmt.Sprintf("the string %.40q", raw)
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(raw))
}

// Get returns a member of an object. It is short enough to inline, which keeps most
// values off the heap.
func (v *Value) Get(key string) *Value {
	return &Value{doc: v.doc, parent: v, key: key, raw: v.get(key)}
}

func (v *Value) get(key string) any {
	raw, isObject := v.member(key)
	if !isObject {
		v.mismatch("an object")
	}
	return raw
}

// Len returns the length of an array.
func (v *Value) Len() int {
	n, isArray := v.length()
	if !isArray {
		v.mismatch("an array")
	}
	return n
}

// At returns an element of an array, which must not be null. It is absent if i
// is out of range.
func (v *Value) At(i int) *Value {
	item := &Value{doc: v.doc, parent: v, index: i}
	if n := v.Len(); i >= 0 && i < n {
		item.raw = v.element(i)
		item.Need()
	}
	return item
}

// Items yields the elements of an array until the document fails.
func (v *Value) Items() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range v.Len() {
			item := v.At(i)
			if v.doc.Failed() || !yield(i, item) {
				return
			}
		}
	}
}

// Text returns a string.
func (v *Value) Text() string {
	text, isString := v.text()
	if !isString {
		v.mismatch("a string")
	}
	return text
}

// Bool returns a boolean.
func (v *Value) Bool() bool {
	if _, isTrue := v.token('t'); isTrue {
		return true
	}
	if _, isFalse := v.token('f'); isFalse {
		return false
	}

	b, isBool := v.raw.(bool)
	if !isBool {
		v.mismatch("true or false")
	}
	return b
}

// number is infinite where the text is out of range.
func (v *Value) number() float64 {
	x, isNumber := v.float()
	if !isNumber {
		v.mismatch("a number")
	}
	return x
}

// Int returns a whole number that is not negative, however it is spelled.
func (v *Value) Int() int {
	const most = min(1<<53, math.MaxInt) // A float64 holds every whole number up to 2⁵³.
	x := v.number()
	if x < 0 || x > most || x != math.Floor(x) {
		v.Fail("want a whole number from 0 up, not %s", describe(v.Raw()))
		return 0
	}
	return int(x)
}

// Index returns a required index into an array, or -1 if it is not one.
func (v *Value) Index(array *Value) int {
	i := v.Need().Int()
	if i >= array.Len() {
		v.Fail("there is no %s[%d]: the length is %d", array.Path(), i, array.Len())
	}
	if v.doc.Failed() {
		return -1
	}
	return i
}

// Follow returns the element of a top-level array, such as "accessors", that a
// required index refers to.
func (v *Value) Follow(array string) *Value {
	items := v.doc.array(array)
	return items.At(v.Index(items))
}

// array returns a member of the root. The few that are followed are each found once.
func (d *Document) array(key string) *Value {
	for _, found := range d.arrays {
		if found.key == key {
			return found
		}
	}

	found := d.Root.Get(key)
	if _, indexed := found.raw.(*token); indexed { // Any other may yet be edited.
		d.arrays = append(d.arrays, found)
	}
	return found
}

// FloatOr returns a number, or if the value is absent, another.
func (v *Value) FloatOr(absent float32) float32 {
	if !v.Exists() {
		return absent
	}
	x := v.number()
	if math.Abs(x) >= float32Overflow {
		v.Fail("%s is too large for 32 bits", describe(v.Raw()))
		return 0
	}
	return float32(x)
}

// Floats fills dst from an array of exactly that length. If the value is absent
// it leaves dst alone.
func (v *Value) Floats(dst []float32) {
	if v.Exists() && v.Len() != len(dst) {
		v.Fail("want %d numbers, not %d", len(dst), v.Len())
	}
	for i, item := range v.Items() {
		dst[i] = item.FloatOr(0)
	}
}

// float32Overflow is the least number that rounds to infinity.
const float32Overflow = 0x1p128 - 0x1p103
