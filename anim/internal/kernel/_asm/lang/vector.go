package lang

import (
	"math"
	"slices"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// Row is eight lanes, each a float32 or its bits.
type Row struct{ v *ir.Value }

// Vec is four lanes.
type Vec struct{ v *ir.Value }

// Vector is a [Row] or a [Vec].
type Vector interface{ Row | Vec }

func kindOf[V Vector]() ir.Kind {
	var v V
	if _, isRow := any(v).(Row); isRow {
		return ir.Row
	}
	return ir.Vec
}

// compute adds an instruction on some vectors.
func compute[V Vector](in ir.Instr, inputs ...V) V {
	for _, v := range inputs {
		in.In = append(in.In, Vec(v).v)
	}
	return V(Vec{yield(kindOf[V](), in)})
}

// MinusZero has only its sign bit set. Adding it changes nothing, and [Xor] with it negates.
var MinusZero = math.Float32frombits(1 << 31)

// Constant returns some numbers, repeated until they fill the lanes. Write it where it is
// used: a back end that has registers to spare moves it out of any loop.
func Constant[V Vector](numbers ...float32) V {
	words := make([]uint32, kindOf[V]().Lanes())
	for i := range words {
		words[i] = math.Float32bits(numbers[i%len(numbers)])
	}
	return compute[V](ir.Instr{Op: ir.Load, Memory: &ir.Memory{Words: words}})
}

// Add returns a + b.
func Add[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Add}, a, b) }

// Sub returns a − b.
func Sub[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Sub}, a, b) }

// Mul returns a × b, rounded. No back end fuses it with a sum.
func Mul[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Mul}, a, b) }

// Div returns a ÷ b.
func Div[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Div}, a, b) }

// Sqrt returns the square root, correctly rounded.
func Sqrt[V Vector](a V) V { return compute(ir.Instr{Op: ir.Sqrt}, a) }

// ToFloat returns the integers in a as numbers.
func ToFloat[V Vector](a V) V { return compute(ir.Instr{Op: ir.ToFloat}, a) }

// And returns the bits that are set in both.
func And[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.And}, a, b) }

// Xor returns the bits that differ.
func Xor[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Xor}, a, b) }

// Least returns a where a < b, and elsewhere b: so b if either is NaN, or both are zeros.
func Least[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Least}, a, b) }

// Most returns a where a > b, and elsewhere b.
func Most[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Most}, a, b) }

// Less returns a mask, which has every bit set where a < b and none elsewhere.
func Less[V Vector](a, b V) V { return compute(ir.Instr{Op: ir.Less}, a, b) }

// Select returns yes where a mask is set, and no elsewhere.
func Select[V Vector](mask, yes, no V) V { return compute(ir.Instr{Op: ir.Select}, mask, yes, no) }

// Mix returns a, with some of its lanes taken from b.
func Mix[V Vector](a, b V, lanes ...int) V {
	bits := 0
	for _, lane := range lanes {
		bits |= 1 << lane
	}
	return compute(ir.Instr{Op: ir.Mix, N: bits}, a, b)
}

// Pick returns the lanes of v in a new order. In a row, it orders each half alike.
func Pick[V Vector](v V, x, y, z, w int) V {
	lanes := slices.Repeat([]int{x, y, z, w}, kindOf[V]().Lanes()/ir.VecLanes)
	return compute(ir.Instr{Op: ir.Pick, Lanes: lanes}, v)
}

// Lane fills a vector, or each half of a row, with one of its own lanes.
func Lane[V Vector](v V, i int) V { return Pick(v, i, i, i, i) }

// Spread is Lane with a lane for each half of a row, both counted from 0 to 3.
func Spread(r Row, low, high int) Row {
	return compute(ir.Instr{Op: ir.Pick, Lanes: []int{low, low, low, low, high, high, high, high}}, r)
}

// PickBytes rearranges the sixteen bytes of a vector, or of each half of a row. Each byte
// of picks is the number of the one to take, or 0x80 for a zero.
func PickBytes[V Vector](v, picks V) V { return compute(ir.Instr{Op: ir.PickBytes}, v, picks) }

// PairSums returns a₀+a₁, a₂+a₃, b₀+b₁ and b₂+b₃.
func PairSums(a, b Vec) Vec { return compute(ir.Instr{Op: ir.PairSums}, a, b) }

// Transpose returns four rows, of which the k-th has lane k of a, b, c and d, and then lane k+4 of each.
func Transpose(a, b, c, d Row) [4]Row {
	op := func(op ir.Op, x, y Row) Row { return compute(ir.Instr{Op: op}, x, y) }
	abLow := op(ir.ZipLow, a, b)
	abHigh := op(ir.ZipHigh, a, b)
	cdLow := op(ir.ZipLow, c, d)
	cdHigh := op(ir.ZipHigh, c, d)
	return [4]Row{
		op(ir.LowPairs, abLow, cdLow),
		op(ir.HighPairs, abLow, cdLow),
		op(ir.LowPairs, abHigh, cdHigh),
		op(ir.HighPairs, abHigh, cdHigh),
	}
}
