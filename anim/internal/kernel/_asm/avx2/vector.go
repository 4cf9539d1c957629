package avx2

import (
	"fmt"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// binaries take two inputs, of which the second may be in memory.
var binaries = map[ir.Op]string{
	ir.Add:       "VADDPS",
	ir.Sub:       "VSUBPS",
	ir.Mul:       "VMULPS",
	ir.Div:       "VDIVPS",
	ir.And:       "VANDPS",
	ir.Xor:       "VXORPS",
	ir.Least:     "VMINPS",
	ir.Most:      "VMAXPS",
	ir.ZipLow:    "VUNPCKLPS",
	ir.ZipHigh:   "VUNPCKHPS",
	ir.LowPairs:  "VUNPCKLPD",
	ir.HighPairs: "VUNPCKHPD",
	ir.PairSums:  "VHADDPS",
	ir.PickBytes: "VPSHUFB",
	permute:      "VPERMILPS",
}

var unaries = map[ir.Op]string{ir.Copy: "VMOVAPS", ir.Sqrt: "VSQRTPS", ir.ToFloat: "VCVTDQ2PS"}

var loads = map[ir.Op]string{
	ir.Load:      "VMOVUPS",
	ir.Fill:      "VBROADCASTSS",
	ir.Twice:     "VBROADCASTF128",
	ir.Widen:     "VPMOVSXBD",
	ir.LoadFirst: "VMOVSS",
}

func (w *writer) vector(in *ir.Instr) {
	var out, a string
	if in.Out != nil {
		out = w.register(in.Out)
	}
	if len(in.In) > 0 {
		a = w.register(in.In[0])
	}

	switch op := in.Op; {
	case binaries[op] != "":
		w.Line(binaries[op], w.second(in), a, out)
	case unaries[op] != "":
		w.Line(unaries[op], a, out)
	case loads[op] != "":
		w.Line(loads[op], w.memory(in.Memory), out)
	case op == ir.LoadLane:
		w.Line("VINSERTPS", immediate(in.N<<4), w.memory(in.Memory), a, out)
	case op == ir.Store:
		w.Line("VMOVUPS", a, w.memory(in.Memory))
	case op == ir.StoreLane && in.N == 0:
		w.Line("VMOVSS", a, w.memory(in.Memory))
	case op == ir.StoreLane:
		w.Line("VEXTRACTPS", immediate(in.N), a, w.memory(in.Memory))
	case op == ir.Prefetch:
		w.Line("PREFETCHT0", w.memory(in.Memory))
	case op == ir.Less:
		const lessThan = 1
		w.Line("VCMPPS", immediate(lessThan), w.second(in), a, out)
	case op == ir.Select:
		w.Line("VBLENDVPS", a, w.register(in.In[1]), w.register(in.In[2]), out)
	case op == ir.Mix:
		w.Line("VBLENDPS", fmt.Sprintf("$%#02x", in.N), w.second(in), a, out)
	case op == ir.Pick:
		lanes := in.Lanes[0] | in.Lanes[1]<<2 | in.Lanes[2]<<4 | in.Lanes[3]<<6
		w.Line("VPERMILPS", fmt.Sprintf("$%#02x", lanes), a, out)
	default:
		panic("avx2: there is no instruction for " + op)
	}
}
