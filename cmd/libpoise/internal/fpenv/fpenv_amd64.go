package fpenv

// MXCSR's six low bits are flags. By default every exception is masked.
const (
	control  Modes = 0xffc0 // The bits that are modes.
	standard Modes = 0x1f80 // Their defaults.
)

func get() Modes
func set(m Modes)
