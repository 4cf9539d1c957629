package controller

import "fmt"

// directory finds what machines name, by "name" or "machine/name".
type directory struct {
	table
	entries []address
}

// address is something of one machine. The machine is none if several have the name.
type address struct{ machine, index int32 }

func (d *directory) list(machineName, name string, at address) {
	for _, key := range []string{name, machineName + "/" + name} {
		if i, fresh := d.add(key); fresh {
			d.entries = append(d.entries, at)
		} else if d.entries[i] != at {
			d.entries[i].machine = none
		}
	}
}

func (d *directory) locate(kind, name string) (address, error) {
	i, err := d.find(kind, name)
	switch {
	case err != nil:
		return address{machine: none, index: none}, err
	case d.entries[i].machine == none:
		return address{
			machine: none,
			index:   none,
		}, fmt.Errorf("several machines have %s %q; write it as machine/%s", kind, name, name)
	}
	return d.entries[i], nil
}
