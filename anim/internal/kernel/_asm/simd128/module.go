// Package simd128 is the back end for WebAssembly. It writes a module of its own, since
// Go's assembler has no vector instructions there.
//
// The module imports the Go program's memory, and exports the kernels in order. Each
// takes the address of its arguments, laid out as a Go struct, and returns 1, or 0 if it declines.
//
// A test holds the module's bytes to what an independent assembler makes of its [Text].
package simd128

import (
	"fmt"

	"github.com/poise/poise/anim/internal/kernel/_asm/ir"
)

// section appends a section that is a list of n items.
func (b *buffer) section(id byte, n int, item func(b *buffer, i int)) {
	var content buffer
	content.unsigned(n)
	for i := range n {
		item(&content, i)
	}
	b.bytes(id)
	b.sized(content)
}

// The numbers of sections.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	codeSection     = 10

	functionNames = 1 // Within the custom section of names.
)

// The type of a function, and kinds of import and export.
const (
	functionType = 0x60

	functionKind = 0
	memoryKind   = 2
)

// Generate returns the module of some kernels.
func Generate(functions []*ir.Function) ([]byte, error) {
	module := buffer("\x00asm\x01\x00\x00\x00")
	n := len(functions)

	module.section(typeSection, 1, func(b *buffer, _ int) {
		b.bytes(functionType)
		b.sized(i32Type.binary) // The parameters.
		b.sized(i32Type.binary) // The results.
	})
	module.section(importSection, 1, func(b *buffer, _ int) {
		b.sized([]byte("go"))
		b.sized([]byte("memory"))
		b.bytes(memoryKind, 0, 0) // Of any size.
	})
	module.section(functionSection, n, func(b *buffer, _ int) { b.unsigned(0) })
	module.section(exportSection, n, func(b *buffer, i int) {
		b.sized([]byte(functions[i].Name))
		b.bytes(functionKind)
		b.unsigned(i)
	})
	module.section(codeSection, n, func(b *buffer, i int) { b.sized(compile(functions[i]).binary()) })

	// Profilers show these names.
	var names buffer
	names.sized([]byte("name"))
	names.section(functionNames, n, func(b *buffer, i int) {
		b.unsigned(i)
		b.sized([]byte(functions[i].Name + "Vector"))
	})
	module.bytes(customSection)
	module.sized(names)
	return module, nil
}

// Text returns the same module in the text format, without the names for profilers.
func Text(functions []*ir.Function) string {
	text := `(import "go" "memory" (memory 0))` + "\n"
	for _, f := range functions {
		text += fmt.Sprintf("(func (export %q) (param i32) (result i32)\n%s)\n", f.Name, compile(f).text())
	}
	return "(module\n" + text + ")\n"
}
