package clips_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

// point adds a channel of KHR_animation_pointer.
func (d *document) point(pointer, shape, interpolation string, times []float32, values any) {
	sampler := d.set("animations[0].samplers[+]", fmt.Sprintf(`{"input":%s,"output":%s,"interpolation":%q}`,
		d.accessor("SCALAR", times, false), d.accessor(shape, values, false), interpolation))
	d.set("animations[0].channels[+]", fmt.Sprintf(
		`{"sampler":%d,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}}}`, sampler, pointer))
}

func sampled(m *clips.Model, at time.Duration) *anim.Pose {
	p := anim.NewPose(m.Skeleton)
	p.Sample(m.Clips[0], at)
	return p
}

func TestAPointerAnimatesANode(t *testing.T) {
	d := newDocument()
	d.point("/nodes/1/translation", "VEC3", "LINEAR", []float32{0, 2}, []int16{0, 0, 0, 0, 4, -2}) // Integers count as they are.
	d.point("/nodes/1/rotation", "VEC4", "STEP", []float32{0}, []float32{0, 1, 0, 0})
	m := d.load(t)

	assert.Empty(t, m.Warnings)
	tip := sampled(m, time.Second).Local(1)
	assert.InDelta(t, 0, tip.Translation.Sub(mgl32.Vec3{0, 2, -1}).Len(), 1e-5)
	assert.InDelta(t, 1, tip.Rotation.Y()*tip.Rotation.Y(), 1e-5)
}

func TestPointersAnimateSingleWeights(t *testing.T) {
	d := newDocument()
	d.set("meshes", `[{"primitives":[{"targets":[{},{},{},{}]}],"weights":[0,0,0,0.3]}]`)
	d.set("nodes[0].mesh", "0")
	d.point("/nodes/0/weights/2", "SCALAR", "LINEAR", []float32{0, 1}, []float32{0, 1})
	d.point("/nodes/0/weights/0", "SCALAR", "STEP", []float32{0, 0.5}, []float32{0.2, 0.9})
	d.point("/nodes/0/weights/1", "SCALAR", "CUBICSPLINE", []float32{0, 1}, []float32{0, 0, 0, 0, 1, 0})
	m := d.load(t)

	for at, want := range map[time.Duration][]float32{
		250 * time.Millisecond: {0.2, 0.15625, 0.25, 0.3},
		499 * time.Millisecond: {0.2, 0.4985, 0.499, 0.3},
		500 * time.Millisecond: {0.9, 0.5, 0.5, 0.3},
	} {
		for morph, weight := range want {
			assert.InDelta(t, weight, sampled(m, at).Morph(0, morph), 0.001, "morph %d at %v", morph, at)
		}
	}
}

func TestAPointerThatCannotBePlayedCostsOnlyItself(t *testing.T) {
	for pointer, warning := range map[string]string{
		"/nodes/7/scale":     "there is no node 7",
		"/nodes/0/weights/0": "node 0 has no morph target 0",
		"/nodes/1/scale":     "needs VEC3",
	} {
		d := newDocument()
		d.point(pointer, "SCALAR", "LINEAR", []float32{0, 4}, []float32{0, 1})
		m := d.load(t)

		require.Len(t, m.Warnings, 1, pointer)
		assert.Contains(t, m.Warnings[0].Message, warning)
		assert.InDelta(t, 2, sampled(m, time.Second).Local(0).Translation.X(), 1e-5, pointer)
		assert.Equal(t, 4*time.Second, m.Clips[0].Duration(), pointer)
	}
}

func TestPointersToSingleNumbersAreCurves(t *testing.T) {
	d := newDocument()
	d.point("/materials/0/alphaCutoff", "SCALAR", "LINEAR", []float32{0, 4}, []float32{0, 1})
	d.point("/nodes/1/extras/on~1off", "SCALAR", "STEP", []float32{0, 1}, []float32{5, 7})
	d.point("/nodes/0/extras/glow", "SCALAR", "CUBICSPLINE", []float32{0, 2}, []float32{0, 0, 1, 0, 1, 0})
	d.point("/materials/0/emissiveFactor", "VEC3", "LINEAR", []float32{0}, []float32{1, 1, 1})
	loaded := d.load(t)
	require.Len(t, loaded.Warnings, 1)
	assert.Contains(t, loaded.Warnings[0].Message, "nor a curve of one number")

	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, loaded))
	written, err := clips.Decode(file.Bytes(), clips.Options{})
	require.NoError(t, err)

	for _, m := range []*clips.Model{loaded, written} {
		curves := map[string]*anim.Curve{}
		for _, c := range m.Clips[0].Curves() {
			curves[c.Name] = &c
		}
		require.Len(t, curves, 3)
		assert.InDelta(t, 0.25, curves["/materials/0/alphaCutoff"].At(time.Second), 1e-6)
		assert.EqualValues(t, 5, curves["on/off"].At(990*time.Millisecond))
		assert.EqualValues(t, 7, curves["on/off"].At(time.Second))
		assert.InDelta(t, 0.75, curves["glow"].At(time.Second), 1e-3) // Half the rise, and an eighth of the span times the tangent.
	}
}

func TestAFaultyBindCostsOnlyItself(t *testing.T) {
	played := newDocument()
	played.animate("translation", "LINEAR", []float32{0}, []float32{1, 0, 0})
	played.set("extensions.VRMC_vrm_animation.expressions.preset", `{"aa":{"node":0}}`)

	for extension, value := range map[string]string{
		"VRM.blendShapeMaster.blendShapeGroups": `[{"name":7},
			{"presetName":"a","binds":[{"mesh":0,"index":1},{"mesh":0,"index":9,"weight":100},{"mesh":0,"index":0,"weight":100}]}]`,
		"VRMC_vrm.expressions.preset": `{"blink":{"isBinary":7},
			"aa":{"morphTargetBinds":[{"node":0,"index":1},{"node":9,"index":1,"weight":1},{"node":0,"index":0,"weight":1}]}}`,
	} {
		d := newDocument()
		d.morphs()
		d.set("nodes[0].name", `"face"`)
		d.set("extensions."+extension, value)
		m := retargeted(t, played.load(t), d.load(t))

		assert.Len(t, m.Warnings, 3, extension)
		assert.Equal(t, []float32{1, 0}, []float32{sampled(m, 0).Morph(0, 0), sampled(m, 0).Morph(0, 1)}, extension)
	}
}
