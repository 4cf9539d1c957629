package neon

import (
	"fmt"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// transfer is a load or a store of the low bytes of a register.
type transfer struct {
	mnemonic string
	register string // The letter of a register of that size.
	bytes    int
	bits     int // With an unsigned offset, in multiples of the size, at bit 10.
}

var (
	load16  = transfer{mnemonic: "ldr", register: "q", bytes: 16, bits: 0x3dc00000}
	load4   = transfer{mnemonic: "ldr", register: "s", bytes: 4, bits: 0xbd400000}
	store16 = transfer{mnemonic: "str", register: "q", bytes: 16, bits: 0x3d800000}
	store4  = transfer{mnemonic: "str", register: "s", bytes: 4, bits: 0xbd000000}
)

// access writes an instruction on vectors that loads or stores.
func (w *writer) access(in *ir.Instr) {
	out := w.registers[in.Out]
	if in.Memory.Argument != "" { // Only a number can be an argument, to fill the lanes with.
		w.Line("FMOVS", w.place(in.Memory), fmt.Sprint("F", out))
		w.duplicate(out, out, 0)
		return
	}

	var a int
	if len(in.In) > 0 {
		a = w.registers[in.In[0]]
	}

	switch op := in.Op; {
	case op == ir.Load:
		w.transfer(load16, out, in.Memory)
	case op == ir.LoadFirst:
		w.transfer(load4, out, in.Memory)
	case op == ir.Widen:
		w.widen(out, in.Memory)
	case op == ir.Fill:
		base := w.exactly(in.Memory)
		w.word(0x4d40c800|base<<5|out, "ld1r {v%d.4s}, [x%d]", out, base)
	case op == ir.LoadLane:
		w.move(out, a)
		w.lane("ld1", 0x0d408000, out, in)
	case op == ir.Store:
		w.transfer(store16, a, in.Memory)
	case op == ir.StoreLane && in.N == 0:
		w.transfer(store4, a, in.Memory)
	case op == ir.StoreLane:
		w.lane("st1", 0x0d008000, a, in)
	case op == ir.Prefetch:
		w.Line("PRFM", w.place(in.Memory), "PLDL1KEEP")
	default:
		panic("neon: there is no instruction for " + op)
	}
}

// address returns a register and an offset from it.
func (w *writer) address(m *ir.Memory) (base, offset int) {
	if m.Words == nil {
		return w.registers[m.Base], m.Offset
	}

	i := slices.IndexFunc(w.constants, func(words []uint32) bool { return slices.Equal(words, m.Words) })
	if i < 0 {
		i = len(w.constants)
		w.constants = append(w.constants, m.Words)
	}
	return pool, i * ir.VecBytes
}

// exactly returns a register that holds an address, for the instructions that take no offset.
func (w *writer) exactly(m *ir.Memory) int {
	base, offset := w.address(m)
	if offset == 0 {
		return base
	}
	w.Line("ADD", immediate(offset), r(base), r(spareInt))
	return spareInt
}

func brackets(base, offset int) string {
	if offset == 0 {
		return fmt.Sprintf("[x%d]", base)
	}
	return fmt.Sprintf("[x%d,#%d]", base, offset)
}

func (w *writer) transfer(t transfer, v int, m *ir.Memory) {
	const offsets = 1 << 12
	base, offset := w.address(m)
	if offset < 0 || offset%t.bytes != 0 || offset/t.bytes >= offsets {
		base = w.exactly(m)
		offset = 0
	}
	w.word(t.bits|offset/t.bytes<<10|base<<5|v, "%s %s%d, %s", t.mnemonic, t.register, v, brackets(base, offset))
}

func (w *writer) lane(mnemonic string, bits, v int, in *ir.Instr) {
	base := w.exactly(in.Memory)
	lane := in.N>>1<<30 | in.N&1<<12
	w.word(bits|lane|base<<5|v, "%s {v%d.s}[%d], [x%d]", mnemonic, v, in.N, base)
}

// widen loads four bytes, and doubles their size twice.
func (w *writer) widen(v int, m *ir.Memory) {
	w.transfer(load4, v, m)
	w.word(0x0f08a400|v<<5|v, "sxtl v%d.8h, v%d.8b", v, v)
	w.word(0x0f10a400|v<<5|v, "sxtl v%d.4s, v%d.4h", v, v)
}

// pair writes two loads or two stores as one instruction if it can, and reports whether it did.
func (w *writer) pair(first, second *ir.Instr) bool {
	if first.Op != second.Op || first.Op != ir.Load && first.Op != ir.Store {
		return false
	}

	const reach = 1 << 6 // In vectors, either way.
	base, offset := w.address(first.Memory)
	nextBase, nextOffset := w.address(second.Memory)
	steps := offset / ir.VecBytes
	if nextBase != base || nextOffset != offset+ir.VecBytes || offset%ir.VecBytes != 0 || steps < -reach || steps >= reach {
		return false
	}

	mnemonic := "ldp"
	bits := 0xad400000
	a := w.registers[first.Out]
	b := w.registers[second.Out]
	if first.Op == ir.Store {
		mnemonic = "stp"
		bits = 0xad000000
		a = w.registers[first.In[0]]
		b = w.registers[second.In[0]]
	}
	w.word(bits|steps&(2*reach-1)<<15|b<<10|base<<5|a, "%s q%d, q%d, %s", mnemonic, a, b, brackets(base, offset))
	return true
}
