package statetest

import (
	"testing"

	"github.com/poise/poise"
)

// BenchmarkSnapshot times saving and restoring a character as it is, and beside
// that its next half second of ticks, with and without their poses.
func BenchmarkSnapshot(b *testing.B, c *poise.Character) {
	var saved, again poise.Snapshot
	if err := c.Save(&saved); err != nil {
		b.Fatal(err)
	}

	stored, _ := saved.MarshalBinary() // It is not empty, and nothing below can fail either.
	b.Run("save+restore", func(b *testing.B) {
		for b.Loop() {
			_ = c.Save(&again)
			_ = c.Restore(&again)
		}
		b.ReportMetric(float64(len(stored)), "bytes")
	})
	matrices := c.Pose().Matrices(nil)
	for _, name := range []string{"tick", "decide"} {
		b.Run(name, func(b *testing.B) {
			for stepper := (poise.Stepper{}); b.Loop(); {
				if stepper.Tick%30 == 0 {
					_ = c.Restore(&saved)
				}
				_ = c.Tick(stepper.Next())
				if name == "tick" {
					c.Pose().Matrices(matrices)
				}
			}
		})
	}
}
