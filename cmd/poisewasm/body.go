//go:build js && wasm

package main

//go:wasmexport grounded
func grounded(id uint32) int32 {
	return on(id, func(c *character) error {
		putFlag(c.Grounded())
		return nil
	})
}

//go:wasmexport stance
func stance(id uint32) int32 {
	return on(id, func(c *character) error {
		result = append(result, c.Stance()...)
		return nil
	})
}

//go:wasmexport probes
func probes(id uint32) int32 {
	return on(id, func(c *character) error {
		for _, probe := range c.LegProbes(nil) {
			putFloats(probe[:]...)
		}
		return nil
	})
}
