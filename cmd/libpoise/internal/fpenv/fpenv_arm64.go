package fpenv

// FPCR holds no flags, and is zero by default.
const control, standard = ^Modes(0), Modes(0)

func get() Modes
func set(m Modes)
