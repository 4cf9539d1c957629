package gaze

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
)

// ShiftOrigin moves the targets into the new coordinates.
func (l *Layer) ShiftOrigin(origin mgl32.Vec3) {
	st := &l.state
	for _, point := range [...]*mgl32.Vec3{
		&st.attention.ordered, &st.attention.idle, &st.attention.target.point, &st.focus.target.point,
	} {
		*point = exact.V(*point).Sub(exact.V(origin)).Vec3()
	}
}

// Save appends the state.
func (l *Layer) Save(dst []byte) []byte { return feature.Save(dst, &l.state) }

// Restore takes on a saved state.
func (l *Layer) Restore(saved []byte) error {
	var read state
	if err := feature.Restore(&read, saved); err != nil {
		return err
	}
	if !read.attention.valid() || !read.focus.valid() || !read.carriage.valid() {
		return errors.New("the gaze's state has a number that is out of range")
	}
	l.state = read
	return nil
}

// These bounds are wide of anything that play reaches, and narrow enough that nothing overflows.
const (
	mostAngle    = 100
	mostSpeed    = 1e5
	mostDistance = 1e18
	mostNearness = 1e4
)

func bounded(limit float64, numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(x) > limit })
}

func (t *target) valid() bool {
	return t.source <= Aversion && bounded(mostDistance, exact.V(t.point).Len())
}

func (a *attention) valid() bool {
	c := &a.contact
	return a.target.valid() &&
		bounded(mostDistance, exact.V(a.ordered).Len(), exact.V(a.idle).Len()) &&
		bounded(mostAngle, c.yaw, c.pitch) &&
		c.pace >= 0 && c.pace <= mostPace
}

func (f *focus) valid() bool {
	return f.target.valid() &&
		bounded(mostAngle, f.yaw, f.shiftAngle, f.from.yaw, f.from.pitch) &&
		bounded(mostNearness, f.from.nearness)
}

func (c *carriage) valid() bool {
	return c.from.valid() && c.to.valid() &&
		c.yaw.valid() && c.pitch.valid() && c.torso.valid() &&
		bounded(mostAngle, c.rootYaw, c.turnedFrom) &&
		bounded(mostNearness, c.nearness) &&
		bounded(mostDistance, c.posture.Len())
}

func (s *attitude) valid() bool {
	return bounded(mostDistance, s.point.Len()) && bounded(mostAngle, s.torso, s.keptYaw, s.keptPitch) && bounded(1, s.weight)
}

func (s *damper) valid() bool {
	return bounded(mostAngle, s.angle, s.aim) && bounded(mostSpeed, s.speed, s.aimSpeed)
}
