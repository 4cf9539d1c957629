package gaze

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

type door = backstage.Door[insider]

// insider is what the face, the blink, the head and the motion report may ask of the gaze.
type insider struct{ l *Layer }

// GiveEyes tells the gaze that the face shows where the eyes look, for want of joints that do.
func (in insider) GiveEyes() { in.l.hasEyes = true }

// HasEyes reports whether anything moves the eyes. Without them, the head does all the looking.
func (in insider) HasEyes() bool { return in.l.hasEyes }

// RequestEyes aims the face's own goal for the eyes, and asks for it on the face's port.
func (in insider) RequestEyes(port *arbiter.Port, look anim.Goal) { in.l.requestEyes(port, look) }

// Reaches reports whether the character will get to its target without stepping round. It does
// not if that is past its limits or in its face, or if it has no eyes and its head is only loosely held.
func (in insider) Reaches() bool {
	return in.l.state.carriage.reaches && in.l.tables.head != anim.NoJoint
}

// Shift returns when the latest jump of the eyes begins, which may be still to come, and
// its size in degrees.
func (in insider) Shift() (start time.Duration, degrees float64) {
	f := &in.l.state.focus
	return f.shiftStart, exact.Degrees(f.shiftAngle)
}

// HeadYaw returns how far the gaze has turned the face from straight ahead, in radians.
func (in insider) HeadYaw() float64 { return in.l.state.carriage.yaw.angle }

// EyeAngles returns the yaw and the pitch from the face to where the eyes look, in radians,
// leaving out how clips move the head.
func (in insider) EyeAngles() (yaw, pitch float64) {
	c := &in.l.state.carriage
	way := exact.V(in.l.state.focus.sight).Sub(in.l.eyeAtRest()).Sub(c.posture)
	yaw, pitch = way.Turned(-c.yaw.angle).Bearing()
	return yaw, pitch - c.pitch.angle
}
