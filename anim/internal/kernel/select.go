package kernel

//go:generate go run -C _asm .

// chosen is the kernels in use: those of this build, if the machine can run them. Only tests change it.
var chosen = choose()

func choose() set {
	if !supported() {
		return 0
	}
	return built
}

// uses reports whether all of some kernels take the place of their portable twins.
// It is a constant in a build that lacks one.
func uses(kernels set) bool { return built&kernels == kernels && chosen&kernels == kernels }

// Name returns the instructions in use: "avx2", "neon", "simd128" or "portable".
func Name() string {
	if chosen == 0 {
		return "portable"
	}
	return target
}
