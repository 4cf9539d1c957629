package lang

import "github.com/poise/poise/anim/internal/kernel/_asm/ir"

// Int is a count or an offset, from 0 to 2³¹ − 1.
type Int struct{ v *ir.Value }

func (i Int) with(op ir.Op, j Int) Int {
	return Int{yield(ir.Int, ir.Instr{Op: op, In: []*ir.Value{i.v, j.v}})}
}

func (i Int) withConstant(op ir.Op, n int) Int {
	return Int{yield(ir.Int, ir.Instr{Op: op, In: []*ir.Value{i.v}, N: n})}
}

// Plus returns i + j.
func (i Int) Plus(j Int) Int { return i.with(ir.AddInt, j) }

// Minus returns i − j.
func (i Int) Minus(j Int) Int { return i.with(ir.SubInt, j) }

// Times returns i × j.
func (i Int) Times(j Int) Int { return i.with(ir.MulInt, j) }

// Scaled returns i × n, for n that is a power of two.
func (i Int) Scaled(n int) Int {
	insist(n > 0 && n&(n-1) == 0, "%d is no power of two", n)
	return i.withConstant(ir.MulInt, n)
}

func (i Int) plus(n int) Int { return i.withConstant(ir.AddInt, n) }

// Set overwrites a value. It is how a value changes from one round of a loop to the
// next, or in one arm of a branch. Go's own assignment only names another value.
func Set[T Int | Row | Vec](variable, to T) {
	v := Int(variable).v
	v.Mutable = true
	emit(ir.Instr{Op: ir.Copy, Out: v, In: []*ir.Value{Int(to).v}})
}

// Condition is something to branch on. It is tested where it is used.
type Condition struct {
	test ir.Test
	of   []*ir.Value
}

// Not returns the opposite condition.
func Not(c Condition) Condition { return Condition{test: c.test.Not(), of: c.of} }

// IsZero tests whether i is 0.
func (i Int) IsZero() Condition { return Condition{test: ir.Equal, of: []*ir.Value{i.v}} }

// Is tests whether i is n.
func (i Int) Is(n int) Condition { return i.plus(-n).IsZero() }

// Equals tests whether i is j.
func (i Int) Equals(j Int) Condition { return Condition{test: ir.Equal, of: []*ir.Value{i.v, j.v}} }

// Below tests whether i < j.
func (i Int) Below(j Int) Condition { return Condition{test: ir.Below, of: []*ir.Value{i.v, j.v}} }

// Blank tests whether every lane is +0.
func Blank(r Row) Condition { return Condition{test: ir.Blank, of: []*ir.Value{r.v}} }

// Above tests whether a > b in lane 0, which is false if either is NaN.
func Above(a, b Vec) Condition { return Condition{test: ir.Above, of: []*ir.Value{a.v, b.v}} }

func steer(op ir.Op, c Condition) { emit(ir.Instr{Op: op, Test: c.test, In: c.of}) }

// If runs a body if a condition holds.
func If(c Condition, body func()) {
	steer(ir.If, c)
	body()
	emit(ir.Instr{Op: ir.End})
}

// IfElse runs one of two bodies.
func IfElse(c Condition, then, otherwise func()) {
	If(c, func() {
		then()
		emit(ir.Instr{Op: ir.Else})
		otherwise()
	})
}

// Do runs a body, and runs it again for as long as the condition that it returns holds.
func Do(body func() Condition) {
	emit(ir.Instr{Op: ir.Loop})
	steer(ir.Again, body())
}

// While runs a body for as long as a condition holds, which may be never.
func While(condition func() Condition, body func()) {
	If(condition(), func() {
		Do(func() Condition {
			body()
			return condition()
		})
	})
}

// Repeat runs a body some number of times, which may be 0.
func Repeat(times Int, body func()) {
	left := Int{yield(ir.Int, ir.Instr{Op: ir.Copy, In: []*ir.Value{times.v}})}
	While(func() Condition { return Not(left.IsZero()) }, func() {
		body()
		Set(left, left.plus(-1))
	})
}

// EachOffset runs a body for each multiple of step that is below size, from the
// last down to 0. size is itself a multiple of step, and not 0.
func EachOffset(size Int, step int, body func(offset Int)) {
	offset := size.plus(-step)
	Do(func() Condition {
		body(offset)
		Set(offset, offset.plus(-step))
		return Condition{test: ir.NotNegative, of: []*ir.Value{offset.v}}
	})
}

// Require makes the kernel return false at once unless a condition holds. A kernel
// that has a result returns true if it reaches its end.
func Require(c Condition) {
	insist(function.Reports, "it uses Require, but has no result")
	steer(ir.Require, c)
}
