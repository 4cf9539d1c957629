// Package lang is the language that the kernels are written in.
//
// A kernel is a Go function that runs once, when the code is generated. Each call
// that it makes here adds an instruction, in the order of the calls. So Go's own
// loops and functions are unrolled and inlined, while [If], [Repeat] and [While]
// branch when the kernel runs.
//
//   - To reach memory, start from [Argument] and use the methods of [Place].
//   - To compute, use [Add] and its like on a [Row] of eight lanes or a [Vec] of four.
//   - To change a value in a loop or a branch, use [Set].
//
// Every operation gives the same bits on every processor, except for which NaN it is.
package lang

import (
	"fmt"
	"go/types"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// Kernel describes one function. Go calls it by its name with "Vector" after it.
type Kernel struct {
	Name string
	// Signature is in Go, with the names of package kernel. The one result that it
	// may have is a bool: see [Require].
	Signature string
	Body      func()
	// Except names the targets that keep to the portable twin, such as "simd128".
	Except []string
}

// The kernel that is being compiled.
var (
	function  *ir.Function
	source    *Package
	arguments map[string]Place
)

// Compile runs a kernel's description, with the types and constants of a package.
func (k Kernel) Compile(p *Package) (f *ir.Function, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case mistake:
			err = fmt.Errorf("%s: %s", k.Name, problem)
		default:
			panic(problem)
		}
	}()

	source = p
	signature, ok := p.eval(k.Signature).Type.(*types.Signature)
	insist(ok, "%s is no signature", k.Signature)
	function = &ir.Function{Name: k.Name, Reports: signature.Results().Len() > 0}

	arguments = map[string]Place{}
	for v := range signature.Params().Variables() {
		align := int(sizes.Alignof(v.Type()))
		offset := (function.ArgumentBytes + align - 1) / align * align
		arguments[v.Name()] = Place{memory: ir.Memory{Argument: v.Name(), Offset: offset}, holds: v.Type()}
		function.ArgumentBytes = offset + sizeOf(v.Type())
	}

	k.Body()
	function.Code = ir.Coalesce(function.Code)
	return function, nil
}

// mistake is a fault in a description, which Compile turns into an error.
type mistake string

func insist(holds bool, format string, details ...any) {
	if !holds {
		panic(mistake(fmt.Sprintf(format, details...)))
	}
}

// emit adds an instruction.
func emit(in ir.Instr) { function.Code = append(function.Code, in) }

// yield adds an instruction, and returns its result.
func yield(kind ir.Kind, in ir.Instr) *ir.Value {
	in.Out = &ir.Value{Kind: kind}
	emit(in)
	return in.Out
}
