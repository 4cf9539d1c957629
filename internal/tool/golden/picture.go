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
	"github.com/poise/poise/internal/files/atomicfile"
	"github.com/poise/poise/internal/tool/render"
)

// shot is a pose that may be drawn.
type shot struct {
	tick int64
	render.Overlay
}

// shoot keeps the present pose. Without a difference, there is no joint to mark.
func (x *comparison) shoot(m *moment, want *state, expected []frame, d *JointDifference, worst int) *shot {
	s := &shot{
		tick: m.tick,
		Overlay: render.Overlay{
			Frame:    render.Frame{Time: m.time, Root: m.root.Matrix(), Joints: slices.Clone(x.camera.matrices), Caption: fmt.Sprintf("tick %d", m.tick)},
			Expected: map[anim.Joint]mgl32.Vec3{},
			Focus:    anim.NoJoint,
		},
	}
	root := exact.Place{Position: vector([3]float64(want.root[:3])), Yaw: exact.Radians(want.root[3])}
	for i, j := range x.camera.to {
		s.Expected[j] = root.Point(expected[i].at.Scale(want.root[4])).Scale(0.001).Vec3()
	}
	if d != nil {
		s.Focus, s.Note = x.camera.to[worst], fmt.Sprintf("%s: %s mm, %s°", d.Name, figure(d.Millimetres), figure(d.Degrees))
	}
	return s
}

func (x *comparison) draw(w io.Writer) error {
	overlays := []render.Overlay{x.first.Overlay}
	if x.worst != nil && x.worst != x.first {
		overlays = append(overlays, x.worst.Overlay)
		overlays[0].Caption += ", the first pose that differs"
		overlays[1].Caption += ", the worst"
	}
	h := &x.history
	chart := render.Chart{Duration: exact.Duration(h.ticks[len(h.ticks)-1].Time)}
	for _, t := range slices.SortedFunc(maps.Keys(h.series), func(a, b track) int { return cmp.Compare(a.port, b.port) }) {
		if !t.isClip {
			chart.Ports = append(chart.Ports, t.port)
			chart.Desired, chart.Weight = append(chart.Desired, h.evenly(t, 0)), append(chart.Weight, h.evenly(t, 1))
		}
	}
	return render.Compare(w, x.run.model, overlays, chart)
}

// evenly samples a track at equal steps of time, which ticks need not have.
func (h *history) evenly(t track, side int) []float32 {
	weights := h.padded(t, side)
	samples := make([]float32, 2000)
	i := 0
	for k := range samples {
		time := h.ticks[len(h.ticks)-1].Time * float64(k) / float64(len(samples)-1)
		for i+1 < len(h.ticks) && h.ticks[i].Time < time {
			i++
		}
		before := max(i-1, 0)
		samples[k] = float32(exact.Lerp(weights[before], weights[i], exact.Unlerp(h.ticks[before].Time, h.ticks[i].Time, time)))
	}
	return samples
}

const pictureSuffix = ".diff.png"

// removePicture removes that of an earlier failure, if there is one and it can.
func removePicture(golden string) { _ = os.Remove(golden + pictureSuffix) }

// savePicture draws beside the golden file, or if that folder is read-only, in a temporary one.
func savePicture(golden string, x *comparison) (string, error) {
	var picture bytes.Buffer
	if err := x.draw(&picture); err != nil {
		return "", err
	}
	write := func(w io.Writer) error { _, err := w.Write(picture.Bytes()); return err }
	path := golden + pictureSuffix
	if atomicfile.Write(path, write) != nil {
		folder, err := os.MkdirTemp("", "poise-golden-")
		path = filepath.Join(folder, filepath.Base(path))
		if err == nil {
			err = atomicfile.Write(path, write)
		}
		if err != nil {
			return "", err
		}
	}
	return filepath.Abs(path)
}
