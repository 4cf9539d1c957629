package clips_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
)

// referenceFiles have poses that three.js computed.
var referenceFiles = []string{
	testassets.Quaternius, testassets.Knight, testassets.Fox, "assets/quaternius/AnimationLibrary_meshopt.glb",
	"assets/khronos/Fox.glb", "assets/khronos/MorphStressTest.gltf", "assets/khronos/box_animated.gltf",
	"assets/khronos/cesium_man.gltf", "assets/khronos/interpolation_test.gltf", "assets/khronos/rigged_simple.gltf",
}

// nodePose is a node's model-space matrix and morph weights.
type nodePose struct {
	Node   int
	Matrix mgl32.Mat4
	Morphs []float32
}

// poseError is the worst errors so far, as fractions of the promised accuracy.
type poseError struct{ position, rotation, scale, morph float64 }

func (e *poseError) worst() float64 { return max(e.position, e.rotation, e.scale, e.morph) }

// allowance is the promised accuracy.
var allowance = poseError{position: 1, rotation: 1, scale: 1, morph: 1}

func (e *poseError) within(most poseError) bool {
	return e.position <= most.position && e.rotation <= most.rotation && e.scale <= most.scale && e.morph <= most.morph
}

func (e *poseError) add(t *testing.T, got *anim.Pose, want []nodePose) {
	t.Helper()
	s, matrices := got.Skeleton(), got.Matrices(nil)
	for _, w := range want {
		j := s.Joint(w.Node)
		column := func(k int) (a, b exact.Vec) {
			return exact.V(matrices[j].Col(k).Vec3()), exact.V(w.Matrix.Col(k).Vec3())
		}
		a, b := column(3)
		// A rig whose joints all coincide has no size, so it gets that of a centimetre.
		e.position = max(e.position, a.Sub(b).Len()/(0.0002*max(s.Size(), 0.01)))
		for k := range 3 {
			a, b := column(k)
			e.scale = max(e.scale, math.Abs(a.Len()-b.Len())/(0.002*max(b.Len(), 0.01)))
			if b.Len() > 1e-6 {
				e.rotation = max(e.rotation, a.Angle(b)/0.002)
			}
		}
		if len(s.Morphs(j)) != len(w.Morphs) {
			require.Len(t, s.Morphs(j), len(w.Morphs), "morphs of node %d", w.Node)
		}
		for m, weight := range w.Morphs {
			e.morph = max(e.morph, math.Abs(float64(got.Morph(j, m)-weight))/0.001)
		}
	}
}

// compareWithThreeJS samples a model's clips at the poses of a file's reference. After each it
// requires the errors to be within some times the allowance.
func compareWithThreeJS(t *testing.T, name string, m *clips.Model, most poseError) (e poseError, count int) {
	file, err := os.Open(testassets.Path(t, "reference/"+stem(name)+".jsonl.gz"))
	require.NoError(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)

	pose := anim.NewPose(m.Skeleton)
	seen := map[int]bool{}
	for lines := json.NewDecoder(text); lines.More(); count++ {
		var want struct {
			Clip   int
			Name   string
			Time   float64
			Joints []nodePose
		}
		require.NoError(t, lines.Decode(&want))
		require.Len(t, want.Joints, m.Skeleton.Len())
		require.Equal(t, want.Name, m.Clips[want.Clip].Name())
		seen[want.Clip] = true
		pose.Sample(m.Clips[want.Clip], exact.Duration(want.Time))
		e.add(t, pose, want.Joints)
		require.True(t, e.within(most), "clip %d %q at %v s: %+v", want.Clip, want.Name, want.Time, e)
	}
	assert.Len(t, seen, len(m.Clips))
	return e, count
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func TestPosesMatchThreeJS(t *testing.T) {
	for _, name := range referenceFiles {
		t.Run(stem(name), func(t *testing.T) {
			m := asset(t, name)
			assert.Empty(t, m.Warnings)
			e, count := compareWithThreeJS(t, name, m, allowance)
			t.Logf("%d poses; worst share of the allowance: %+.3v", count, e)
		})
	}
}

func TestCompressedPosesMatchTheReference(t *testing.T) {
	plain := asset(t, testassets.Quaternius)
	allowed := 0.2 * plain.Skeleton.Size() // In millimetres.
	for _, c := range []struct {
		millimetres float64
		most        poseError
		mostBytes   int
	}{
		{millimetres: 0.05, most: allowance, mostBytes: 700_000},
		// ozz-animation's files take this many bytes, and its joints are up to 1.8 mm off.
		{millimetres: 1.7, most: poseError{position: 1.8 / allowed, rotation: math.Inf(1), scale: 1, morph: 1}, mostBytes: 341_220},
	} {
		t.Run(fmt.Sprint(c.millimetres), func(t *testing.T) {
			t.Parallel()
			m := *plain
			m.Clips = nil
			for _, clip := range plain.Clips {
				small, err := anim.Compress(m.Skeleton, clip, anim.Compression{Error: c.millimetres})
				require.NoError(t, err)
				m.Clips = append(m.Clips, small)
			}

			e, _ := compareWithThreeJS(t, testassets.Quaternius, &m, c.most)
			t.Logf("%d bytes; joints are off by %.2f mm and %.4f rad", clipBytes(&m), e.position*allowed, e.rotation*0.002)
			assert.LessOrEqual(t, clipBytes(&m), c.mostBytes)
		})
	}
}
