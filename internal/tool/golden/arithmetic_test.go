package golden

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// pinned is the bits of each version of the arithmetic. Once a version has been
// released, its line must never change.
var pinned = map[int]string{
	1: "scalars e58da15f clips 719e0802 blends 2a2a1cc0 ik 2aed6d10",
}

func TestArithmeticVersion(t *testing.T) {
	got := arithmeticBits(t)
	if want, known := pinned[exact.Version]; !known {
		t.Errorf("version %d of the arithmetic is not pinned; add this line to pinned:\n\t%d: %q,", exact.Version, exact.Version, got)
	} else if got != want {
		t.Errorf("the arithmetic gives other bits, so users' exact golden files will fail:\n\t got %s\n\twant %s\n"+
			"If that is meant, raise Version in internal/exact/version.go to %d, and add this line to pinned:\n\t%d: %q,",
			got, want, exact.Version+1, exact.Version+1, got)
	}
}

// arithmeticBits works each part on a random rig, using nothing of the layers.
func arithmeticBits(t *testing.T) string {
	random := exact.NewRand(1, "arithmetic")
	number := func() float64 { return exact.Lerp(-1, 1, random.Float()) }
	vec := func() mgl32.Vec3 { return exact.Vec{X: number(), Y: number(), Z: number()}.Vec3() }
	text, sum := "", sha256.New()
	add := func(v any) { require.NoError(t, binary.Write(sum, binary.LittleEndian, v)) }
	done := func(part string) { text += fmt.Sprintf(" %s %.4x", part, sum.Sum(nil)); sum.Reset() }

	for range 500 {
		x, y := number(), number()
		add([]float64{exact.Sin(9 * x), exact.Cos(9 * x), exact.Acos(x), exact.Atan2(y, x), exact.Exp(9 * x), exact.Wrap(9 * x), exact.Smootherstep(x)})
		add(exact.Between(exact.V(vec()), exact.V(vec())).Slerp(exact.AxisAngle(exact.Up, 3*y), x))
	}
	done("scalars")

	const joints = 11
	nodes := make([]anim.Node, joints)
	for j := range nodes {
		nodes[j] = anim.Node{Parent: j - 1, Rest: anim.Identity(), Morphs: make([]anim.Morph, 1)}
		nodes[j].Rest.Translation = vec()
	}
	s, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)
	rig, pose := anim.NewRig(s), anim.NewPose(s)
	addPose := func() {
		add(pose.Matrices(nil))
		add(pose.Morph(joints-1, 0))
	}
	for _, interpolation := range []anim.Interpolation{anim.Linear, anim.Step, anim.CubicSpline} {
		var a anim.Animation
		for i := range 4 * joints {
			c := anim.Channel{Joint: anim.Joint(i / 4), Property: anim.Property(i % 4), Interpolation: interpolation}
			c.Times = []time.Duration{0, time.Duration(300+100*(i%3)) * time.Millisecond, time.Second}
			for range len(c.Times) * []int{3, 4, 3, 1}[i%4] * []int{1, 1, 3}[interpolation] {
				c.Values = append(c.Values, float32(1+exact.Mul(0.2, number())))
			}
			a.Channels = append(a.Channels, c)
		}
		clip, err := anim.Bake(s, a)
		require.NoError(t, err)
		rig.AddClip(clip)
		for at := time.Duration(0); at < time.Second; at += 37 * time.Millisecond {
			pose.Sample(clip, at)
			addPose()
		}
	}
	done("clips")

	additive, err := rig.Clip(0).Difference(pose)
	require.NoError(t, err)
	rig.AddClip(additive)
	rig.AddMask(anim.NewMask(s, func(anim.Joint) float32 { return float32(random.Float()) }))
	for range 20 {
		var plan anim.Plan
		for i := range 6 {
			plan.Entries = append(plan.Entries, anim.Entry{
				Time: exact.Duration(random.Float()), Source: anim.Source(i % 4), Mask: anim.MaskID(i % 2), Weight: float32(random.Float()), Rank: anim.Rank(i / 2),
			})
		}
		pose.Evaluate(rig, &plan)
		addPose()
	}
	done("blends")

	pose.Reset()
	for i := range 40 {
		pose.Solve(&anim.Goal{Kind: anim.GoalKind(i % 4), Joint: 2, Middle: 4, Tip: 7, Target: vec(), Axis: vec(), Angle: 0.3, Weight: float32(random.Float())})
		addPose()
	}
	done("ik")
	return text[1:]
}
