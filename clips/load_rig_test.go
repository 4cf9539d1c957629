package clips_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// bobbing is a document whose node "root", which has its "tip" a metre above it, rises along
// a spline.
func bobbing() *document {
	d := newDocument()
	d.animate("translation", "CUBICSPLINE", []float32{0, 1}, []float32{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0})
	return d
}

func TestSceneryDoesNotCoarsenARig(t *testing.T) {
	const far = `"translation":[0,0,30]`
	add := func(nodes ...string) func(*document) {
		return func(d *document) {
			for _, node := range nodes {
				d.set("nodes[+]", "{"+node+"}")
			}
		}
	}
	moving := func(node int, edit func(*document)) func(*document) {
		return func(d *document) {
			edit(d)
			d.channel(node, "translation", "LINEAR", []float32{0, 1}, []float32{0, 0, 30, 0, 0, 40})
		}
	}
	skinned := func(edit func(*document)) func(*document) {
		return func(d *document) {
			edit(d)
			d.set("skins", `[{"joints":[0,1]}]`)
		}
	}

	for name, edit := range map[string]func(*document){
		"nothing":                 add(),
		"a camera":                add(far + `,"camera":0`),
		"a camera close by":       add(`"translation":[0,1.1,0],"camera":0`),
		"a light":                 add(far + `,"extensions":{"KHR_lights_punctual":{"light":0}}`),
		"a bare node":             add(far),
		"a prop":                  add(far + `,"mesh":0`),
		"all under one root":      add(`"children":[0,3]`, far),
		"a camera that moves":     moving(2, add(far+`,"camera":0`)),
		"a camera on a dolly":     moving(2, add(far+`,"children":[3]`, `"camera":0`)),
		"a prop beside a skin":    skinned(moving(2, add(far+`,"mesh":0`))),
		"the rig far from a mesh": skinned(add(far+`,"children":[0]`, `"mesh":0,"skin":0`)),
		"a camera that it carries": func(d *document) {
			add(far + `,"camera":0`)(d)
			d.set("nodes[1].children", "[2]")
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := bobbing()
			d.set("meshes", `[{"primitives":[]}]`)
			edit(d)
			m := d.load(t)
			assert.InDelta(t, 1, m.Skeleton.Size(), 1e-6)

			for i := range 1000 {
				u := float64(i) / 1000
				got := sample(m, u).Local(m.Skeleton.Joint(0)).Translation[1]
				require.InDelta(t, 2*u*u*(3-2*u), got, 0.0002, "at %v s", u)
			}
		})
	}
}

func TestARigIsMoreThanWhatItsClipsMove(t *testing.T) {
	const figure = `[{"name":"hand","translation":[0.5,0,0]}, {"name":"arm","translation":[0,2,0],"children":[0]},
		{"name":"foot","translation":[0,-1,0]}, {"name":"hips","translation":[0,1,0],"children":[1,2]}]`
	for name, edit := range map[string]func(*document){
		"one moving hand": func(*document) {},
		"no clips":        func(d *document) { d.set("animations", "null") },
		"a skinned hand":  func(d *document) { d.set("skins", `[{"joints":[0]}]`) },
	} {
		d := newDocument()
		d.set("nodes", figure)
		edit(d)
		assert.InDelta(t, math.Hypot(0.5, 3), d.load(t).Skeleton.Size(), 1e-6, name)
	}
}

// The file has nine cubes that move, a sign, and far off two bare nodes called Camera and Light.
func TestTheInterpolationSampleIsAsFineAsItsCubesNeed(t *testing.T) {
	const cubes = 9.626487 // The diagonal of their box.
	m := asset(t, "assets/khronos/interpolation_test.gltf")
	clip, err := m.Clip("CubicSpline Translation")
	require.NoError(t, err)
	cube := jointNamed(t, m, "Cube.008")

	// Its keys are ten frames apart, and have level tangents.
	heights := []float64{6.640117, 10, 6, 10, 6}
	pose := anim.NewPose(m.Skeleton)
	worst := 0.0
	for key := range len(heights) - 1 {
		for i := range 500 {
			u := float64(i) / 500
			pose.Sample(clip, exact.Duration((float64(key)+u)*10/24))
			want := heights[key] + (heights[key+1]-heights[key])*u*u*(3-2*u)
			worst = max(worst, math.Abs(want-float64(pose.Local(cube).Translation[1])))
		}
	}
	t.Logf("%.2f of the allowance", worst/(0.0002*cubes))
	assert.Less(t, worst, 0.0002*cubes)
}
