package clips_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testtakes"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/mannequin"
)

// offStage is far from the origin, turned, and above the floor.
var offStage = exact.Place{Position: exact.Vec{X: 3, Y: 0.3, Z: -2}, Yaw: 2.2}

func filmed(t *testing.T, take testtakes.Take) *clips.Model {
	t.Helper()
	m, err := clips.Decode(take.BVH(), clips.Options{})
	require.NoError(t, err)
	m.Clips[0] = m.Clips[0].WithName("take")
	return m
}

func measured(t *testing.T, m *clips.Model, c *anim.Clip) clips.Measurements {
	t.Helper()
	found, err := clips.NewLibrary(m).Measure(c)
	require.NoError(t, err)
	return found
}

// footfalls spells the order of the contacts, as in "lrl", and gives the longest time with none.
func footfalls(found clips.Measurements, length time.Duration) (order string, longestGap time.Duration) {
	type footfall struct {
		clips.Contact
		foot string
	}
	var all []footfall
	for side, contacts := range found.Contacts {
		for _, contact := range contacts {
			all = append(all, footfall{Contact: contact, foot: "lr"[side : side+1]})
		}
	}
	slices.SortFunc(all, func(a, b footfall) int { return cmp.Compare(a.From+a.To, b.From+b.To) })

	var covered time.Duration
	for _, f := range all {
		order += f.foot
		longestGap = max(longestGap, f.From-covered)
		covered = max(covered, f.To)
	}
	return order, max(longestGap, length-covered)
}

func TestATakeIsRecentredAndKeepsItsHipsOverTheRoot(t *testing.T) {
	for name, take := range map[string]testtakes.Take{
		"straight": {Clip: "Walk", Speed: 1.3},
		"curving":  {Clip: "Walk", Speed: 1.3, TurnRate: 0.5},
		"running":  {Clip: "Jog", Speed: 2.8, TurnRate: -0.4},
	} {
		take.Seconds = 4
		take.Start = offStage
		take.Jitter = 0.002
		own := filmed(t, take)
		onto := *mannequin.Model()
		onto.Clips = testtools.Must(clips.Retarget(own, &onto))

		for rig, m := range map[string]*clips.Model{"own": own, "retargeted": &onto} {
			t.Run(name+" "+rig, func(t *testing.T) {
				found := measured(t, m, m.Clips[0])
				assert.InDelta(t, 4*take.TurnRate, found.RootMotion.Yaw, 0.25)
				assert.InEpsilon(t, take.Speed, found.Velocity[2], 0.05)
				order, gap := footfalls(found, 4*time.Second)
				assert.Regexp(t, `^r?(lr){3,}l?$`, order)
				assert.Less(t, gap, 250*time.Millisecond)

				played := testtools.Must(clips.NewLibrary(m).Prepare("take", clips.PrepareOptions{}))
				pose := anim.NewPose(m.Skeleton)
				lowest := float32(math.Inf(1))
				for at := time.Duration(0); at <= 4*time.Second; at += 50 * time.Millisecond {
					pose.Sample(played.Clip, at)
					hips := m.Humanoid.Joint(anim.Hips)
					assert.Less(t, exact.V(pose.Position(hips)).Level().Len(), 0.1, at)
					assert.InDelta(t, 0, exact.Q(pose.Orientation(hips)).Yaw(), 0.35, at)
					lowest = min(lowest, pose.Position(m.Humanoid.Joint(anim.LeftToes))[1])
				}
				assert.InDelta(t, anim.NewPose(m.Skeleton).Position(m.Humanoid.Joint(anim.LeftToes))[1], lowest, 0.01)
			})
		}
	}
}

func TestEveryCapturedWalkAndRunIsMeasured(t *testing.T) {
	for number := 11; number <= 58; number++ {
		m := asset(t, fmt.Sprintf("assets/cmu/16_%02d.bvh", number))
		c := m.Clips[0]
		found := measured(t, m, c)

		order, gap := footfalls(found, c.Duration())
		if number == 43 {
			assert.Equal(t, "rllrlr", order, "the runner hops on the left foot to make the turn")
		} else {
			assert.Regexp(t, `^r?(lr)+l?$`, order, c.Name())
		}
		assert.Less(t, gap, 250*time.Millisecond, c.Name())

		hips := m.Humanoid.Joint(anim.Hips)
		way := 0.0
		const steps = 30
		for i := range steps {
			at := func(i int) exact.Vec { return exact.V(posedAt(m, c.Duration()*time.Duration(i)/steps).Position(hips)) }
			way += at(i + 1).Sub(at(i)).Level().Len()
		}
		assert.InEpsilon(t, way/c.Duration().Seconds(), found.Velocity.Len(), 0.05, c.Name())
	}
}

func TestACutPlaysItsSpan(t *testing.T) {
	m := mannequin.Model()
	wave := testtools.Must(testtools.Must(m.Clip("Wave")).WithMarkers(
		anim.Marker{Name: "before", Time: 100 * time.Millisecond},
		anim.Marker{Name: "within", Time: 600 * time.Millisecond, Duration: time.Second},
	))
	options := clips.CutOptions{From: 400 * time.Millisecond, To: 1200 * time.Millisecond, Speed: 2, Reverse: true}
	cut := testtools.Must(clips.Cut(m, wave, "cut", options))
	assert.Equal(t, "cut", cut.Name())
	assert.Equal(t, 400*time.Millisecond, cut.Duration())
	assert.Equal(t, []anim.Marker{{Name: "within", ID: "within", Duration: 300 * time.Millisecond}}, cut.Markers())

	got := anim.NewPose(m.Skeleton)
	want := anim.NewPose(m.Skeleton)
	for at := time.Duration(0); at <= cut.Duration(); at += 25 * time.Millisecond {
		got.Sample(cut, at)
		want.Sample(wave, options.To-2*at)
		for j := range anim.Joint(m.Skeleton.Len()) {
			require.InDeltaSlice(t, xyz(want.Position(j)), xyz(got.Position(j)), 1e-3, at)
		}
	}
}

// seam returns the furthest that a joint is from its start at a prepared clip's end.
func seam(m *clips.Model, c *anim.Clip) (widest float32) {
	library := clips.NewLibrary(m)
	if err := library.AddClip(c); err != nil {
		panic(err)
	}
	played := testtools.Must(library.Prepare(c.Name(), clips.PrepareOptions{})).Clip
	first := anim.NewPose(m.Skeleton)
	first.Sample(played, 0)
	last := anim.NewPose(m.Skeleton)
	last.Sample(played, played.Duration())
	for j := range anim.Joint(m.Skeleton.Len()) {
		widest = max(widest, first.Position(j).Sub(last.Position(j)).Len())
	}
	return widest
}

func TestALoopedCutEndsAsItBegins(t *testing.T) {
	m := filmed(t, testtakes.Take{Clip: "Walk", Seconds: 3.7, Speed: 1.3, Start: offStage, Jitter: 0.002})
	stride := testtools.Must(mannequin.Model().Clip("Walk")).Duration()
	cut := func(o clips.CutOptions) *anim.Clip { return testtools.Must(clips.Cut(m, m.Clips[0], "cut", o)) }

	rough := clips.CutOptions{From: time.Second, To: time.Second + stride - 80*time.Millisecond}
	assert.Greater(t, seam(m, cut(rough)), float32(0.05))
	rough.Loop = true
	assert.Less(t, seam(m, cut(rough)), float32(0.001))

	best := cut(clips.CutOptions{Loop: true})
	assert.InDelta(t, stride.Seconds(), best.Duration().Seconds(), 0.02)
	assert.Less(t, seam(m, best), float32(0.001))
	found := measured(t, m, best)
	assert.InDeltaSlice(t, []float32{0, 0, 1.3}, xyz(found.Velocity), 0.03)
	assert.Len(t, found.Contacts[anim.Left], 1)
	assert.Len(t, found.Contacts[anim.Right], 1)

	backwards := measured(t, m, cut(clips.CutOptions{Loop: true, Reverse: true, Speed: 0.5}))
	assert.InDeltaSlice(t, []float32{0, 0, -0.65}, xyz(backwards.Velocity), 0.03)
}

func TestAStillCutOfAWalkStandsEvenlyOnTheGround(t *testing.T) {
	m := mannequin.Model()
	still := testtools.Must(clips.Cut(m, testtools.Must(m.Clip("Walk")), "still", clips.CutOptions{Still: true}))
	assert.Zero(t, still.Duration())

	pose := anim.NewPose(m.Skeleton)
	rest := pose.Position(m.Humanoid.Joint(anim.LeftToes))
	pose.Sample(still, 0)
	left := pose.Position(m.Humanoid.Joint(anim.LeftToes))
	right := pose.Position(m.Humanoid.Joint(anim.RightToes))
	assert.InDeltaSlice(t, xyz(mgl32.Vec3{-left[0], rest[1], left[2]}), xyz(right), 0.005)
}

func TestACutOutOfRangeIsRefused(t *testing.T) {
	m := mannequin.Model()
	walk := testtools.Must(m.Clip("Walk"))
	for want, o := range map[string]clips.CutOptions{
		`0 to 9 s is not a span of clip "Walk"`: {To: 9 * time.Second},
		"1 to 0.5 s is not a span":              {From: time.Second, To: time.Second / 2},
		"-1 to 1 s is not a span":               {From: -time.Second, To: time.Second},
		"the speed, NaN, is out of range":       {Speed: math.NaN()},
	} {
		_, err := clips.Cut(m, walk, "cut", o)
		assert.ErrorContains(t, err, want)
	}
	_, err := clips.Cut(m, nil, "cut", clips.CutOptions{})
	assert.Error(t, err)
}
