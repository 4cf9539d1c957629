package controller_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/tool/mannequin"
)

// resampled returns one of the mannequin's loops, started at a later phase, with its
// root moving forwards at a speed, and with markers at phases of the original.
func resampled(from, name string, start float64, speed float32, markers map[string]float64) *anim.Clip {
	const frames = 32
	s := mannequin.Model().Skeleton
	original := must(mannequin.Model().Clip(from))
	timeOf := func(phase float64) time.Duration { return time.Duration(phase * float64(original.Duration())) }

	turns := make([][]anim.Key[mgl32.Quat], s.Len())
	moves := make([][]anim.Key[mgl32.Vec3], s.Len())
	pose := anim.NewPose(s)
	for i := range frames + 1 {
		at := timeOf(float64(i) / frames)
		pose.Sample(original, timeOf(math.Mod(start+float64(i)/frames, 1)))
		for j := range anim.Joint(s.Len()) {
			local := pose.Local(j)
			if j == 0 {
				local.Translation[2] = speed * float32(at.Seconds())
			}
			turns[j] = append(turns[j], anim.Key[mgl32.Quat]{Time: at, Value: local.Rotation})
			moves[j] = append(moves[j], anim.Key[mgl32.Vec3]{Time: at, Value: local.Translation})
		}
	}

	a := anim.Animation{Name: name}
	for j := range anim.Joint(s.Len()) {
		a.Channels = append(a.Channels, anim.RotationKeys(j, turns[j]), anim.TranslationKeys(j, moves[j]))
	}
	for marker, phase := range markers {
		a.Markers = append(a.Markers, anim.Marker{Name: marker, Time: timeOf(math.Mod(phase-start+1, 1))})
	}
	return must(anim.Bake(s, a))
}

// blendOf starts a blend of two clips, half and half.
func blendOf(t *testing.T, a, b *anim.Clip, repeat int) rigged {
	t.Helper()
	m := *mannequin.Model()
	m.Clips = []*anim.Clip{a.WithName("a"), b.WithName("b")}
	text := fmt.Sprintf(`
parameters: {x: 0.5}
blends: {both: {parameters: x, children: [{clip: a, at: 0}, {clip: b, at: 1}]}}
initial: s
states: {s: {timeline: [{type: play, blend: both, options: {repeat: %d}}]}}`, repeat)
	return rig(t, clips.NewLibrary(&m), text, controller.Options{})
}

// phaseOfSecond returns where a blend starts in its second clip.
func (r rigged) phaseOfSecond(clip *anim.Clip) float64 {
	return float64(r.Samples(nil, 0)[1].Time) / float64(clip.Duration())
}

var feet = map[string]float64{"L": 0.1, "R": 0.6}

func TestBlendsLineUpTheirLoops(t *testing.T) {
	own := func(name string) *anim.Clip { return must(mannequin.Model().Clip(name)) }
	loop := func(name string, start float64, markers map[string]float64) *anim.Clip {
		return resampled(name, name, start, 0, markers)
	}
	for name, c := range map[string]struct {
		a, b   *anim.Clip
		repeat int
		want   float64
	}{
		"by markers":            {a: loop("Walk", 0, feet), b: loop("Walk", 0.5, feet), want: 0.5},
		"by contacts":           {a: own("Walk"), b: loop("Walk", 0.25, nil), want: 0.75},
		"markers on one":        {a: loop("Walk", 0, feet), b: loop("Walk", 0.5, nil), want: 0.5},
		"one name says nothing": {a: loop("Walk", 0, map[string]float64{"x": 0}), b: loop("Walk", 0.5, map[string]float64{"x": 0.5}), want: 0.5},
		"walks that end":        {a: own("Walk"), b: loop("Walk", 0.5, nil), repeat: 3, want: 0.5},
		"other loops":           {a: loop("Talk", 0, feet), b: loop("Talk", 0.25, feet), want: 0.75},

		"other loops that end": {a: loop("Talk", 0, feet), b: loop("Talk", 0.25, feet), repeat: 1},
		"nearly in step":       {a: loop("Walk", 0, feet), b: loop("Walk", 0.1, feet)},
		"a walk and a jog":     {a: own("Walk"), b: own("Jog")},
		"a walk and a strafe":  {a: own("Walk"), b: own("StrafeLeft")},
		"an idle and a walk":   {a: own("Idle"), b: loop("Walk", 0.5, feet)},
	} {
		got := blendOf(t, c.a, c.b, c.repeat).phaseOfSecond(c.b)
		if c.want == 0 {
			assert.Zero(t, got, name)
		} else {
			assert.InDelta(t, c.want, got, 0.02, name)
		}
	}
}

func TestOppositeWalksBlendIntoTheWalk(t *testing.T) {
	const speed = 1.3
	walk := resampled("Walk", "a", 0, speed, feet)
	r := blendOf(t, walk, resampled("Walk", "b", 0.5, speed, feet), 0)
	length := walk.Duration().Seconds()

	// The lead changes back and forth, and the first clip's clock never notices.
	travel := 0.0
	for tick := 1; tick <= 180; tick++ {
		r.ok(r.Set("x", 0.5+0.3*math.Sin(float64(tick)/11))).ok(r.Tick(time.Second / 60))
		travel += float64(r.Motion().Travel.Z())

		samples := r.Samples(nil, 0)
		assert.InDelta(t, 0, math.Remainder((samples[0].Time-r.Now()).Seconds(), length), 1e-4, "tick %d", tick)
		assert.InDelta(t, length/2, (samples[0].Time - samples[1].Time).Abs().Seconds(), 1e-4, "tick %d", tick)
	}
	assert.InDelta(t, speed*3, travel, 0.001)

	var heard string
	for _, n := range r.heard {
		if n.Kind.String() == "marker" {
			heard += n.Name
		}
	}
	assert.Equal(t, "LRLRLR", heard)
}
