package neon

import (
	"math/bits"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// These are the instructions that NEON has in place of some of package ir's.
const (
	mulLane    ir.Op = "mulLane"    // a times lane N of b.
	duplicate  ir.Op = "duplicate"  // Lane N of a, in every lane.
	swapLanes  ir.Op = "swapLanes"  // a1 a0 a3 a2
	swapPairs  ir.Op = "swapPairs"  // a2 a3 a0 a1
	insertLane ir.Op = "insertLane" // a, with lane N of b.
)

// prepare rewrites a kernel in vectors of four lanes, and in the instructions that NEON has.
func prepare(code []ir.Instr) []ir.Instr {
	p := preparer{duplicates: map[*ir.Value]ir.Instr{}}
	for _, in := range ir.SumAddresses(ir.Narrow(code, ir.SideBySide)) {
		switch in.Op {
		case ir.Least:
			p.choose(in, in.In[0], in.In[1])
		case ir.Most:
			p.choose(in, in.In[1], in.In[0])
		case ir.Pick:
			p.pick(in)
		case ir.Mix:
			p.mix(in)
		case ir.Mul:
			p.mul(in)
		default:
			p.add(in)
		}
	}
	return ir.Prune(p.out)
}

type preparer struct {
	out        []ir.Instr
	duplicates map[*ir.Value]ir.Instr // By their results, those whose inputs are as they were.
}

func (p *preparer) add(in ir.Instr) {
	p.out = append(p.out, in)
	for v, d := range p.duplicates {
		if in.Steers() || in.Out == d.In[0] {
			delete(p.duplicates, v)
		}
	}
	if in.Op == duplicate && !in.Out.Mutable {
		p.duplicates[in.Out] = in
	}
}

func (p *preparer) constant(words []uint32) *ir.Value {
	in := ir.Constant(ir.Vec, words)
	p.add(in)
	return in.Out
}

// choose gives a Least or a Most its first input where low < high. FMIN and FMAX
// would differ from the twins on NaN and on zeros.
func (p *preparer) choose(in ir.Instr, low, high *ir.Value) {
	mask := &ir.Value{Kind: ir.Vec}
	p.add(ir.Instr{Op: ir.Less, Out: mask, In: []*ir.Value{low, high}})
	p.add(ir.Instr{Op: ir.Select, Out: in.Out, In: []*ir.Value{mask, in.In[0], in.In[1]}})
}

func (p *preparer) pick(in ir.Instr) {
	is := func(lanes ...int) bool { return slices.Equal(in.Lanes, lanes) }
	switch first := in.Lanes[0]; {
	case is(first, first, first, first):
		in.Op = duplicate
		in.N = first
	case is(1, 0, 3, 2):
		in.Op = swapLanes
	case is(2, 3, 0, 1):
		in.Op = swapPairs
	default:
		var table []uint32
		for _, lane := range in.Lanes {
			table = append(table, 0x03020100+0x04040404*uint32(lane))
		}
		in.Op = ir.PickBytes
		in.In = []*ir.Value{in.In[0], p.constant(table)}
	}
	p.add(in)
}

// mix inserts one lane at a time.
func (p *preparer) mix(in ir.Instr) {
	so := in.In[0]
	for lanes := uint(in.N); lanes != 0; lanes &= lanes - 1 {
		out := in.Out
		if bits.OnesCount(lanes) > 1 {
			out = &ir.Value{Kind: ir.Vec}
		}
		p.add(ir.Instr{Op: insertLane, Out: out, In: []*ir.Value{so, in.In[1]}, N: bits.TrailingZeros(lanes)})
		so = out
	}
}

// mul multiplies by a lane where it is, which saves duplicating it.
func (p *preparer) mul(in ir.Instr) {
	for i, v := range in.In {
		if d, ok := p.duplicates[v]; ok {
			p.add(ir.Instr{Op: mulLane, Out: in.Out, In: []*ir.Value{in.In[1-i], d.In[0]}, N: d.N})
			return
		}
	}
	p.add(in)
}
