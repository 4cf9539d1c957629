package simd128

import (
	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// The opcodes that are not SIMD's.
const (
	opLoop     = 0x03
	opIf       = 0x04
	opElse     = 0x05
	opEnd      = 0x0b
	opBranchIf = 0x0d
	opReturn   = 0x0f
	localGet   = 0x20
	localSet   = 0x21
	i32Load    = 0x28
	i32Load8U  = 0x2d
	i32Load16U = 0x2f
	i32Store   = 0x36
	i32Const   = 0x41
	i32IsZero  = 0x45
	i32Equal   = 0x46
	i32LessS   = 0x48
	i32LessU   = 0x49
	f32Greater = 0x5e
	i32Add     = 0x6a
	i32Sub     = 0x6b
	i32Mul     = 0x6c
)

// argumentsLocal is a kernel's one parameter.
const argumentsLocal = 0

// writer gives each value a local, and leaves registers to the engine.
type writer struct {
	buffer
	locals map[*ir.Value]int
	types  []byte // Of the locals after the parameter.
}

// body returns a kernel's locals and code. Most engines run on amd64 with sixteen
// registers of four lanes, which would not hold both halves of the rows at once.
func body(f *ir.Function) buffer {
	code := ir.Prune(ir.Reuse(ir.SumAddresses(ir.Narrow(f.Code, ir.HalfByHalf))))
	w := writer{locals: map[*ir.Value]int{}}
	for _, in := range code {
		w.instruction(&in)
		if in.Out != nil {
			w.bytes(localSet)
			w.unsigned(w.local(in.Out))
		}
	}
	w.constant(1)
	w.bytes(opEnd)

	var b buffer
	b.unsigned(len(w.types))
	for _, t := range w.types {
		b.bytes(1, t)
	}
	b.bytes(w.buffer...)
	return b
}

func (w *writer) local(v *ir.Value) int {
	if _, ok := w.locals[v]; !ok {
		t := byte(v128Type)
		if v.Kind == ir.Int {
			t = i32Type
		}
		w.types = append(w.types, t)
		w.locals[v] = len(w.types)
	}
	return w.locals[v]
}

// push puts values on the stack.
func (w *writer) push(values ...*ir.Value) {
	for _, v := range values {
		w.bytes(localGet)
		w.unsigned(w.local(v))
	}
}

func (w *writer) constant(n int) {
	w.bytes(i32Const)
	w.signed(n)
}

// address pushes an address, and returns what must follow the opcode that uses it:
// an alignment that promises nothing, and an offset, which cannot be negative.
func (w *writer) address(m *ir.Memory) (suffix buffer) {
	if m.Argument != "" {
		w.bytes(localGet, argumentsLocal)
	} else {
		w.push(m.Base)
	}
	if m.Offset < 0 {
		w.constant(m.Offset)
		w.bytes(i32Add)
	}

	suffix.bytes(0)
	suffix.unsigned(max(m.Offset, 0))
	return suffix
}

var (
	// Of a pointer or an int, which Go keeps in eight bytes, the first four are enough.
	integerLoads = map[int]byte{1: i32Load8U, 2: i32Load16U, 4: i32Load, 8: i32Load}
	arithmetic   = map[ir.Op]byte{ir.AddInt: i32Add, ir.SubInt: i32Sub, ir.MulInt: i32Mul}
)

// instruction leaves any result on the stack.
func (w *writer) instruction(in *ir.Instr) {
	switch in.Op {
	case ir.If:
		w.test(in, in.Test)
		w.bytes(opIf, noResult)
	case ir.Else:
		w.bytes(opElse)
	case ir.End:
		w.bytes(opEnd)
	case ir.Loop:
		w.bytes(opLoop, noResult)
	case ir.Again:
		w.test(in, in.Test)
		w.bytes(opBranchIf, 0, opEnd)
	case ir.Require:
		w.test(in, in.Test.Not())
		w.bytes(opIf, noResult)
		w.constant(0)
		w.bytes(opReturn, opEnd)
	case ir.Copy:
		w.push(in.In...)
	case ir.LoadInt:
		suffix := w.address(in.Memory)
		w.bytes(integerLoads[in.Size])
		w.bytes(suffix...)
	case ir.StoreInt:
		suffix := w.address(in.Memory)
		w.push(in.In...)
		w.bytes(i32Store)
		w.bytes(suffix...)
	case ir.AddInt, ir.SubInt, ir.MulInt:
		w.pushTwo(in)
		w.bytes(arithmetic[in.Op])
	case ir.Prefetch: // WebAssembly has none.
	default:
		w.vector(in)
	}
}

// pushTwo pushes two integers, of which the second may be the instruction's constant.
func (w *writer) pushTwo(in *ir.Instr) {
	w.push(in.In...)
	if len(in.In) == 1 {
		w.constant(in.N)
	}
}

var comparisons = map[ir.Test]byte{ir.Equal: i32Equal, ir.Below: i32LessU, ir.Negative: i32LessS}

// test pushes whether a test holds of an instruction's inputs.
func (w *writer) test(in *ir.Instr, test ir.Test) {
	switch test {
	case ir.Equal, ir.Below, ir.Negative:
		w.pushTwo(in)
		w.bytes(comparisons[test])
	case ir.NotBlank:
		w.push(in.In...)
		w.simd(anyTrue)
	case ir.Above:
		for _, v := range in.In {
			w.push(v)
			w.simd(extractLane, 0)
		}
		w.bytes(f32Greater)
	default:
		w.test(in, test.Not())
		w.bytes(i32IsZero)
	}
}
