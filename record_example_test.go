package poise_test

import (
	"fmt"
	"regexp"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
)

func ExampleCharacter_Record() {
	c := poise.Mannequin().New(7)
	recording, _ := c.Record()
	for stepper := (poise.Stepper{Rate: 10}); stepper.Now() < time.Second; {
		if stepper.Tick == 5 {
			_, _ = c.Play("wave", layers.PlayOptions{})
		}
		_ = c.Tick(stepper.Next())
	}
	text, _ := recording.Scenario("") // Store it, and give it to poise run.
	fmt.Printf("%s", regexp.MustCompile(`(?s)duration.*`).Find(text))
	// Output:
	// duration: 1
	// rate: 10
	// script:
	//   - {at: 0.5, action: wave}
}
