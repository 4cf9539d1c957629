//go:build purego || !(amd64 || (wasm && poisesimd))

package kernel

// supported has nothing to ask: every arm64 that runs Go has NEON, and the other builds have no kernels.
func supported() bool { return true }
