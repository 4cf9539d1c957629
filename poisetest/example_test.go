package poisetest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/poisetest"
)

// printer stands in for a test's *testing.T, and prints each failure.
type printer struct{ testing.TB }

func (printer) Helper()             {}
func (printer) Cleanup(func())      {}
func (printer) Log(...any)          {}
func (printer) Logf(string, ...any) {}
func (printer) Name() string        { return "TestWave" }
func (printer) Errorf(format string, args ...any) {
	fmt.Printf(format+"\n", args...)
}

func ExampleScenario() {
	t := printer{} // In a test, its *testing.T.

	// This passes while the run matches testdata/greeting.golden.
	poisetest.Scenario(t, "testdata/greeting.scenario.yaml", nil)
	// Output:
}

func ExampleRun() {
	t := printer{} // In a test, its *testing.T.

	// This passes while the ticks match testdata/TestWave.golden.
	c := poise.Mannequin().New(1)
	poisetest.Run(t, c, &poisetest.Options{Joints: []string{"head", "rightHand"}}, func(r *poisetest.Recorder) {
		_, _ = c.Play("wave", layers.PlayOptions{})
		r.TickFor(time.Second / 2)
	})
	// Output:
}

func ExampleModel() {
	t := printer{} // In a test, its *testing.T.

	// This passes while the model's rest pose and clips match the file.
	poisetest.Model(t, "testdata/slide.gltf", &poisetest.Options{File: "testdata/slide.golden", Ticks: []int{0, 30, 60}})
	// Output:
}
