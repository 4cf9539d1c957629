package lips_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/layers/lips"
)

// The guide says "moo", from a synthesizer's sound and Polly's speech marks.
func Example() {
	samples := make([]int16, 8000)
	marks := []byte(`
		{"time": 50, "type": "viseme", "value": "p"}
		{"time": 150, "type": "viseme", "value": "u"}
		{"time": 350, "type": "viseme", "value": "sil"}`)

	character := poise.Guide().New(1)
	var speech lips.Speech

	// As the synthesizer answers, on any goroutine:
	line, _ := speech.Add(16000, 1)
	_ = line.WriteInt16(samples)
	timing, _ := lips.ParseTiming(marks)
	_ = line.AddTiming(timing, 0)
	_ = line.End()

	mouth, _ := feature.LayerOf[*lips.Layer](character)
	for range 5 {
		const dt = 100 * time.Millisecond
		_, _ = speech.Drive(character, dt)
		_ = character.Tick(dt)

		weights := mouth.Visemes()
		strongest := lips.Viseme(slices.Index(weights[:], slices.Max(weights[:])))
		fmt.Println(character.Now(), character.Dialogue(), strongest)
	}
	// Output:
	// 100ms speaking PP
	// 200ms speaking U
	// 300ms speaking U
	// 400ms speaking sil
	// 500ms idle sil
}
