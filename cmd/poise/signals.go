//go:build unix || windows

package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/poise/poise/internal/files/atomicfile"
)

// tidyUpOnSignals has Ctrl-C and its like remove any file that is partly written.
// The process then dies of the same signal, which tells a shell's loop to stop.
func tidyUpOnSignals() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // As under nohup.
			signal.Notify(signals, s)
		}
	}

	go func() {
		received := <-signals
		atomicfile.Abandon()

		signal.Reset(received)
		self, err := os.FindProcess(os.Getpid())
		if err != nil || self.Signal(received) != nil { // Windows cannot send one.
			os.Exit(exitInterrupted)
		}
	}()
}
