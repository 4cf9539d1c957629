package ir

import (
	"errors"
	"slices"
)

// Registers numbers the register of each value. Integers and vectors are numbered apart.
type Registers map[*Value]int

// Machine is what allocation needs to know of a processor.
type Machine struct {
	Ints, Vectors int // How many registers of each kind a kernel may use.
	// Finish is the back end's last pass, which comes after constants are hoisted.
	Finish func([]Instr) []Instr
}

// Allocate gives every value a register, and keeps as many of the loops' constants
// in registers as there is room for. Nothing is ever spilled to the stack: a kernel
// that needs too many registers is an error, for its author to put right.
func (m Machine) Allocate(code []Instr) ([]Instr, Registers, error) {
	for hoisted := m.Vectors; hoisted >= 0; hoisted-- {
		final := Prune(m.Finish(Hoist(code, hoisted)))
		if registers, ok := m.assign(final); ok {
			return final, registers, nil
		}
	}
	return nil, nil, errors.New("it needs too many registers at once; compute each value nearer to its use")
}

// assign scans the code once. A result may take the register of an input that is read
// for the last time, and prefers to, since some instructions work in place.
func (m Machine) assign(code []Instr) (Registers, bool) {
	ends := lastUses(code)
	registers := Registers{}
	ints := make([]*Value, m.Ints) // The last value that each register was given.
	vectors := make([]*Value, m.Vectors)

	for at, in := range code {
		if _, has := registers[in.Out]; in.Out == nil || has {
			continue
		}
		holders := vectors
		if in.Out.Kind == Int {
			holders = ints
		}

		free := func(holder *Value) bool { return holder == nil || ends[holder] <= at }
		r := slices.IndexFunc(holders, free)
		for _, v := range slices.Backward(in.In) {
			if i := slices.Index(holders, v); i >= 0 && free(v) {
				r = i
			}
		}
		if r < 0 {
			return nil, false
		}
		holders[r] = in.Out
		registers[in.Out] = r
	}
	return registers, true
}

// lastUses returns the index of the last instruction that needs each value's register.
// A value from before a loop that is used inside it is needed until the loop's end.
func lastUses(code []Instr) map[*Value]int {
	starts := map[*Value]int{}
	ends := map[*Value]int{}
	var loops []int
	for at, in := range code {
		for _, v := range in.Reads() {
			ends[v] = at
		}
		if in.Out != nil {
			if _, seen := starts[in.Out]; !seen {
				starts[in.Out] = at
			}
			ends[in.Out] = at
		}

		switch in.Op {
		case Loop:
			loops = append(loops, at)
		case Again:
			top := loops[len(loops)-1]
			loops = loops[:len(loops)-1]
			for v, end := range ends {
				if starts[v] < top && end > top {
					ends[v] = at
				}
			}
		}
	}
	return ends
}
