// Package mannequin builds the default character: a 1.75 m artist's mannequin
// and its clips, computed from the numbers in this package and the same to the
// bit on every platform. Call [Model].
//
// A clip is a function from time to a body, which is a pose told in a person's
// terms (lean, elbow bend, where each foot is). To add one, list it in
// repertoire and describe it with:
//
//   - a timeline of key poses, for a gesture;
//   - a gait, for a cycle in any direction;
//   - a passage, for a start, a stop, a change of gait or a turn;
//   - a timeline and a trail of footprints for each foot, for any other stepping;
//   - a timeline with treads and holds, for one of a game's moves, which are listed in moves.
//
// Lengths are metres, times seconds and angles degrees.
package mannequin

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/builtin/lazy"
)

// Model returns the mannequin. It is built once and shared, so the caller must
// not change it.
func Model() *clips.Model { return shared.Get(build) }

var shared lazy.Value[*clips.Model]

// motion is a clip before it is sampled.
type motion struct {
	length float64
	at     func(t float64) body
}

// entry names a motion and says how many keys a second it needs. Joints are
// interpolated between keys, so the faster the legs move over a planted foot,
// the more keys it takes to keep that foot still.
type entry struct {
	name string
	rate float64
	motion
	markers []anim.Marker
}

func repertoire() []entry {
	return slices.Concat([]entry{
		{name: "Idle", rate: 15, motion: idle()},
		{name: "IdleShift", rate: 15, motion: idleShift()},
		{name: "Walk", rate: 120, motion: walk.cycle()},
		{name: "Jog", rate: 180, motion: jog.cycle()},
		{name: "Talk", rate: 30, motion: talk()},
		{name: "TalkOpen", rate: 30, motion: talkOpen()},
		{name: "Listen", rate: 30, motion: listen()},
		{name: "Think", rate: 15, motion: think()},
		{name: "Beat", rate: 60, motion: beat()},
		{name: "PointLeft", rate: 30, motion: point(anim.Left)},
		{name: "PointRight", rate: 30, motion: point(anim.Right)},
		{name: "Wave", rate: 30, motion: wave()},
		{name: "SitDown", rate: 60, motion: sitDown()},
		{name: "Sit", rate: 15, motion: sit()},
		{name: "StandUp", rate: 60, motion: standUp()},
		{name: "Step", rate: 120, motion: step()},
		{name: "WalkBack", rate: 120, motion: walkBack.cycle()},
		{name: "StrafeLeft", rate: 150, motion: strafe(anim.Left)},
		{name: "StrafeRight", rate: 150, motion: strafe(anim.Right)},
		{name: "GestureYou", rate: 30, motion: gestureYou()},
		{name: "GestureMe", rate: 30, motion: gestureMe()},
		{name: "GestureCount", rate: 60, motion: gestureCount()},
		{name: "Nod", rate: 60, motion: agree()},
		{name: "HeadShake", rate: 60, motion: disagree()},
		{name: "Shrug", rate: 30, motion: shrug()},
		{name: "TalkIntro", rate: 60, motion: talkIntro()},
		{name: "TalkOutro", rate: 60, motion: talkOutro()},
		{name: "Stretch", rate: 30, motion: stretch()},
		{name: "LookAround", rate: 30, motion: lookAround()},
	}, starts(), stops(), changes(), turns())
}

func build() *clips.Model {
	m := &clips.Model{Skeleton: must(anim.NewSkeleton(nodes())), Skins: []anim.Skin{skin()}, Meshes: meshes()}
	m.Humanoid = clips.FindRoles(m.Skeleton)
	m.Clips = Clips(m.Skeleton)
	return m
}

// Clips bakes the mannequin's clips for a skeleton whose first nodes are its [Bones].
func Clips(s *anim.Skeleton) []*anim.Clip { return bake(s, repertoire()) }

// GuideClips is [Clips] followed by a game's moves, whose hands are placed for arms
// that are moved by [Narrowing].
func GuideClips(s *anim.Skeleton) []*anim.Clip { return bake(s, slices.Concat(repertoire(), moves())) }

func bake(s *anim.Skeleton, entries []entry) []*anim.Clip {
	// The clips are independent, and nearly all of the time that BenchmarkBuild measures.
	all := make([]*anim.Clip, len(entries))
	var baking sync.WaitGroup
	for i, e := range entries {
		baking.Go(func() {
			a := e.animation()
			for k := range a.Channels {
				a.Channels[k].Joint = s.Joint(int(a.Channels[k].Joint))
			}
			all[i] = must(anim.Bake(s, a))
		})
	}
	baking.Wait()
	return all
}

// must panics on an error, which only a mistake in this package can cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic("mannequin: " + err.Error())
	}
	return v
}

// animation samples the motion into keys for every joint.
func (e entry) animation() anim.Animation {
	spans := math.Round(e.length * e.rate)
	times := make([]time.Duration, int(spans)+1)
	channel := func(j anim.Joint, p anim.Property) anim.Channel {
		return anim.Channel{Joint: j, Property: p, Times: times, Values: make([]float32, 0, 4*len(times))}
	}

	// The two translations come first, and then each joint's rotation.
	channels := []anim.Channel{channel(root, anim.Translation), channel(hips, anim.Translation)}
	for j := range jointCount {
		channels = append(channels, channel(j, anim.Rotation))
	}

	for i := range times {
		t := exact.Mul(e.length, float64(i)/spans)
		times[i] = exact.Authored(t)
		b := e.at(t)
		p := b.solve()

		for k, v := range [...]exact.Vec{b.travel, p.hips} {
			channels[k].Values = append(channels[k].Values, float32(v.X), float32(v.Y), float32(v.Z))
		}
		for j, q := range p.local {
			c := &channels[2+j]
			c.Values = append(c.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
	}
	return anim.Animation{Name: e.name, Channels: channels, Markers: e.markers}
}
