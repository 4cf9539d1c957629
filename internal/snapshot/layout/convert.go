package layout

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// Conversion copies fields by their paths, from an older layout of a struct to the
// present one. Where an array's length has changed, it copies the items that both have.
type Conversion struct {
	Older    *Layout
	moves    []move
	defaults []fill

	// Dropped lists the paths of which some or all has no place in the present layout.
	Dropped []string
}

// move is one number's way from the older bytes to the present ones.
type move struct{ from, to, size int }

// fill is a default for one number that the older bytes may lack.
type fill struct {
	at    int
	bytes []byte
}

// Convert returns the conversion between two layouts. It fails if a field has
// changed its kind, since the meaning of its values may have changed too.
func Convert(older, present *Layout) (*Conversion, error) {
	c := &Conversion{Older: older}
	for i := range present.fields {
		c.addDefaults(&present.fields[i])
	}

	copied := map[string]bool{}
	for i := range older.fields {
		from := &older.fields[i]
		to := present.find(from.path)
		switch {
		case to == nil || copied[from.path]:
			c.Dropped = append(c.Dropped, from.path)
			continue
		case to.kind != from.kind || len(to.arrays) != len(from.arrays):
			return nil, fmt.Errorf("%s was saved as %v, and is now %v; give it a new name", from.path, from.kind, to.kind)
		case shortened(from, to):
			c.Dropped = append(c.Dropped, from.path)
		}
		copied[from.path] = true
		c.moves = append(c.moves, movesOf(from, to)...)
	}
	return c, nil
}

func shortened(from, to *field) bool {
	for i := range from.arrays {
		if to.arrays[i].length < from.arrays[i].length {
			return true
		}
	}
	return false
}

// movesOf returns a move for each item that a field has in both layouts.
func movesOf(from, to *field) []move {
	moves := []move{{from: from.offset, to: to.offset, size: kindSizes[to.kind]}}
	for depth := range to.arrays {
		before, after := from.arrays[depth], to.arrays[depth]
		var items []move
		for _, first := range moves {
			for i := range min(before.length, after.length) {
				items = append(items, move{from: first.from + i*before.stride, to: first.to + i*after.stride, size: first.size})
			}
		}
		moves = items
	}
	return moves
}

func (c *Conversion) addDefaults(f *field) {
	if f.fallback == "" {
		return
	}
	bits, _ := f.defaultBits() // Of has checked it.
	for _, m := range movesOf(f, f) {
		c.defaults = append(c.defaults, fill{at: m.to, bytes: binary.LittleEndian.AppendUint64(nil, bits)[:m.size]})
	}
}

// defaultBits returns the field's default tag as the low bits of a word.
func (f *field) defaultBits() (bits uint64, err error) {
	width := 8 * kindSizes[f.kind]
	switch {
	case f.fallback == "":
	case f.kind == reflect.Bool:
		var set bool
		set, err = strconv.ParseBool(f.fallback)
		if set {
			bits = 1
		}
	case f.kind <= reflect.Int64:
		var n int64
		n, err = strconv.ParseInt(f.fallback, 10, width)
		bits = uint64(n)
	case f.kind <= reflect.Uint64:
		bits, err = strconv.ParseUint(f.fallback, 10, width)
	default:
		var x float64
		x, err = strconv.ParseFloat(f.fallback, width)
		bits = math.Float64bits(x)
		if f.kind == reflect.Float32 {
			bits = uint64(math.Float32bits(float32(x)))
		}
	}
	if err != nil {
		return 0, fmt.Errorf("the default of %s, %q, is no %v", f.path, f.fallback, f.kind)
	}
	return bits, nil
}

// Forward copies older bytes into present ones. A field that they lack takes its
// default if it has one, and otherwise stays as it is.
func (c *Conversion) Forward(present, older []byte) {
	for _, d := range c.defaults {
		copy(present[d.at:], d.bytes)
	}
	for _, m := range c.moves {
		copy(present[m.to:m.to+m.size], older[m.from:])
	}
}

// Back copies present bytes into older ones, leaving out the fields that are new.
func (c *Conversion) Back(older, present []byte) {
	for _, m := range c.moves {
		copy(older[m.from:m.from+m.size], present[m.to:])
	}
}
