//go:build !amd64 && !arm64

package fpenv

// Other processors keep the modes that they have.
const control, standard Modes = 0, 0

func get() Modes { return 0 }
func set(Modes)  {}
