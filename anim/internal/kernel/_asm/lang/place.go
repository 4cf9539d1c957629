package lang

import (
	"go/types"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// Place is somewhere in memory, with the Go type of what is there. Nothing checks
// its bounds. Two rows must be the same or apart, if either is written.
type Place struct {
	memory ir.Memory
	holds  types.Type
}

// Argument returns the place of one of the kernel's arguments.
func Argument(name string) Place {
	p, ok := arguments[name]
	insist(ok, "there is no argument %s", name)
	return p
}

// Follow loads a pointer or a slice, and returns a cursor at its first element.
// A cursor is a place that can be moved.
func (p Place) Follow() Place {
	switch t := p.holds.Underlying().(type) {
	case *types.Pointer:
		return cursor(p.loadInt(sizeOf(t)), t.Elem())
	case *types.Slice:
		return cursor(p.loadInt(sizeOf(types.Typ[types.Uintptr])), t.Elem())
	}
	panic(mistake(source.name(p.holds) + " is no pointer or slice"))
}

func cursor(address Int, holds types.Type) Place {
	return Place{memory: ir.Memory{Base: address.v}, holds: holds}
}

// Field returns a field of the struct that is here.
func (p Place) Field(name string) Place {
	holds, offset := source.field(p.holds, name)
	p.holds = holds
	p.memory.Offset += offset
	return p
}

// Element returns an element of the array that is here.
func (p Place) Element(i int) Place {
	array, ok := p.holds.Underlying().(*types.Array)
	insist(ok && i < int(array.Len()), "%s has no element %d", source.name(p.holds), i)
	p.holds = array.Elem()
	return p.At(i)
}

// At returns the place that is i further on, counting in what is here.
func (p Place) At(i int) Place {
	p.memory.Offset += i * p.Size()
	return p
}

// Index is At for an integer that is known only when the kernel runs.
func (p Place) Index(i Int) Place { return p.Offset(i.Scaled(p.Size())) }

// Offset returns the place that is some bytes further on.
func (p Place) Offset(bytes Int) Place {
	if p.memory.Index != nil {
		bytes = Int{p.memory.Index}.Plus(bytes)
	}
	p.memory.Index = bytes.v
	return p
}

// As returns the same place, taken to hold another Go type.
func (p Place) As(goType string) Place {
	p.holds = source.eval(goType).Type
	return p
}

// Size returns how many bytes are taken by what is here.
func (p Place) Size() int { return source.stride(p.holds) }

// Cursor returns a new cursor here. It stays when the one that it was made from moves.
func (p Place) Cursor() Place {
	address := Int{p.memory.Base}
	if p.memory.Index != nil {
		address = address.Plus(Int{p.memory.Index})
	}
	return cursor(address.plus(p.memory.Offset), p.holds)
}

// address returns the register of a cursor.
func (p Place) address() Int {
	insist(p.memory.Base != nil && p.memory.Index == nil && p.memory.Offset == 0, "a place is used as a cursor")
	return Int{p.memory.Base}
}

// Advance moves a cursor by n of what is there, and with it every place that was made from it.
func (p Place) Advance(n int) { Set(p.address(), p.address().plus(n*p.Size())) }

// Retreat moves a cursor back by some bytes.
func (p Place) Retreat(bytes Int) { Set(p.address(), p.address().Minus(bytes)) }

// MoveTo moves a cursor to a place.
func (p Place) MoveTo(to Place) { Set(p.address(), to.Cursor().address()) }

// Before tests whether one cursor is at a lower address than another.
func (p Place) Before(q Place) Condition { return p.address().Below(q.address()) }

// Int loads an integer, which must not be negative. Of a float32, it loads the bits.
func (p Place) Int() Int {
	_, ok := p.holds.Underlying().(*types.Basic)
	insist(ok, "%s is no integer", source.name(p.holds))
	return p.loadInt(sizeOf(p.holds))
}

func (p Place) loadInt(size int) Int {
	return Int{yield(ir.Int, ir.Instr{Op: ir.LoadInt, Memory: &p.memory, Size: size})}
}

// StoreInt stores an integer in a place of four bytes.
func (p Place) StoreInt(i Int) {
	insist(sizeOf(p.holds) == 4, "%s does not take four bytes", source.name(p.holds))
	emit(ir.Instr{Op: ir.StoreInt, In: []*ir.Value{i.v}, Memory: &p.memory})
}

func (p Place) load(kind ir.Kind, op ir.Op) *ir.Value {
	return yield(kind, ir.Instr{Op: op, Memory: &p.memory})
}

// Row loads the eight numbers from here on.
func (p Place) Row() Row { return Row{p.load(ir.Row, ir.Load)} }

// Vec loads the four numbers from here on.
func (p Place) Vec() Vec { return Vec{p.load(ir.Vec, ir.Load)} }

// FillRow loads one number into all eight lanes.
func (p Place) FillRow() Row { return Row{p.load(ir.Row, ir.Fill)} }

// FillVec loads one number into all four lanes.
func (p Place) FillVec() Vec { return Vec{p.load(ir.Vec, ir.Fill)} }

// Twice loads four numbers into each half of a row.
func (p Place) Twice() Row { return Row{p.load(ir.Row, ir.Twice)} }

// Mask loads eight bytes, each 0 or -1, as a mask for [Select].
func (p Place) Mask() Row { return Row{p.load(ir.Row, ir.Widen)} }

// Gather loads n numbers: this one, and those at every stride-th place after it. Any other lanes are 0.
func (p Place) Gather(n, stride int) Vec {
	v := Vec{p.load(ir.Vec, ir.LoadFirst)}
	for i := 1; i < n; i++ {
		v = p.At(i*stride).IntoLane(v, i)
	}
	return v
}

// IntoLane returns v with one lane replaced by the number that is here.
func (p Place) IntoLane(v Vec, lane int) Vec {
	return Vec{yield(ir.Vec, ir.Instr{Op: ir.LoadLane, In: []*ir.Value{v.v}, Memory: &p.memory, N: lane})}
}

// Scatter stores the first n lanes of v where Gather would load them.
func (p Place) Scatter(v Vec, n, stride int) {
	for i := range n {
		to := p.At(i * stride)
		emit(ir.Instr{Op: ir.StoreLane, In: []*ir.Value{v.v}, Memory: &to.memory, N: i})
	}
}

// Store stores every lane of a row or a vector.
func Store[V Vector](p Place, v V) {
	emit(ir.Instr{Op: ir.Store, In: []*ir.Value{Vec(v).v}, Memory: &p.memory})
}

// Prefetch starts to fetch a place into the cache, where the processor can. It may be out of bounds.
func (p Place) Prefetch() { emit(ir.Instr{Op: ir.Prefetch, Memory: &p.memory}) }
