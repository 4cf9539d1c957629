package layers

import (
	"math"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/measure"
)

// feet keeps planted feet still in the world.
//
// The clips' measured paths say where each toe would be. While a foot is down,
// whatever that place moves in the world is taken up by an offset, which melts
// away in the next swing. A standing character with an offset left takes a step.
type feet struct {
	root    exact.Place // As of the last tick.
	at      time.Duration
	dt      float64 // The last tick's length.
	engaged float64 // The weight of leg IK.
	hipYaw  float64
	// In the first tick, and the first after a warp, the ground is taken as it is.
	placed, arrived bool
	foot            [2]foot
}

type foot struct {
	toe      exact.Vec // Where the clips had it at the last tick.
	offset   exact.Vec
	twist    float64 // The yaw that keeps it facing as it landed.
	stepping float64 // From 1 to 0 through a settling step.
	down     bool
	ground   groundUnder
}

const (
	engageTime, disengageTime = 0.04, 0.6
	longestFollowed           = 0.25 // The longest tick through which the feet can be followed.
	settleTime                = 0.3
	quickSettleTime           = 0.2  // For a step in a turn.
	meltRate                  = 16   // How fast an offset decays in a swing, a second.
	swingRamp                 = 0.05 // The part of a cycle in which a foot lifts or lands.
	mostTwist, settleTwist    = 40 * degree, 8 * degree
	// These are parts of the leg's length.
	mostOffset, settleOffset = 0.4, 0.025
)

func (l *locomotion) pins() bool { return l.body.def.legs != nil && l.body.config.Locomotion.FootIK }

// carry moves the feet with a root that has been put somewhere else.
func (f *feet) carry(root exact.Place) {
	for i := range f.foot {
		f.foot[i].ground = groundUnder{}
	}
	f.root = root
	f.placed = false
}

// predict works out a stance's legs and swing, unless it has them.
func (l *locomotion) predict(st *stance) {
	if st.predicted {
		return
	}
	def := l.body.def
	legs := &st.legs
	swing := &st.swing
	st.predicted = true
	st.legs = [2]measure.Leg{}
	for _, c := range st.clips[:st.count] {
		def.clips[c.clip].feet.Add(legs, c.time, c.weight)
	}
	amount := float64(st.mix.amount)
	for side := range legs {
		leg := &legs[side]
		// Outside the gait, and in one with no contacts, the toe's height tells.
		swing[side] = exact.Smoothstep((leg.Toe.Y-def.legs.floor[side])/def.centimetre - 0.7)
		c := st.mix.contacts[side]
		if st.mix.steps && amount > 0 {
			swing[side] = exact.Lerp(swing[side], exact.Smoothstep(c.airborne(st.phase)/swingRamp), min(4*amount, 1))
		}
		if st.mix.stretch > 0 {
			longer := leg.Toe.Sub(leg.Hip).Level().Scale(float64(st.mix.stretch))
			leg.Toe, leg.Ankle = leg.Toe.Add(longer), leg.Ankle.Add(longer)
		}
	}
	if yaw := st.hipYaw(); yaw != 0 {
		pivot := legs[0].Hip.Lerp(legs[1].Hip, 0.5).Level()
		for side := range legs {
			for _, v := range [...]*exact.Vec{&legs[side].Hip, &legs[side].Ankle, &legs[side].Toe} {
				*v = v.Sub(pivot).Turned(yaw).Add(pivot)
			}
		}
	}
}

// hipYaw returns how far the hips turn, which fades with the gait.
func (st *stance) hipYaw() float64 {
	return exact.Mul(float64(st.mix.hipYaw), exact.Smoothstep(2*float64(st.mix.amount)))
}

// placeFeet follows the feet to the end of a tick, when the root is final.
func (l *locomotion) placeFeet(st *stance) {
	b := l.body
	f := &l.feet
	f.dt = exact.Seconds(b.now - f.at)
	f.at = b.now
	f.arrived = !f.placed
	f.placed = true
	l.liftRoot()
	root := b.shown()
	before := f.root
	f.root = root
	// Two idles may stand differently, so a change between them takes steps too.
	stirred := l.pins() && (l.awake || voices(l.idle.voices[:]).full() || root != before && f.dt <= longestFollowed)
	if b.def.legs == nil {
		return
	}
	if stirred || f.engaged != 0 || l.onGround() || f.arrived {
		l.pinFeet(st, before, stirred)
	}
	l.followGround(st) // The probes depend on the offsets.
}

// pinFeet updates the offsets, given the root of the tick before.
func (l *locomotion) pinFeet(st *stance, before exact.Place, stirred bool) {
	b := l.body
	f := &l.feet
	root := l.feet.root
	l.predict(st)
	legs := &st.legs
	swing := st.swing
	length := b.def.legs.length
	// After a leap or a long tick, there is no telling where the feet have been.
	move := root.To(before)
	move = exact.Place{Position: move.Position.Level().Scale(1 / b.scale), Yaw: exact.Wrap(move.Yaw)}
	grip := b.exposure(arbiter.RankLocomotion)
	if !l.pins() || f.dt > longestFollowed || move.Position.Len() > length {
		grip = 0
	}
	// Steps round a turn are quicker than those that only tidy the stance.
	hurry := 1 + exact.Mul(settleTime/quickSettleTime-1, min(math.Abs(move.Yaw)/(f.dt*90*degree), 1))
	hipYaw := st.hipYaw()
	for side := range f.foot {
		ft := &f.foot[side]
		if f.engaged == 0 {
			ft.toe = legs[side].Toe
		}
		if ft.stepping > 0 {
			ft.stepping = max(ft.stepping-f.dt*hurry/settleTime, 0)
			if ft.stepping == 0 {
				l.footstep(b.now, side)
			}
		}
		if landed := swing[side] < 0.5; landed != ft.down {
			ft.down = landed
			if landed && l.maneuver.kind != noManeuver && f.engaged > 0 {
				l.footstep(b.now, side)
			}
		}
		hold := exact.Mul(grip, 1-max(swing[side], ft.lifted()))
		ft.follow(legs[side].Toe, move, f.hipYaw-hipYaw, hold, f.dt*hurry, length)
	}
	f.hipYaw = hipYaw
	settling := grip > 0.5 && f.settle(length, st.mix.amount < 0.15 && l.maneuver.kind == noManeuver, swing)
	if stirred || settling || l.onGround() {
		f.engaged = min(f.engaged+f.dt/engageTime, 1)
	} else if f.engaged = max(f.engaged-f.dt/disengageTime, 0); f.engaged == 0 {
		for i := range f.foot {
			f.foot[i] = foot{toe: f.foot[i].toe, ground: f.foot[i].ground}
		}
	}
}

// lifted returns how far a settling step has the foot off the ground, from 0 to 1.
func (f *foot) lifted() float64 { return exact.Smoothstep(min(f.stepping, 1-f.stepping) / 0.25) }

// follow updates the offset for a tick in which the clips took the toe to a new
// place, and what was still in the world moved by move in model space.
func (f *foot) follow(toe exact.Vec, move exact.Place, hipTurn, hold, dt, length float64) {
	still := move.Point(f.toe.Add(f.offset)).Sub(toe).Level()
	keep := 1.0
	if hold < 1 {
		keep = exact.Exp(-meltRate * (1 - hold) * dt)
	}
	f.toe, f.offset = toe, f.offset.Lerp(still, hold).Scale(keep)
	if most := mostOffset * length; f.offset.Dot(f.offset) > most*most {
		f.offset = f.offset.Scale(most / f.offset.Len())
	}
	f.twist = exact.Clamp(exact.Mul(f.twist+exact.Mul(move.Yaw+hipTurn, hold), keep), -mostTwist, mostTwist)
}

// settle lifts the foot that is further from its place, unless one is in the
// air. On the move it lifts only a planted foot that would otherwise be dragged.
// It reports whether a step is under way.
func (f *feet) settle(length float64, standing bool, swing [2]float64) bool {
	for side := range f.foot {
		if ft := &f.foot[side]; ft.stepping == 0 && swing[side] == 0 && ft.offset.Len() > 0.9*mostOffset*length {
			ft.stepping = 1
		}
	}
	if f.foot[0].stepping > 0 || f.foot[1].stepping > 0 {
		return true
	}
	if !standing {
		return false
	}
	var wrong [2]float64
	for side := range f.foot {
		ft := &f.foot[side]
		wrong[side] = max(ft.offset.Len()/(settleOffset*length), math.Abs(ft.twist)/settleTwist)
	}
	worse := 0
	// In a turn both are as wrong, and the inner foot must make way first.
	if tied := math.Abs(wrong[0]-wrong[1]) < 0.3; tied && f.foot[0].twist > 0 || !tied && wrong[1] > wrong[0] {
		worse = 1
	}
	if max(wrong[0], wrong[1]) <= 1 {
		return false
	}
	f.foot[worse].stepping = 1
	return true
}
