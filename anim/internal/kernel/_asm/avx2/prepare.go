package avx2

import (
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// permute is a Pick whose lanes are in its second input.
const permute ir.Op = "permute"

// pickByRegister rewrites the Picks that an immediate cannot express: those whose halves differ.
func pickByRegister(code []ir.Instr) []ir.Instr {
	var out []ir.Instr
	for _, in := range code {
		if in.Op == ir.Pick && !slices.Equal(in.Lanes[:ir.VecLanes], in.Lanes[len(in.Lanes)-ir.VecLanes:]) {
			var words []uint32
			for _, lane := range in.Lanes {
				words = append(words, uint32(lane))
			}
			lanes := ir.Constant(ir.Row, words)
			out = append(out, lanes)
			in = ir.Instr{Op: permute, Out: in.Out, In: []*ir.Value{in.In[0], lanes.Out}}
		}
		out = append(out, in)
	}
	return out
}

var commutative = []ir.Op{ir.Add, ir.Mul, ir.And, ir.Xor}

// foldLoads has instructions take their second input straight from memory, if nothing
// else reads it. That input then leaves In, and its load is left for pruning.
func foldLoads(code []ir.Instr) []ir.Instr {
	uses := ir.Uses(code)
	loaded := map[*ir.Value]*ir.Memory{} // The loads that would still give the same.

	var out []ir.Instr
	for _, in := range code {
		_, isBinary := binaries[in.Op]
		comparesNumbers := in.Op == ir.Require && in.Test == ir.Above
		if isBinary || comparesNumbers || in.Op == ir.Mix || in.Op == ir.Less {
			a := in.In[0]
			b := in.In[1]
			if loaded[b] == nil && slices.Contains(commutative, in.Op) {
				a, b = b, a
			}
			if loaded[b] != nil {
				in.In = []*ir.Value{a}
				in.Memory = loaded[b]
			}
		}
		out = append(out, in)

		for v, m := range loaded {
			moved := in.Out != nil && (in.Out == m.Base || in.Out == m.Index)
			if in.Steers() || moved || in.Stores() && m.Words == nil {
				delete(loaded, v)
			}
		}
		if in.Op == ir.Load && uses[in.Out] == 1 && !in.Out.Mutable {
			loaded[in.Out] = in.Memory
		}
	}
	return out
}
