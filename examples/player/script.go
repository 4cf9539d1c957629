package main

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// beat is a stretch of the script, which stands in for someone who holds the pad.
type beat struct {
	name    string
	pad     pad     // Its presses last for the first tick.
	seconds float64 // How long it lasts, unless it reaches its goal first.

	goal *mgl32.Vec3 // If there is one, the stick is pushed towards it,
	tilt float32     // this far.

	blow string // The joint that an unseen foe strikes.
	mash bool   // Whether attack is pressed four times a second, until the dummy has been hit three times.
}

func at(x, z float32) *mgl32.Vec3 { return &mgl32.Vec3{x, 0, z} }

// The stick is in the world's axes. A real game turns it by the camera's yaw.
var (
	north = mgl32.Vec3{0, 0, 1}
	south = mgl32.Vec3{0, 0, -1}
	west  = mgl32.Vec3{1, 0, 0}
	east  = mgl32.Vec3{-1, 0, 0}
)

var (
	playerStart   = mgl32.Vec3{0, 0, -30}
	followerStart = mgl32.Vec3{1.2, 0, -31.5}
	dummyStart    = mgl32.Vec3{9, 0, 10}
)

var script = []beat{
	{name: "stand", seconds: 0.5},
	{name: "walk", pad: pad{stick: north.Mul(0.5)}, seconds: 2.5},
	{name: "jog", goal: at(0, -20), tilt: 1, seconds: 9},
	{name: "leap", pad: pad{jump: true, stick: north}, seconds: 1.2},
	{name: "sprint", pad: pad{sprint: true}, goal: at(0, -2), tilt: 1, seconds: 9},
	{name: "stop", seconds: 1.2},
	{name: "jump", pad: pad{jump: true}, seconds: 1.6},
	{name: "crouch", pad: pad{crouch: true}, seconds: 0.8},
	{name: "sneak", pad: pad{crouch: true, stick: north}, seconds: 2.5},
	{name: "upstairs", goal: at(0, 8.8), tilt: 0.5, seconds: 12},
	{name: "downstairs", goal: at(0.5, 5), tilt: 0.5, seconds: 6},
	{name: "up again", goal: at(0, 9), tilt: 0.5, seconds: 6},
	{name: "ledge", goal: at(4, 10), tilt: 1, seconds: 4},
	{name: "approach", goal: at(7.4, 10), tilt: 0.5, seconds: 6},
	{name: "square up", seconds: 0.6},
	{name: "combo", mash: true, seconds: 4},
	{name: "dodge", pad: pad{dodge: true, stick: south.Add(east.Mul(0.5)).Normalize()}, seconds: 0.2},
	{name: "recover", seconds: 1.6},
	{name: "aim", pad: pad{aim: true}, seconds: 1},
	{name: "strafe", pad: pad{aim: true, stick: west}, seconds: 2},
	{name: "strafe back", pad: pad{aim: true, stick: east}, seconds: 2},
	{name: "lower", seconds: 0.8},
	{name: "hit", blow: "head", seconds: 0.8},
	{name: "hit walking", blow: "chest", pad: pad{stick: south.Mul(0.5)}, seconds: 1.2},
	{name: "die", blow: "chest", pad: pad{stick: south}, seconds: 3.5},
}

// input returns the pad at a time into the beat, or false once the beat is over.
func (b *beat) input(elapsed, dt time.Duration, here mgl32.Vec3, foe *dummy) (pad, bool) {
	in := b.pad
	if elapsed > 0 {
		in.jump = false
		in.dodge = false
	}
	in.attack = b.mash && foe.hits < 3 && elapsed%(250*time.Millisecond) < dt

	if b.goal != nil {
		if flat(b.goal.Sub(here)).Len() < 0.3 {
			return pad{}, false
		}
		in.stick = toward(here, *b.goal).Mul(b.tilt)
	}
	return in, elapsed.Seconds() < b.seconds
}
