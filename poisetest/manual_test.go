package poisetest_test

import (
	"testing"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/poisetest"
)

// These are the manual's examples, against the files in testdata.

func TestGreeting(t *testing.T) {
	poisetest.Scenario(t, "testdata/greeting.scenario.yaml", nil)
}

func TestWave(t *testing.T) {
	c := poise.Mannequin().New(1)
	poisetest.Run(t, c, &poisetest.Options{Joints: []string{"head", "rightHand"}}, func(r *poisetest.Recorder) {
		if _, err := c.Play("wave", layers.PlayOptions{}); err != nil {
			t.Fatal(err)
		}
		r.TickFor(time.Second / 2)
	})
}
