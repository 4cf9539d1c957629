package motion

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// jumps finds pops.
//
// A joint's step is how far it moves, or turns, in one tick. In any motion that
// is continuous, however fast, and even where it starts or stops dead, a step
// lies about between the step before and the step after. A pop is a step that
// does not, and its size is its distance from the segment that joins them. So a
// pop measures its full size at any tick rate, while a smooth fade of size A over
// n ticks measures 6A/n³.
//
// The clips may hold such steps themselves: stepped keys, a seam, or a stamp too
// sharp for the tick rate. So the same ticks are played again with the weights
// standing still and no IK, and what that measures is taken off, joint by joint.
type jumps struct {
	rig    *anim.Rig
	seen   window
	frames [4]frame // Those of the window's poses. The step from the second to the third is judged.
	known  int      // How many of the latest follow on from each other.

	excused []anim.Joint // These, and the joints below them, may jump.

	// Scratch.
	found, held []spike
	replay      window
	pose        *anim.Pose
	matrices    []mgl32.Mat4
	plan        anim.Plan
	times       [][4]time.Duration
}

// frame is what a pose was made from.
type frame struct {
	tick    int64
	dt      time.Duration
	entries []anim.Entry
}

// spike is how far a joint's step is out of line, in metres and radians.
type spike struct{ move, turn float64 }

// step is how a joint moved in one tick, with its turn as a rotation vector.
type step struct{ move, turn exact.Vec }

// window is the latest pose and the three steps that led to it, oldest first.
type window struct {
	positions []exact.Vec
	rotations []exact.Quat
	steps     [3][]step
}

func newWindow(joints int) window {
	return window{
		positions: make([]exact.Vec, joints),
		rotations: make([]exact.Quat, joints),
		steps:     [3][]step{make([]step, joints), make([]step, joints), make([]step, joints)},
	}
}

func (w *window) push(p *anim.Pose, matrices []mgl32.Mat4) {
	w.steps = [3][]step{w.steps[1], w.steps[2], w.steps[0]}
	for j := range w.positions {
		position := exact.Origin(&matrices[j])
		rotation := exact.Q(p.Local(anim.Joint(j)).Rotation)
		s := step{move: position.Sub(w.positions[j])}
		if rotation != w.rotations[j] {
			s.turn = rotationVector(rotation.Mul(w.rotations[j].Inverse()))
		}
		w.steps[2][j] = s
		w.positions[j] = position
		w.rotations[j] = rotation
	}
}

// rotationVector returns a rotation's axis times its angle, the short way round.
func rotationVector(q exact.Quat) exact.Vec {
	v := exact.Vec{X: q.X, Y: q.Y, Z: q.Z}.Scale(math.Copysign(2, q.W))
	square := v.Dot(v)
	if square < 0.04 { // The series of the arcsine is then good to a few millionths.
		return v.Scale(1 + square/24)
	}
	chord := math.Sqrt(square)
	return v.Scale(2 * exact.Atan2(chord, 2*math.Abs(q.W)) / chord)
}

// spike measures a joint's middle step. The others are scaled to its duration.
func (w *window) spike(j int, before, after float64) spike {
	a := &w.steps[0][j]
	s := &w.steps[1][j]
	b := &w.steps[2][j]
	return spike{
		move: outside(s.move, a.move.Scale(before), b.move.Scale(after)),
		turn: outside(s.turn, a.turn.Scale(before), b.turn.Scale(after)),
	}
}

// outside returns the distance from p to the segment from a to b.
func outside(p, a, b exact.Vec) float64 {
	p = p.Sub(a)
	b = b.Sub(a)
	if along := p.Dot(b); along > 0 {
		p = p.Sub(b.Scale(min(along/b.Dot(b), 1)))
	}
	return p.Len()
}

func newJumps(rig *anim.Rig) *jumps {
	n := rig.Skeleton().Len()
	return &jumps{
		rig:    rig,
		seen:   newWindow(n),
		replay: newWindow(n),
		pose:   anim.NewPose(rig.Skeleton()),
		found:  make([]spike, n),
		held:   make([]spike, n),
	}
}

// forget keeps the next pose from being compared with the last.
func (d *jumps) forget() { d.known = 0 }

// restart takes a pose to have stood still, so that the first tick can be judged.
func (d *jumps) restart(v *view) {
	d.forget()
	d.push(v)
	d.push(v)
	d.frames[3].dt = longestTick
}

func (d *jumps) push(v *view) {
	d.seen.push(v.pose, v.matrices)
	latest := frame{tick: v.tick, dt: v.dt, entries: append(d.frames[0].entries[:0], v.entries...)}
	d.frames = [4]frame{d.frames[1], d.frames[2], d.frames[3], latest}
	d.known = min(d.known+1, len(d.frames))
}

// observe takes in a tick, and judges the one before it.
func (d *jumps) observe(r *Report, v *view) {
	d.push(v)
	if d.known < len(d.frames) {
		return
	}

	dt := float64(d.frames[2].dt)
	before := dt / float64(d.frames[1].dt)
	after := dt / float64(d.frames[3].dt)
	var most spike
	for j := range d.found {
		d.found[j] = d.seen.spike(j, before, after)
		if slices.ContainsFunc(d.excused, func(top anim.Joint) bool { return d.rig.Skeleton().Contains(top, anim.Joint(j)) }) {
			d.found[j] = spike{}
		}
		most = most.max(d.found[j])
	}
	if !r.Jump.beatenBy(most.move) && !r.JumpAngle.beatenBy(exact.Degrees(most.turn)) {
		return
	}

	// Playing again is slow, and can only lessen a spike, so it waits for one that might be the worst.
	clear(d.held)
	for _, side := range [...]int{1, 2} {
		d.playAgain(side)
		for j := range d.held {
			d.held[j] = d.held[j].max(d.replay.spike(j, before, after))
		}
	}

	s := d.rig.Skeleton()
	tick := d.frames[2].tick
	for j, found := range d.found {
		r.Jump.raise(max(found.move-d.held[j].move, 0), tick, s, anim.Joint(j))
		r.JumpAngle.raise(exact.Degrees(max(found.turn-d.held[j].turn, 0)), tick, s, anim.Joint(j))
	}
}

func (s spike) max(t spike) spike {
	if t.move > s.move {
		s.move = t.move
	}
	if t.turn > s.turn {
		s.turn = t.turn
	}
	return s
}
