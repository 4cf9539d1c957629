package layers

import "github.com/poise/poise/internal/names"

// index numbers names, ignoring case, spaces, dashes and underscores.
type index struct {
	names  []string
	folded map[string]int32
}

// add returns a name's number, and whether it is new.
func (x *index) add(name string) (int32, bool) {
	if i := x.find(name); i >= 0 {
		return i, false
	}
	if x.folded == nil {
		x.folded = map[string]int32{}
	}
	x.folded[names.Fold(name)] = int32(len(x.names))
	x.names = append(x.names, name)
	return int32(len(x.names) - 1), true
}

// find returns a name's number, or -1. It allocates only for a very long name.
func (x *index) find(name string) int32 {
	var scratch [96]byte
	if i, ok := x.folded[string(names.AppendFolded(scratch[:0], name))]; ok {
		return i
	}
	return -1
}
