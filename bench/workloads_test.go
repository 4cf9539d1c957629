package bench_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

func quaternius(b *testing.B) *poise.Definition {
	def, err := poise.Load(testassets.Path(b, "examples/quaternius.character.yaml"))
	require.NoError(b, err)
	return def
}

// benchmark times a tick of all the characters.
func benchmark(b *testing.B, o bench.Options) {
	crowd, err := bench.New(o)
	require.NoError(b, err)
	defer crowd.Close()
	crowd.Run(60)
	b.ReportAllocs()
	b.ResetTimer()
	result := crowd.Run(b.N)
	b.ReportMetric(result.NsPerCharacterTick, "ns/character")
	b.ReportMetric(result.P99TickNs, "p99-ns/op")
}

func BenchmarkOne(b *testing.B) {
	benchmark(b, bench.Options{Workload: "one", Character: quaternius(b)})
}

func BenchmarkSeven(b *testing.B) {
	benchmark(b, bench.Options{Workload: "seven", Character: quaternius(b)})
}

func BenchmarkTick(b *testing.B) {
	benchmark(b, bench.Options{Workload: "tick", Character: quaternius(b)})
}

func BenchmarkDecide(b *testing.B) {
	benchmark(b, bench.Options{Workload: "decide", Character: quaternius(b)})
}

func BenchmarkDistant(b *testing.B) {
	def := quaternius(b)
	for _, workload := range []string{"tick", "distant"} {
		b.Run(workload, func(b *testing.B) {
			benchmark(b, bench.Options{Workload: workload, Character: def, Characters: 10_000, Threads: 2})
		})
	}
}

func BenchmarkCrowd(b *testing.B) {
	def := quaternius(b)
	for _, size := range [][2]int{{1000, 1}, {1000, 2}, {100_000, 1}} {
		b.Run(fmt.Sprintf("characters=%d/threads=%d", size[0], size[1]), func(b *testing.B) {
			benchmark(b, bench.Options{Workload: "tick", Character: def, Characters: size[0], Threads: size[1]})
		})
	}
}

func BenchmarkJoints(b *testing.B) {
	model := quaternius(b).Model()
	for _, copies := range []int{1, 2, 5, 10} {
		b.Run(fmt.Sprintf("joints=%d", copies*model.Skeleton.Len()), func(b *testing.B) {
			def, err := poise.Define(poise.Spec{Model: multiply(b, model, copies), Set: &layers.Set{
				Idle: []layers.Variant{{Clip: "Idle_Loop"}}, Locomotion: layers.Locomotion{Walk: "Walk_Loop", Jog: "Jog_Fwd_Loop"},
				Talk: []layers.Gesture{{Variant: layers.Variant{Clip: "Idle_Talking_Loop"}}}, Pointing: []layers.Pointing{{Clip: "Interact"}},
				Actions: map[string]layers.Action{"reload": {Clip: "Pistol_Reload", Mask: "upper"}},
			}})
			require.NoError(b, err)
			benchmark(b, bench.Options{Workload: "tick", Character: def})
		})
	}
}

// multiply hangs animated copies of a whole rig from its head, where the masks of
// the upper body take them in too.
func multiply(b *testing.B, m *clips.Model, copies int) *clips.Model {
	s, n := m.Skeleton, m.Skeleton.Len()
	var nodes []anim.Node
	for i := range copies * n {
		j := anim.Joint(i % n)
		node := anim.Node{Name: fmt.Sprint(s.Name(j), "/", i/n), Parent: i/n*n + int(s.Parent(j)), Rest: s.Rest(j)}
		if s.Parent(j) == anim.NoJoint && i >= n {
			node.Parent = int(m.Humanoid.Joint(anim.Head))
		}
		nodes = append(nodes, node)
	}
	big, err := anim.NewSkeleton(nodes)
	require.NoError(b, err)
	out := &clips.Model{Skeleton: big}
	for _, role := range anim.Roles() {
		if m.Humanoid.Has(role) {
			out.Humanoid.Set(role, big.Joint(int(m.Humanoid.Joint(role))))
		}
	}
	for _, name := range []string{"Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop", "Idle_Talking_Loop", "Interact", "Pistol_Reload"} {
		clip, err := m.Clip(name)
		require.NoError(b, err)
		a := clip.Animation()
		own := a.Channels
		a.Channels = nil
		for i := range copies {
			for _, c := range own {
				c.Joint = big.Joint(i*n + int(c.Joint))
				a.Channels = append(a.Channels, c)
			}
		}
		clip, err = anim.Bake(big, a)
		require.NoError(b, err)
		out.Clips = append(out.Clips, clip)
	}
	return out
}

// BenchmarkSnapshot sets saving and restoring beside a tick, of one busy character.
func BenchmarkSnapshot(b *testing.B) {
	c := quaternius(b).New(1)
	require.NoError(b, c.SetDialogue(layers.Speaking))
	_, err := c.MoveTo([]mgl32.Vec3{{0, 0, 9e5}}, layers.MoveOptions{Speed: 2})
	require.NoError(b, err)
	_, err = c.PointAt(mgl32.Vec3{3e5, 1, 9e5}, layers.PointOptions{})
	require.NoError(b, err)
	_, err = c.Play("reload", layers.PlayOptions{Hold: 24 * time.Hour})
	require.NoError(b, err)
	require.NoError(b, c.Tick(time.Second))
	statetest.BenchmarkSnapshot(b, c)
}
