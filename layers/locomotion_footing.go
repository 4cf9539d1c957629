package layers

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// mostLegs is how many legs a character's state has room for. A definition has
// that many or fewer, and a humanoid's are in the order of [anim.Side].
const mostLegs = measure.MostLegs

// footing is locomotion's fourth step: where the feet really go.
//
// In come the [footwork], the root and the ground, at the end of each tick. Out come
// footsteps, and goals for leg IK that keep planted feet still in the world and on
// the ground, with the hips low enough to reach. It does the same for each leg of
// the definition, however the footwork's clips were chosen.
//
// That much is plain footing. It is careful with the keys of [FeetConfig], and for a creature:
// it then waits until the plan has all its clips, and follows each toe closely.
type footing struct {
	root    exact.Place   // As of the last tick.
	at      time.Duration // When that ended.
	dt      float64       // Its length in seconds.
	engaged float64       // The weight of leg IK, before easing.
	hipYaw  float64       // The footwork's, as of the last tick.
	placed  bool          // Whether there has been a tick since the start or the last warp.
	arrived bool          // Whether the last tick was the first since, and took the ground as it was.
	riding  bool          // Whether it is on a platform.
	careful bool          // Whether the last tick kept care up to date.
	flight  float64       // The footwork's, as of the last tick.
	room    [mostLegs]foot

	// A plain tick reads none of the rest.
	heard    footfall // The last that was sent, if its time is not zero.
	care     care
	platform platform
}

// foot is the state of one leg's foot. Its vectors are in model space.
type foot struct {
	toe      exact.Vec // Where the clips had it at the last tick.
	offset   exact.Vec // From there to where it is pinned.
	twist    float64   // The yaw that keeps it facing as it landed.
	stepping float64   // From 1 to 0 through a settling step.
	down     bool
	ground   groundUnder
}

// footfall is a foot landing.
type footfall struct {
	at  time.Duration
	leg int
}

// longestFollowed is the longest tick, in seconds, through which the feet can be followed.
const longestFollowed = 0.25

// pinsFeet reports whether leg IK keeps planted feet still.
func (b *body) pinsFeet() bool { return b.def.legs != nil && b.config.Locomotion.FootIK }

// feet returns a foot for each of the definition's legs.
func (f *footing) feet(b *body) []foot { return f.room[:len(b.def.legs)] }

// carry moves the feet with a root that has been put somewhere else.
func (f *footing) carry(root exact.Place) {
	for i := range f.room {
		f.room[i].ground = groundUnder{}
	}
	f.root = root
	f.placed = false
	f.heard = footfall{}
}

// place follows the feet to the end of a tick, when the root is final but for its
// height. stirred says whether the clips may have moved them.
func (f *footing) place(b *body, fw *footwork, in *intent, stirred bool) {
	f.dt = exact.Seconds(b.now - f.at)
	f.at = b.now
	f.arrived = !f.placed
	f.placed = true
	f.flight = fw.flight
	if fw.flight > 0 {
		f.heard = footfall{}
	}

	if b.ground != nil && !b.hosted && !fw.aloft {
		speed := in.speed(b)
		if f.careful && f.care.treading {
			// Root motion may be taking it up a flight of stairs.
			speed = max(speed, 2*b.root.Position.Sub(f.root.Position).Level().Len()/f.dt)
		}
		f.liftRoot(b, speed)
	}
	before := f.root
	f.root = b.shown()
	if b.def.legs == nil {
		return
	}

	stirred = b.pinsFeet() && (stirred || f.root != before && f.dt <= longestFollowed)
	if b.wantsCare() {
		fw.waiting = waitingFeet{waits: true, before: before, stirred: stirred}
		return
	}
	if f.careful {
		f.dropCare()
	}

	if stirred || f.engaged != 0 || f.onGround(b) || f.arrived {
		f.pin(b, fw, before, stirred)
	}
	f.followGround(b, fw, in) // After pinning, since the probes depend on the offsets.
}

// footstep reports a foot landing, unless something else has the legs. Nor does it report one of
// two feet that only shuffles after it has landed, so that footsteps alternate.
func (f *footing) footstep(b *body, fw *footwork, fall footfall) {
	shuffles := b.def.stepping == 2 && f.heard.at > 0 && fall.leg == f.heard.leg && fall.at-f.heard.at < time.Second
	if fw.standing() && !f.careful && !fw.agile {
		shuffles = false // Plain footing has always sent the step that tidies a stop.
	}
	if b.exposure(arbiter.RankLocomotion) > 0.5 && fw.flight < 1 && !shuffles {
		f.emitFootstep(b, fw, fall)
	}
}

func (f *footing) emitFootstep(b *body, fw *footwork, fall footfall) {
	f.heard = fall
	at := f.probe(b, fw, fall.leg)
	name := anim.Side(fall.leg).String()
	if b.def.creature {
		name = b.def.legs[fall.leg].name
	}
	b.emit(Event{Time: fall.at, Type: EventFootstep, Port: PortLocomotion, Name: name, Position: at.Vec3()})
}

// shiftOrigin leaves the pins alone, since they are offsets from where the root was.
func (f *footing) shiftOrigin(to exact.Vec) {
	f.root.Position = f.root.Position.Sub(to)
	f.raise(-to.Y)
	if f.riding {
		f.platform.shiftOrigin(to)
	}
}

// raise moves up all the ground that the feet know of.
func (f *footing) raise(by float64) {
	for i := range f.room {
		if ground := &f.room[i].ground; i < 2 || ground.shown {
			ground.given.height += by
			ground.before.height += by
			ground.now.height += by
		}
	}
	if f.careful {
		f.care.raise(by)
	}
}
