package scenario

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/yamlfile"
)

// namesFiles reports whether reading a scenario would open other files.
func namesFiles(data []byte) bool {
	var keys file
	if f, err := yamlfile.Parse("s.yaml", data); err == nil {
		f.Root().Decode(&keys)
	}
	words, _ := vocabularyOf(nil)
	speaks := func(v yamlfile.Value) bool {
		it := readItem(words, v)
		return it.find("audio") != nil || it.find("say") != nil
	}
	return keys.Character != "" || slices.ContainsFunc(keys.Script, speaks)
}

func FuzzScenario(f *testing.F) {
	f.Add([]byte(`{"duration": 1, "rate": 30, "seed": 2, "limits": {"slide": 0.1}, "script": [{"action": "wave", "weight": 0.5, "speed": 2, "fadeIn": 0.1}]}`))
	f.Add([]byte(`duration: 1
script:
  - {dialogue: speaking, energy: 0.4, speechLeft: 9.5, partner: [0, 1, 2], beat: 1, emotion: joy}
  - &go {at: 0.1, moveTo: [[0, 0, 2], [1.5, 0, 4]], gait: walk, face: 90}
  - {<<: *go, at: 200000000ns, speed: 3, stopMoving: now}
`))
	f.Add([]byte(`duration: 1
ground: {slope: 10}
script:
  - {pointAt: [5, 1.8, 5.5], hold: 1.5, config: {talk: {weight: 0.8}}}
  - {at: 0.1, track: [1, 1, 1], warp: {position: [1, 0, 1], yaw: 30}}
  - {at: 0.2, action: sit, anchor: [0, 0, 1], stopPointing: true}
`))
	f.Add([]byte("duration: 1\nscript:\n  - beat: 1\n  -"))
	poise.Mannequin() // Built once, and too slowly for the time that one input gets on a busy machine.
	f.Fuzz(func(t *testing.T, data []byte) {
		if namesFiles(data) {
			t.Skip()
		}
		s, err := Parse("s.yaml", data, Options{})
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "s.yaml"), err)
			return
		}
		r := s.Start()
		r.Watch()
		_ = r.Play(func() error { // A command may be refused; it may not panic or spoil the pose.
			if r.Stepper.Tick >= 20 {
				return io.EOF
			}
			return nil
		})
		require.Zero(t, r.Motion().NaN)
	})
}

// BenchmarkLongScript reads a script like a recorded one. The time and memory for
// each item stay level if reading is linear.
func BenchmarkLongScript(b *testing.B) {
	for _, items := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("items=", items), func(b *testing.B) {
			text := fmt.Appendf(nil, "duration: %d\nscript:\n", items/60+1)
			for i := range items {
				text = fmt.Appendf(text, "  - {at: %dns, energy: 0.%03d, pointAt: [%d.25, 1.5, 2]}\n", int64(i)*16666667, i%1000, i%7)
			}
			b.ReportAllocs()
			for b.Loop() {
				_, err := Parse("s.yaml", text, Options{})
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*items), "ns/item")
		})
	}
}
