//go:build poisesimd && !purego

package kernel

import (
	_ "embed"
	"unsafe"
)

// Go emits no SIMD instructions for WebAssembly, so the kernels are a second module that
// works on this one's memory. The program carries it, so the two cannot be of different
// releases. web/package/src/kernels.js gives the imports below.

//go:embed simd128.wasm
var module string

func supported() bool { return linkKernels(module) }

// linkKernels has the host instantiate the module, and reports whether it could.
//
//go:wasmimport poise link
func linkKernels(module string) bool

// callKernel calls one of the module's exports, by its number, with no JavaScript between.
//
//go:wasmimport poise call
//go:noescape
func callKernel(number uint32, arguments unsafe.Pointer) bool
