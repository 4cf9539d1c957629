package fpenv

// FPCR holds no flags, and is zero by default.
const (
	control  = ^Modes(0) // The bits that are modes.
	standard = Modes(0)  // Their defaults.
)

func get() Modes
func set(m Modes)
