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
//   - a timeline and a trail of footprints for each foot, for any other stepping.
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
)

// Model returns the mannequin. It is built once and shared, so the caller must
// not change it.
func Model() *clips.Model { return shared() }

var shared = sync.OnceValue(build)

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
}

func repertoire() []entry {
	return slices.Concat([]entry{
		{"Idle", 15, idle()},
		{"IdleShift", 15, idleShift()},
		{"Walk", 120, walk.cycle()},
		{"Jog", 180, jog.cycle()},
		{"Talk", 30, talk()},
		{"TalkOpen", 30, talkOpen()},
		{"Listen", 30, listen()},
		{"Think", 15, think()},
		{"Beat", 60, beat()},
		{"PointLeft", 30, point(anim.Left)},
		{"PointRight", 30, point(anim.Right)},
		{"Wave", 30, wave()},
		{"SitDown", 60, sitDown()},
		{"Sit", 15, sit()},
		{"StandUp", 60, standUp()},
		{"Step", 120, step()},
		{"WalkBack", 120, walkBack.cycle()},
		{"StrafeLeft", 150, strafe(anim.Left)},
		{"StrafeRight", 150, strafe(anim.Right)},
		{"GestureYou", 30, gestureYou()},
		{"GestureMe", 30, gestureMe()},
		{"GestureCount", 60, gestureCount()},
		{"Nod", 60, agree()},
		{"HeadShake", 60, disagree()},
		{"Shrug", 30, shrug()},
		{"TalkIntro", 60, talkIntro()},
		{"TalkOutro", 60, talkOutro()},
		{"Stretch", 30, stretch()},
		{"LookAround", 30, lookAround()},
	}, starts(), stops(), changes(), turns())
}

func build() *clips.Model {
	m := &clips.Model{Skeleton: must(anim.NewSkeleton(nodes())), Skins: []anim.Skin{skin()}, Meshes: meshes()}
	m.Humanoid = clips.FindRoles(m.Skeleton)
	// The clips are independent, and nearly all of the time that BenchmarkBuild measures.
	entries := repertoire()
	m.Clips = make([]*anim.Clip, len(entries))
	var baking sync.WaitGroup
	for i, e := range entries {
		baking.Go(func() { m.Clips[i] = must(anim.Bake(m.Skeleton, e.animation())) })
	}
	baking.Wait()
	return m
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
	return anim.Animation{Name: e.name, Channels: channels}
}
