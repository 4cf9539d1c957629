package simd128

import (
	"slices"
	"strings"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// The opcodes that are not SIMD's.
var (
	opLoop     = oneByte("loop", 0x03)
	opIf       = oneByte("if", 0x04)
	opElse     = oneByte("else", 0x05)
	opEnd      = oneByte("end", 0x0b)
	opBranchIf = oneByte("br_if", 0x0d)
	opReturn   = oneByte("return", 0x0f)
	localGet   = oneByte("local.get", 0x20)
	localSet   = oneByte("local.set", 0x21)
	i32Load    = oneByte("i32.load", 0x28)
	i32Load8U  = oneByte("i32.load8_u", 0x2d)
	i32Load16U = oneByte("i32.load16_u", 0x2f)
	i32Store   = oneByte("i32.store", 0x36)
	i32Const   = oneByte("i32.const", 0x41)
	i32IsZero  = oneByte("i32.eqz", 0x45)
	i32Equal   = oneByte("i32.eq", 0x46)
	i32LessS   = oneByte("i32.lt_s", 0x48)
	i32LessU   = oneByte("i32.lt_u", 0x49)
	f32Greater = oneByte("f32.gt", 0x5e)
	i32Add     = oneByte("i32.add", 0x6a)
	i32Sub     = oneByte("i32.sub", 0x6b)
	i32Mul     = oneByte("i32.mul", 0x6c)
)

// argumentsLocal is a kernel's one parameter.
const argumentsLocal = 0

// writer gives each value a local, and leaves registers to the engine.
type writer struct {
	code   [][]token // Each is an opcode and its operands.
	locals map[*ir.Value]int
	types  []token // Of the locals after the parameter.
}

// compile chooses a kernel's instructions. Most engines run on amd64 with sixteen
// registers of four lanes, which would not hold both halves of the rows at once.
func compile(f *ir.Function) *writer {
	w := &writer{locals: map[*ir.Value]int{}}
	for _, in := range ir.Prune(ir.Reuse(ir.SumAddresses(ir.Narrow(f.Code, ir.HalfByHalf)))) {
		w.instruction(&in)
		if in.Out != nil {
			w.emit(localSet, w.local(in.Out))
		}
	}
	w.constant(1)
	return w
}

// binary returns the kernel's locals and code.
func (w *writer) binary() buffer {
	var runs buffer // Of locals that have the same type.
	count := 0
	first := 0
	for i, t := range w.types {
		if i+1 == len(w.types) || w.types[i+1].text != t.text {
			runs.unsigned(i + 1 - first)
			runs.bytes(t.binary...)
			count++
			first = i + 1
		}
	}

	var b buffer
	b.unsigned(count)
	b.bytes(runs...)
	for _, t := range slices.Concat(w.code...) {
		b.bytes(t.binary...)
	}
	b.bytes(opEnd.binary...)
	return b
}

// text returns the same in the text format.
func (w *writer) text() string {
	text := "(local " + join(w.types) + ")\n"
	for _, instruction := range w.code {
		text += join(instruction) + "\n"
	}
	return text
}

func join(tokens []token) string {
	var words []string
	for _, t := range tokens {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}

func (w *writer) emit(instruction ...token) { w.code = append(w.code, instruction) }

func (w *writer) local(v *ir.Value) token {
	if _, ok := w.locals[v]; !ok {
		t := v128Type
		if v.Kind == ir.Int {
			t = i32Type
		}
		w.types = append(w.types, t)
		w.locals[v] = len(w.types)
	}
	return index(w.locals[v])
}

// push puts values on the stack.
func (w *writer) push(values ...*ir.Value) {
	for _, v := range values {
		w.emit(localGet, w.local(v))
	}
}

func (w *writer) constant(n int) { w.emit(i32Const, integer(n)) }

// address pushes an address, and returns the offset from it, which cannot be negative.
func (w *writer) address(m *ir.Memory) token {
	if m.Argument != "" {
		w.emit(localGet, index(argumentsLocal))
	} else {
		w.push(m.Base)
	}
	if m.Offset < 0 {
		w.constant(m.Offset)
		w.emit(i32Add)
	}
	return offset(max(m.Offset, 0))
}

var (
	// Of a pointer or an int, which Go keeps in eight bytes, the first four are enough.
	integerLoads = map[int]token{1: i32Load8U, 2: i32Load16U, 4: i32Load, 8: i32Load}
	arithmetic   = map[ir.Op]token{ir.AddInt: i32Add, ir.SubInt: i32Sub, ir.MulInt: i32Mul}
)

// instruction leaves any result on the stack.
func (w *writer) instruction(in *ir.Instr) {
	switch in.Op {
	case ir.If:
		w.test(in, in.Test)
		w.emit(opIf, noResult)
	case ir.Else:
		w.emit(opElse)
	case ir.End:
		w.emit(opEnd)
	case ir.Loop:
		w.emit(opLoop, noResult)
	case ir.Again:
		w.test(in, in.Test)
		w.emit(opBranchIf, index(0))
		w.emit(opEnd)
	case ir.Require:
		w.test(in, in.Test.Not())
		w.emit(opIf, noResult)
		w.constant(0)
		w.emit(opReturn)
		w.emit(opEnd)
	case ir.Copy:
		w.push(in.In...)
	case ir.LoadInt:
		at := w.address(in.Memory)
		w.emit(integerLoads[in.Size], at)
	case ir.StoreInt:
		at := w.address(in.Memory)
		w.push(in.In...)
		w.emit(i32Store, at)
	case ir.AddInt, ir.SubInt, ir.MulInt:
		w.pushTwo(in)
		w.emit(arithmetic[in.Op])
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

var comparisons = map[ir.Test]token{ir.Equal: i32Equal, ir.Below: i32LessU, ir.Negative: i32LessS}

// test pushes whether a test holds of an instruction's inputs.
func (w *writer) test(in *ir.Instr, test ir.Test) {
	switch test {
	case ir.Equal, ir.Below, ir.Negative:
		w.pushTwo(in)
		w.emit(comparisons[test])
	case ir.NotBlank:
		w.push(in.In...)
		w.emit(anyTrue)
	case ir.Above:
		for _, v := range in.In {
			w.push(v)
			w.emit(extractLane, index(0))
		}
		w.emit(f32Greater)
	default:
		w.test(in, test.Not())
		w.emit(i32IsZero)
	}
}
