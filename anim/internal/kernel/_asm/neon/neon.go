// Package neon is the back end for arm64. It writes Go assembly, with a row in two registers.
//
// Go's assembler lacks most vector arithmetic on floats, so every vector instruction is a
// WORD, with a comment in GNU syntax. A test holds each comment to an independent disassembler.
package neon

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// Values have R0 to R15 and V0 to V30. That keeps clear of the registers of the linker
// (R16, R17), the platform (R18), the assembler (R27) and Go's runtime (R28 to R30).
const (
	integers = 16
	vectors  = 31

	spareInt    = 19 // For one instruction of package ir at a time.
	spareVector = 31
	pool        = 20 // Points to the constants.
)

var machine = ir.Machine{Ints: integers, Vectors: vectors, Finish: ir.Reuse}

// Generate returns the assembly of some kernels.
func Generate(functions []*ir.Function) ([]byte, error) {
	w := &writer{Listing: ir.NewListing()}
	for _, f := range functions {
		if err := w.function(f); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}

	w.Data("constants", slices.Concat(w.constants...))
	return []byte(w.String()), nil
}

type writer struct {
	*ir.Listing
	registers ir.Registers
	constants [][]uint32
}

func (w *writer) function(f *ir.Function) error {
	code, registers, err := machine.Allocate(prepare(f.Code))
	if err != nil {
		return err
	}
	w.registers = registers

	w.Begin(f)
	if slices.ContainsFunc(code, func(in ir.Instr) bool { return in.Memory != nil && in.Memory.Words != nil }) {
		w.Line("MOVD", "$constants<>(SB)", r(pool))
	}

	for i := 0; i < len(code); i++ {
		in := &code[i]
		switch {
		case w.Steer(in, func(test ir.Test, label string) { w.branch(in, test, label) }):
		case in.Op == ir.StoreInt || in.Out != nil && in.Out.Kind == ir.Int:
			w.integer(in)
		case i+1 < len(code) && w.pair(in, &code[i+1]):
			i++
		case in.Memory != nil:
			w.access(in)
		default:
			w.compute(in)
		}
	}

	w.leave(f, 1)
	if f.Reports {
		w.Label(ir.Decline)
		w.leave(f, 0)
	}
	return nil
}

func (w *writer) leave(f *ir.Function, result int) {
	if f.Reports {
		offset, _ := f.Frame()
		w.Line("MOVD", immediate(result), r(spareInt))
		w.Line("MOVB", r(spareInt), fmt.Sprintf("ret+%d(FP)", offset))
	}
	w.Line("RET")
}

// r names an integer register for Go's assembler.
func r(n int) string { return fmt.Sprint("R", n) }

func immediate(n int) string { return fmt.Sprint("$", n) }

// place names memory for Go's assembler.
func (w *writer) place(m *ir.Memory) string {
	if m.Argument != "" {
		return fmt.Sprintf("%s+%d(FP)", m.Argument, m.Offset)
	}
	return fmt.Sprintf("%d(%s)", m.Offset, r(w.registers[m.Base]))
}

var branches = map[ir.Test]string{
	ir.Equal: "BEQ", ir.NotEqual: "BNE",
	ir.Below: "BLO", ir.NotBelow: "BHS",
	ir.Above: "BGT", ir.NotAbove: "BLE", // The second is taken on a NaN.
}

// branchesOnOne take one register, and need no comparison.
var branchesOnOne = map[ir.Test]string{
	ir.Equal: "CBZ", ir.NotEqual: "CBNZ",
	ir.Blank: "CBZ", ir.NotBlank: "CBNZ",
	ir.Negative: "TBNZ", ir.NotNegative: "TBZ",
}

func (w *writer) branch(in *ir.Instr, test ir.Test, label string) {
	a := w.registers[in.In[0]]
	switch {
	case test == ir.Blank || test == ir.NotBlank:
		w.three(umaxp, spareVector, a, a) // The low 64 bits are then clear only if all were.
		w.Line("FMOVD", fmt.Sprint("F", spareVector), r(spareInt))
		w.Line(branchesOnOne[test], r(spareInt), label)
	case test == ir.Above || test == ir.NotAbove:
		w.Line("FCMPS", fmt.Sprint("F", w.registers[in.In[1]]), fmt.Sprint("F", a))
		w.Line(branches[test], label)
	case test == ir.Negative || test == ir.NotNegative:
		const signBit = 63
		w.Line(branchesOnOne[test], immediate(signBit), r(a), label)
	case len(in.In) == 1:
		w.Line(branchesOnOne[test], r(a), label)
	default:
		w.Line("CMP", r(w.registers[in.In[1]]), r(a))
		w.Line(branches[test], label)
	}
}

var (
	integerLoads = map[int]string{1: "MOVBU", 2: "MOVHU", 4: "MOVWU", 8: "MOVD"}
	arithmetic   = map[ir.Op]string{ir.AddInt: "ADD", ir.SubInt: "SUB", ir.MulInt: "MUL"}
)

func (w *writer) integer(in *ir.Instr) {
	out := r(w.registers[in.Out])
	if in.Op == ir.LoadInt {
		w.Line(integerLoads[in.Size], w.place(in.Memory), out)
		return
	}

	a := r(w.registers[in.In[0]])
	switch {
	case in.Op == ir.StoreInt:
		w.Line("MOVW", a, w.place(in.Memory))
	case len(in.In) == 2:
		w.Line(arithmetic[in.Op], r(w.registers[in.In[1]]), a, out)
	case in.Op == ir.MulInt:
		w.Line("LSL", immediate(bits.TrailingZeros(uint(in.N))), a, out)
	case in.N > 0:
		w.Line("ADD", immediate(in.N), a, out)
	case in.N < 0:
		w.Line("SUB", immediate(-in.N), a, out)
	case out != a: // A Copy, or as good as one.
		w.Line("MOVD", a, out)
	}
}
