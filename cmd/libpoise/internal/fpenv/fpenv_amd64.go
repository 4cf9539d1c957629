package fpenv

// MXCSR's six low bits are flags. By default every exception is masked.
const control, standard Modes = 0xffc0, 0x1f80

func get() Modes
func set(m Modes)
