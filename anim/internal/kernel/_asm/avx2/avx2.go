// Package avx2 is the back end for amd64. It writes Go assembly, with a row in a
// YMM register and a vector in an XMM one.
package avx2

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// integers leaves out BP, which profilers follow, and R15, which a shared library
// overwrites when it reads a constant.
var integers = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

var machine = ir.Machine{Ints: len(integers), Vectors: 16, Finish: foldLoads}

// Generate returns the assembly of some kernels.
func Generate(functions []*ir.Function) ([]byte, error) {
	w := &writer{Listing: ir.NewListing()}
	for _, f := range functions {
		if err := w.function(f); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
	}

	for i, words := range w.constants {
		w.Data(fmt.Sprint("constant", i), words)
	}
	return []byte(w.String()), nil
}

type writer struct {
	*ir.Listing
	registers ir.Registers
	constants [][]uint32
	flags     *ir.Value // The integer whose sign and zeroness the flags show, if any.
}

func (w *writer) function(f *ir.Function) error {
	code, registers, err := machine.Allocate(pickByRegister(f.Code))
	if err != nil {
		return err
	}
	w.registers = registers

	w.Begin(f)
	for _, in := range code {
		flags := w.flags
		w.flags = nil
		branch := func(test ir.Test, label string) { w.branch(&in, test, label, flags) }
		switch {
		case w.Steer(&in, branch):
		case in.Op == ir.StoreInt || in.Out != nil && in.Out.Kind == ir.Int:
			w.integer(&in)
		default:
			w.vector(&in)
		}
	}

	usesRows := slices.ContainsFunc(code, func(in ir.Instr) bool { return in.Out != nil && in.Out.Kind == ir.Row })
	w.leave(f, usesRows, 1)
	if f.Reports {
		w.Label(ir.Decline)
		w.leave(f, usesRows, 0)
	}
	return nil
}

func (w *writer) leave(f *ir.Function, usesRows bool, result int) {
	if f.Reports {
		offset, _ := f.Frame()
		w.Line("MOVB", immediate(result), fmt.Sprintf("ret+%d(FP)", offset))
	}
	if usesRows {
		w.Line("VZEROUPPER") // The upper halves would slow the SSE code that follows.
	}
	w.Line("RET")
}

func immediate(n int) string { return fmt.Sprint("$", n) }

func (w *writer) register(v *ir.Value) string {
	switch v.Kind {
	case ir.Int:
		return integers[w.registers[v]]
	case ir.Vec:
		return fmt.Sprint("X", w.registers[v])
	}
	return fmt.Sprint("Y", w.registers[v])
}

func (w *writer) memory(m *ir.Memory) string {
	switch {
	case m.Argument != "":
		return fmt.Sprintf("%s+%d(FP)", m.Argument, m.Offset)
	case m.Words != nil:
		i := slices.IndexFunc(w.constants, func(words []uint32) bool { return slices.Equal(words, m.Words) })
		if i < 0 {
			i = len(w.constants)
			w.constants = append(w.constants, m.Words)
		}
		return fmt.Sprintf("constant%d<>(SB)", i)
	case m.Index != nil:
		return fmt.Sprintf("%d(%s)(%s*1)", m.Offset, w.register(m.Base), w.register(m.Index))
	}
	return fmt.Sprintf("%d(%s)", m.Offset, w.register(m.Base))
}

// second returns an instruction's second input, which foldLoads may have left in memory.
func (w *writer) second(in *ir.Instr) string {
	if in.Memory != nil {
		return w.memory(in.Memory)
	}
	return w.register(in.In[1])
}

var jumps = map[ir.Test]string{
	ir.Equal: "JEQ", ir.NotEqual: "JNE",
	ir.Below: "JCS", ir.NotBelow: "JCC",
	ir.Negative: "JLT", ir.NotNegative: "JGE",
	ir.Blank: "JEQ", ir.NotBlank: "JNE",
	ir.Above: "JHI", ir.NotAbove: "JLS", // A NaN sets the flags of both less and equal.
}

func (w *writer) branch(in *ir.Instr, test ir.Test, label string, flags *ir.Value) {
	a := w.register(in.In[0])
	switch {
	case test == ir.Blank || test == ir.NotBlank:
		w.Line("VPTEST", a, a)
	case test == ir.Above || test == ir.NotAbove:
		w.Line("VUCOMISS", w.second(in), a)
	case len(in.In) == 2:
		w.Line("CMPQ", a, w.second(in))
	case flags != in.In[0]:
		w.Line("TESTQ", a, a)
	}
	w.Line(jumps[test], label)
}

var integerLoads = map[int]string{1: "MOVBQZX", 2: "MOVWQZX", 4: "MOVL", 8: "MOVQ"}

func (w *writer) integer(in *ir.Instr) {
	switch {
	case in.Op == ir.LoadInt:
		w.Line(integerLoads[in.Size], w.memory(in.Memory), w.register(in.Out))
	case in.Op == ir.StoreInt:
		w.Line("MOVL", w.register(in.In[0]), w.memory(in.Memory))
	case len(in.In) == 2:
		w.arithmetic(in.Op, w.register(in.Out), w.register(in.In[0]), w.register(in.In[1]))
	default:
		w.arithmeticByConstant(in)
	}
}

func (w *writer) move(to, from string) {
	if to != from {
		w.Line("MOVQ", from, to)
	}
}

// arithmetic makes three operands of the processor's two.
func (w *writer) arithmetic(op ir.Op, out, a, b string) {
	mnemonic := map[ir.Op]string{ir.AddInt: "ADDQ", ir.SubInt: "SUBQ", ir.MulInt: "IMULQ"}[op]
	switch {
	case out == a:
		w.Line(mnemonic, b, out)
	case out == b:
		w.Line(mnemonic, a, out)
		if op == ir.SubInt {
			w.Line("NEGQ", out)
		}
	case op == ir.AddInt:
		w.Line("LEAQ", fmt.Sprintf("(%s)(%s*1)", a, b), out)
	default:
		w.move(out, a)
		w.Line(mnemonic, b, out)
	}
}

func (w *writer) arithmeticByConstant(in *ir.Instr) {
	out := w.register(in.Out)
	a := w.register(in.In[0])
	switch {
	case in.Op == ir.MulInt:
		w.move(out, a)
		w.Line("SHLQ", immediate(bits.TrailingZeros(uint(in.N))), out)
	case in.N == 0: // A Copy, or as good as one.
		w.move(out, a)
	case out == a:
		w.Line("ADDQ", immediate(in.N), out)
		w.flags = in.Out
	default:
		w.Line("LEAQ", fmt.Sprintf("%d(%s)", in.N, a), out)
	}
}
