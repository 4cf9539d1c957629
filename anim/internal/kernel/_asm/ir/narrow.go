package ir

import "slices"

// Order is how [Narrow] arranges the work on the two halves of rows.
type Order int

const (
	// SideBySide does each instruction on both halves in turn. It takes twice the registers.
	SideBySide Order = iota
	// HalfByHalf does a whole run of instructions on the low halves, and then on the high ones.
	// It counts on rows in memory being the same or apart, if either is written.
	HalfByHalf
)

// Narrow turns each row into two vectors, for processors whose registers have four lanes.
func Narrow(code []Instr, order Order) []Instr {
	n := narrower{order: order, halves: map[*Value][2]*Value{}}
	for _, in := range code {
		isRow := func(v *Value) bool { return v != nil && v.Kind == Row }
		switch {
		case !isRow(in.Out) && !slices.ContainsFunc(in.In, isRow):
			n.whole(in)
		case in.Op == If || in.Op == Again || in.Op == Require:
			n.testBlank(in)
		case in.Op == Fill || in.Op == Twice:
			n.loadBoth(in)
		default:
			n.split(in)
		}
	}
	n.flush()
	return n.out
}

type narrower struct {
	order   Order
	halves  map[*Value][2]*Value
	out     []Instr
	waiting []Instr // Work on high halves that has been put off.
}

func (n *narrower) flush() {
	n.out = append(n.out, n.waiting...)
	n.waiting = nil
}

// whole keeps an instruction as it is. The waiting ones go first if the order could matter.
func (n *narrower) whole(in Instr) {
	onlyComputes := in.Out != nil && !in.Out.Mutable
	mayLoadStored := in.Memory != nil && slices.ContainsFunc(n.waiting, func(w Instr) bool { return w.Stores() })
	if !onlyComputes || mayLoadStored {
		n.flush()
	}
	n.out = append(n.out, in)
}

// testBlank tests both halves at once. No other test takes a row.
func (n *narrower) testBlank(in Instr) {
	n.flush()
	halves := n.halves[in.In[0]]
	either := &Value{Kind: Vec}
	in.In = []*Value{either}
	n.out = append(n.out, Instr{Op: Or, Out: either, In: halves[:]}, in)
}

// loadBoth loads one vector that serves as both halves.
func (n *narrower) loadBoth(in Instr) {
	row := in.Out
	in.Out = &Value{Kind: Vec}
	if in.Op == Twice {
		in.Op = Load
	}
	n.whole(in)

	for half := range 2 {
		n.add(half, row, Instr{Op: Copy, In: []*Value{in.Out}})
	}
}

// split does an instruction once for each half.
func (n *narrower) split(in Instr) {
	for half := range 2 {
		part := in
		part.In = nil
		for _, v := range in.In {
			part.In = append(part.In, n.halves[v][half])
		}
		if in.Memory != nil {
			part.Memory = in.halfOfMemory(half)
		}

		switch in.Op {
		case Pick:
			part.Lanes = in.Lanes[half*VecLanes:][:VecLanes]
		case Mix:
			const all = 1<<VecLanes - 1
			part.N = in.N >> (half * VecLanes) & all
			if part.N == 0 || part.N == all {
				part = Instr{Op: Copy, In: []*Value{part.In[part.N/all]}}
			}
		}
		n.add(half, in.Out, part)
	}
}

func (in *Instr) halfOfMemory(half int) *Memory {
	m := *in.Memory
	switch {
	case m.Words != nil:
		m.Words = m.Words[half*VecLanes:][:VecLanes]
	case in.Op == Widen:
		m.Offset += half * VecLanes
	default:
		m.Offset += half * VecBytes
	}
	return &m
}

// add appends an instruction that yields one half of a row, or nothing if row is nil.
// Where it would only copy a value that never changes, that value becomes the half.
func (n *narrower) add(half int, row *Value, in Instr) {
	if row != nil {
		halves := n.halves[row]
		needless := in.Op == Copy && !row.Mutable && !in.In[0].Mutable
		switch {
		case needless:
			halves[half] = in.In[0]
		case halves[half] == nil:
			halves[half] = &Value{Kind: Vec, Mutable: row.Mutable}
		}
		n.halves[row] = halves
		if needless {
			return
		}
		in.Out = halves[half]
	}

	if half == 1 && n.order == HalfByHalf {
		n.waiting = append(n.waiting, in)
	} else {
		n.out = append(n.out, in)
	}
}
