package golden

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/render"
)

// shot is a pose that may be drawn.
type shot struct {
	tick int64
	render.Overlay
}

// shoot keeps the present pose, with where the joints were expected and none of them marked.
func (x *comparison) shoot(m *moment, want *state, expected []frame) *shot {
	s := &shot{
		tick: m.tick,
		Overlay: render.Overlay{
			Frame: render.Frame{
				Time:    m.time,
				Root:    m.root.Matrix(),
				Joints:  slices.Clone(x.camera.matrices),
				Caption: fmt.Sprintf("tick %d", m.tick),
			},
			Expected: map[anim.Joint]mgl32.Vec3{},
			Focus:    anim.NoJoint,
		},
	}

	root := exact.Place{Position: vector(want.root.at), Yaw: exact.Radians(want.root.yaw)}
	for i, j := range x.camera.to {
		inWorld := root.Point(expected[i].at.Scale(want.root.scale))
		s.Expected[j] = inWorld.Scale(1.0 / millimetresPerMetre).Vec3()
	}
	return s
}

// mark picks out a joint, and says how far off it is.
func (s *shot) mark(j anim.Joint, d *JointDifference) {
	s.Focus = j
	s.Note = fmt.Sprintf("%s: %s mm, %s°", d.Name, figure(d.Millimetres), figure(d.Degrees))
}

// draw writes a picture of the first pose that differs, the worst, and the ports' weights.
func (x *comparison) draw(w io.Writer) error {
	overlays := []render.Overlay{x.first.Overlay}
	if x.worst != nil && x.worst != x.first {
		overlays = append(overlays, x.worst.Overlay)
		overlays[0].Caption += ", the first pose that differs"
		overlays[1].Caption += ", the worst"
	}
	return render.Compare(w, x.run.model, overlays, x.history.chart())
}

// chart returns the ports' weights, with the expected ones where a chart has the desired.
func (h *history) chart() render.Chart {
	chart := render.Chart{Duration: exact.Duration(h.end())}
	byPort := func(a, b track) int { return cmp.Compare(a.port, b.port) }
	for _, t := range slices.SortedFunc(maps.Keys(h.series), byPort) {
		if t.isClip {
			continue
		}
		chart.Ports = append(chart.Ports, t.port)
		chart.Desired = append(chart.Desired, h.evenly(t, expectedSide))
		chart.Weight = append(chart.Weight, h.evenly(t, actualSide))
	}
	return chart
}

// evenly samples a track at equal steps of time, which ticks need not have.
func (h *history) evenly(t track, of side) []float32 {
	const chartPoints = 2000
	weights := h.padded(t, of)
	samples := make([]float32, chartPoints)

	after := 0 // The first tick that reaches the sample's time.
	for k := range samples {
		time := h.end() * float64(k) / float64(len(samples)-1)
		for after+1 < len(h.ticks) && h.ticks[after].Time < time {
			after++
		}
		before := max(after-1, 0)
		fraction := exact.Unlerp(h.ticks[before].Time, h.ticks[after].Time, time)
		samples[k] = float32(exact.Lerp(weights[before], weights[after], fraction))
	}
	return samples
}

// PictureOf returns the path of the picture that a failed check draws, and that a
// check which passes, or a new recording, removes.
func PictureOf(golden string) string { return golden + ".diff.png" }

// removePicture removes that of an earlier failure, if there is one and it can.
func removePicture(golden string) { _ = os.Remove(PictureOf(golden)) }

// savePicture draws beside the golden file, or if that folder is read-only, in a temporary one.
func savePicture(golden string, x *comparison) (string, error) {
	var picture bytes.Buffer
	if err := x.draw(&picture); err != nil {
		return "", err
	}

	path := PictureOf(golden)
	if err := writeFile(path, picture.Bytes()); err == nil {
		return filepath.Abs(path)
	}

	folder, err := os.MkdirTemp("", "poise-golden-")
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, filepath.Base(path))
	if err := writeFile(path, picture.Bytes()); err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
