package neon

import (
	"fmt"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// encoding is an instruction whose register numbers are all 0.
type encoding struct {
	mnemonic string
	lanes    string // How its registers are divided.
	bits     int
}

// These have their result at bit 0, and their inputs at bits 5 and 16.
var (
	umaxp = encoding{mnemonic: "umaxp", lanes: "4s", bits: 0x6ea0a400}
	fcmgt = encoding{mnemonic: "fcmgt", lanes: "4s", bits: 0x6ea0e400}
	bsl   = encoding{mnemonic: "bsl", lanes: "16b", bits: 0x6e601c00}
	bit   = encoding{mnemonic: "bit", lanes: "16b", bits: 0x6ea01c00}
	bif   = encoding{mnemonic: "bif", lanes: "16b", bits: 0x6ee01c00}

	binaries = map[ir.Op]encoding{
		ir.Add:       {mnemonic: "fadd", lanes: "4s", bits: 0x4e20d400},
		ir.Sub:       {mnemonic: "fsub", lanes: "4s", bits: 0x4ea0d400},
		ir.Mul:       {mnemonic: "fmul", lanes: "4s", bits: 0x6e20dc00},
		ir.Div:       {mnemonic: "fdiv", lanes: "4s", bits: 0x6e20fc00},
		ir.PairSums:  {mnemonic: "faddp", lanes: "4s", bits: 0x6e20d400},
		ir.And:       {mnemonic: "and", lanes: "16b", bits: 0x4e201c00},
		ir.Or:        {mnemonic: "orr", lanes: "16b", bits: 0x4ea01c00},
		ir.Xor:       {mnemonic: "eor", lanes: "16b", bits: 0x6e201c00},
		ir.ZipLow:    {mnemonic: "zip1", lanes: "4s", bits: 0x4e803800},
		ir.ZipHigh:   {mnemonic: "zip2", lanes: "4s", bits: 0x4e807800},
		ir.LowPairs:  {mnemonic: "zip1", lanes: "2d", bits: 0x4ec03800},
		ir.HighPairs: {mnemonic: "zip2", lanes: "2d", bits: 0x4ec07800},
	}

	unaries = map[ir.Op]encoding{
		ir.Sqrt:    {mnemonic: "fsqrt", lanes: "4s", bits: 0x6ea1f800},
		ir.ToFloat: {mnemonic: "scvtf", lanes: "4s", bits: 0x4e21d800},
		swapLanes:  {mnemonic: "rev64", lanes: "4s", bits: 0x4ea00800},
	}
)

// word writes an encoded instruction, and what it is.
func (w *writer) word(bits int, format string, operands ...any) {
	w.Line("WORD", fmt.Sprintf("$0x%08x // %s", bits, fmt.Sprintf(format, operands...)))
}

func (w *writer) three(e encoding, out, a, b int) {
	w.word(e.bits|b<<16|a<<5|out, "%s v%d.%s, v%d.%s, v%d.%s", e.mnemonic, out, e.lanes, a, e.lanes, b, e.lanes)
}

func (w *writer) move(to, from int) {
	if to != from {
		w.word(binaries[ir.Or].bits|from<<16|from<<5|to, "mov v%d.16b, v%d.16b", to, from)
	}
}

func (w *writer) duplicate(out, a, lane int) {
	w.word(0x4e040400|lane<<19|a<<5|out, "dup v%d.4s, v%d.s[%d]", out, a, lane)
}

// compute writes an instruction on vectors that touches no memory.
func (w *writer) compute(in *ir.Instr) {
	var inputs [3]int
	for i, v := range in.In {
		inputs[i] = w.registers[v]
	}
	a, b, c := inputs[0], inputs[1], inputs[2]
	out := w.registers[in.Out]

	if e, ok := binaries[in.Op]; ok {
		w.three(e, out, a, b)
		return
	}
	if e, ok := unaries[in.Op]; ok {
		w.word(e.bits|a<<5|out, "%s v%d.%s, v%d.%s", e.mnemonic, out, e.lanes, a, e.lanes)
		return
	}

	switch in.Op {
	case ir.Copy:
		w.move(out, a)
	case ir.Less:
		w.three(fcmgt, out, b, a)
	case ir.Select:
		w.choose(out, a, b, c)
	case mulLane:
		lane := in.N>>1<<11 | in.N&1<<21
		w.word(0x4f809000|lane|b<<16|a<<5|out, "fmul v%d.4s, v%d.4s, v%d.s[%d]", out, a, b, in.N)
	case duplicate:
		w.duplicate(out, a, in.N)
	case swapPairs:
		w.word(0x6e004000|a<<16|a<<5|out, "ext v%d.16b, v%d.16b, v%d.16b, #8", out, a, a)
	case ir.PickBytes:
		w.word(0x4e000000|b<<16|a<<5|out, "tbl v%d.16b, {v%d.16b}, v%d.16b", out, a, b)
	case insertLane:
		w.insert(out, a, b, in.N)
	default:
		panic("neon: there is no instruction for " + in.Op)
	}
}

// choose has three instructions to pick from, each of which overwrites a different input.
func (w *writer) choose(out, mask, yes, no int) {
	switch out {
	case yes:
		w.three(bif, out, no, mask)
	case no:
		w.three(bit, out, yes, mask)
	default:
		w.move(out, mask)
		w.three(bsl, out, yes, no)
	}
}

// insert writes a to out, with one lane from b.
func (w *writer) insert(out, a, b, lane int) {
	if out == b && out != a {
		w.move(spareVector, b)
		b = spareVector
	}
	w.move(out, a)
	w.word(0x6e040400|lane<<19|lane<<13|b<<5|out, "mov v%d.s[%d], v%d.s[%d]", out, lane, b, lane)
}
