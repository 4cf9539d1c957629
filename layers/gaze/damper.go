package gaze

import (
	"math"

	"github.com/poise/poise/internal/exact"
)

// damper is an angle that makes for an aim without overshooting, an interval at a time.
// It matches the aim's own speed too, so that it does not trail one that moves.
type damper struct {
	angle, speed  float64
	aim, aimSpeed float64
}

// aimAt moves the aim. A leap says nothing of how fast it is going.
func (s *damper) aimAt(aim float64, leapt bool) {
	const (
		leap      = 6 * degree
		smoothing = 0.15 // A host may move a target less often than once an interval.
	)

	speed := (aim - s.aim) / interval
	if leapt || math.Abs(aim-s.aim) > leap {
		speed = 0
	}
	s.aim = aim
	s.aimSpeed = exact.Lerp(s.aimSpeed, speed, smoothing)
	if math.Abs(s.aimSpeed) < 1e-9 {
		s.aimSpeed = 0
	}
}

// accelerate takes an implicit step of a critically damped spring.
func (s *damper) accelerate(stiffness float64) {
	k := exact.Mul(stiffness, interval)
	pull := exact.Mul(exact.Mul(k, stiffness), s.aim-s.angle) + exact.Mul(k+k, s.aimSpeed)
	s.speed = (s.speed + pull) / exact.Mul(1+k, 1+k)
}

// move advances the angle, within a limit to either side. It comes to a full stop at its aim.
func (s *damper) move(limit float64) {
	s.angle = exact.Clamp(s.angle+exact.Mul(s.speed, interval), -limit, limit)
	if math.Abs(s.aim-s.angle) < 1e-5 && math.Abs(s.speed) < 1e-4 {
		s.angle = s.aim
		s.speed = 0
	}
}

// settled reports whether it is at its aim, as near as can be seen, and both are still.
func (s *damper) settled() bool {
	const near, slow = 0.05 * degree, 1.5 * degree
	return math.Abs(s.aim-s.angle) < near && math.Abs(s.speed) < slow && math.Abs(s.aimSpeed) < slow
}
