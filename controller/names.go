package controller

import (
	"fmt"

	"github.com/poise/poise/internal/names"
)

// locate returns what a name stands for, unless it is unknown or ambiguous.
func (d *directory) locate(kind, name string) (address, error) {
	nowhere := address{machine: none, index: none}
	i, err := d.find(kind, name)
	switch {
	case err != nil:
		return nowhere, err
	case d.entries[i].machine == none:
		return nowhere, fmt.Errorf("several machines have %s %q; write it as machine/%s", kind, name, name)
	}
	return d.entries[i], nil
}

// table numbers names.
type table struct {
	names   []string
	numbers map[string]int32
}

// add returns a name's number, and whether it is new.
func (t *table) add(name string) (int32, bool) {
	if i := t.number(name); i != none {
		return i, false
	}
	if t.numbers == nil {
		t.numbers = map[string]int32{}
	}
	i := int32(len(t.names))
	t.names = append(t.names, name)
	t.numbers[name] = i
	return i, true
}

// number returns a name's number, or none.
func (t *table) number(name string) int32 {
	if i, known := t.numbers[name]; known {
		return i
	}
	return none
}

// find is number with an error, which says what kind of thing is unknown.
func (t *table) find(kind, name string) (int32, error) {
	if i := t.number(name); i != none {
		return i, nil
	}
	return none, names.Unknown(kind, name, t.names)
}

// directory finds what machines name, by "name" or "machine/name".
type directory struct {
	table
	entries []address
}

// address is something of one machine. The machine is none if several have the name.
type address struct{ machine, index int32 }

// list adds something under both of its names.
func (d *directory) list(machineName, name string, at address) {
	for _, key := range []string{name, machineName + "/" + name} {
		if i, fresh := d.add(key); fresh {
			d.entries = append(d.entries, at)
		} else if d.entries[i] != at {
			d.entries[i].machine = none
		}
	}
}
