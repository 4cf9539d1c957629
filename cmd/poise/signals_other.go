//go:build !unix && !windows

package main

// tidyUpOnSignals does nothing where there are no signals, as in WebAssembly.
func tidyUpOnSignals() {}
