package compiled

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/poise/poise/internal/exact"
)

// Codec writes the values that it is shown, or reads into them. Both ways it checks them, and
// writing changes nothing. After the first fault, reading leaves values as they are, so check
// [Codec.Failed] before relying on one.
type Codec struct {
	file *File
	data []byte // What has been written, or has been fetched and is still to be read.

	// These are the places in the file of what follows data, when reading.
	next, end int64

	err   error
	place string // Of the fault, such as "clips[3].markers[0]".
}

var errShort = errors.New("it ends too soon")

// Reading reports whether the codec reads.
func (c *Codec) Reading() bool { return c.file.Reading() }

// Failed reports whether there has been a fault.
func (c *Codec) Failed() bool { return c.err != nil }

// Fail notes a fault, unless err is nil or there has been one.
func (c *Codec) Fail(err error) {
	if err != nil && c.err == nil {
		c.err = err
		c.data = nil
		c.next = c.end
	}
}

// Need notes a fault unless a condition holds.
func (c *Codec) Need(holds bool, fault string) {
	if !holds {
		c.Fail(errors.New(fault))
	}
}

func (c *Codec) fault(section string) error {
	switch {
	case c.err == nil:
		return nil
	case c.place == "":
		return fmt.Errorf("%s: %w", section, c.err)
	}
	return fmt.Errorf("%s: %s: %w", section, c.place, c.err)
}

// Spend counts bytes against the budget of a file that is being read.
func (c *Codec) Spend(bytes int64) {
	c.Afford(bytes)
	c.file.budget.Bytes -= bytes
}

// Afford is Spend for memory that is needed only for a moment.
func (c *Codec) Afford(bytes int64) {
	if c.Reading() && bytes > c.file.budget.Bytes {
		c.Fail(c.file.budget.Passed)
	}
}

// left returns how many bytes are still to be read.
func (c *Codec) left() int64 { return int64(len(c.data)) + c.end - c.next }

// fetch makes data at least n bytes long, or all that is left.
func (c *Codec) fetch(n int) {
	if n <= len(c.data) || c.next == c.end {
		return
	}

	at := c.end - c.left()
	data, err := c.file.view(at, min(int64(max(n, windowSize)), c.left()))
	c.data = data
	c.next = at + int64(len(data))
	c.Fail(err)
}

// skip passes over some of the bytes that are left.
func (c *Codec) skip(n int) {
	fetched := min(n, len(c.data))
	c.data = c.data[fetched:]
	c.next += int64(n - fetched)
}

// take reads some bytes, or returns nil. They last until the next read.
func (c *Codec) take(n int) []byte {
	c.fetch(n)
	if n > len(c.data) {
		c.Fail(errShort)
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// Int codes a whole number within a range, as a varint with its sign.
func Int[T integer](c *Codec, v *T, least, most T) {
	n := int64(*v)
	if c.Reading() {
		var size int
		c.fetch(binary.MaxVarintLen64)
		n, size = binary.Varint(c.data)
		if size <= 0 {
			c.Fail(errShort)
			return
		}
		c.data = c.data[size:]
	} else {
		c.data = binary.AppendVarint(c.data, n)
	}

	if n < int64(least) || n > int64(most) {
		c.Fail(fmt.Errorf("%d is out of range: it must be from %d to %d", n, int64(least), int64(most)))
	} else if c.Reading() {
		*v = T(n)
	}
}

// Choice codes one of some values, by its place among them.
func Choice[T comparable](c *Codec, v *T, all ...T) {
	place := slices.Index(all, *v)
	Int(c, &place, 0, len(all)-1)
	if c.Reading() && !c.Failed() {
		*v = all[place]
	}
}

// Bool codes a flag.
func (c *Codec) Bool(v *bool) { Choice(c, v, false, true) }

// Present codes a flag that is not kept in a variable, and returns it.
func (c *Codec) Present(given bool) bool {
	c.Bool(&given)
	return given && !c.Failed()
}

// Time codes a time that is not negative, in nanoseconds.
func (c *Codec) Time(v *time.Duration) { Int(c, v, 0, exact.MaxDuration) }

// count codes how many there are of something that takes at least a byte.
func (c *Codec) count(given int) int {
	Int(c, &given, 0, math.MaxInt32)
	if c.Reading() && int64(given) > c.left() {
		c.Fail(errShort)
	}
	if c.Failed() {
		return 0
	}
	return given
}

// Block codes some bytes. Those that are read last only until the next value is.
func (c *Codec) Block(v *[]byte) {
	n := c.count(len(*v))
	if c.Reading() {
		*v = c.take(n)
	} else {
		c.data = append(c.data, *v...)
	}
}

// Text codes a string.
func (c *Codec) Text(v *string) {
	text := []byte(*v)
	c.Block(&text)
	if c.Reading() {
		*v = string(text)
	}
}

// Floats codes numbers of 32 bits, which must be finite. How many is not stored.
func (c *Codec) Floats(v []float32) {
	for i := range v {
		c.Float(&v[i])
	}
}

// Float codes a finite number of 32 bits.
func (c *Codec) Float(v *float32) {
	if !c.Reading() {
		c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(*v))
	} else if b := c.take(4); b != nil {
		*v = math.Float32frombits(binary.LittleEndian.Uint32(b))
	}
	c.Need(-math.MaxFloat32 <= *v && *v <= math.MaxFloat32, "a number is not finite")
}

// Double codes a number of 64 bits within a range.
func (c *Codec) Double(v *float64, least, most float64) {
	if !c.Reading() {
		c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
	} else if b := c.take(8); b != nil {
		*v = math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
	if !(least <= *v && *v <= most) {
		c.Fail(fmt.Errorf("%g is out of range: it must be from %g to %g", *v, least, most))
	}
}

// Largest bounds a number of 64 bits that has no range of its own. It allows for the product of
// two of 32 bits, and its square is finite.
const Largest = 1e80

// Vector codes three numbers of 64 bits.
func (c *Codec) Vector(v *exact.Vec) {
	c.Double(&v.X, -Largest, Largest)
	c.Double(&v.Y, -Largest, Largest)
	c.Double(&v.Z, -Largest, Largest)
}

// List codes a count and then each item, which must take at least a byte. An empty list is
// read as nil. name is for messages.
func List[T any](c *Codec, name string, v *[]T, code func(*T)) {
	n := c.count(len(*v))
	if c.Reading() {
		var item T
		*v = nil
		c.Spend(int64(n) * int64(unsafe.Sizeof(item)))
	}

	for i := 0; i < n && !c.Failed(); i++ {
		if c.Reading() {
			*v = longer(*v, n)
		}
		code(&(*v)[i])
		if c.Failed() {
			c.noteIndex(name, i)
		}
	}
}

// longer adds an item to a list that is to have n. It takes room only as items prove to be there.
func longer[T any](list []T, n int) []T {
	const first = 256
	if len(list) == cap(list) {
		list = append(make([]T, 0, min(max(4*len(list), first), n)), list...)
	}
	return list[:len(list)+1]
}

// noteIndex puts an item's place before that of the fault in it.
func (c *Codec) noteIndex(name string, i int) {
	const longestPlace = 200
	if len(c.place) > longestPlace {
		return
	}
	if c.place != "" && c.place[0] != '[' {
		c.place = "." + c.place
	}
	c.place = name + "[" + strconv.Itoa(i) + "]" + c.place
}

// Optional codes whether a pointer is set, and if so what it points to.
func Optional[T any](c *Codec, v **T, code func(*T)) {
	if !c.Present(*v != nil) {
		return
	}
	if c.Reading() {
		*v = new(T)
	}
	code(*v)
}
