package gaze

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/layers"
)

// Source says why a character looks where it does.
type Source uint8

// The sources.
const (
	Idle     Source = iota // It has nothing to look at.
	Command                // It was given an [At].
	Point                  // It has just begun to point there.
	Partner                // Its partner's face is there.
	Path                   // It is going there.
	Aversion               // It is looking away from its partner.
)

var sourceNames = []string{"idle", "command", "point", "partner", "path", "aversion"}

// String returns the source's name in traces.
func (s Source) String() string { return names.Of(s, sourceNames) }

// MarshalText returns what UnmarshalText reads.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a source's name.
func (s *Source) UnmarshalText(text []byte) error { return names.Parse(s, "source", text, sourceNames) }

// target is something to look at.
type target struct {
	point  mgl32.Vec3 // In the world.
	source Source
}

// attention chooses the target.
type attention struct {
	random layers.Random
	target target

	ordered      mgl32.Vec3
	orderedUntil time.Duration

	gesture     uint32 // The pointing gesture that was last seen.
	glanceUntil time.Duration

	idle      mgl32.Vec3
	idleUntil time.Duration // Never while another source has the gaze.

	contact contact
}

// contact is the alternation of looking at the partner and looking away.
type contact struct {
	dialogue layers.Dialogue // That it was drawn for.
	begun    bool
	away     bool
	until    time.Duration // When it next changes.
	// pace scales one spell of each kind, so that the two keep their ratio.
	pace       float64
	yaw, pitch float64 // Of the look away, from the partner.
}

const leastPace, mostPace = 0.6, 1.4

func (a *attention) start(random layers.Random) {
	a.random = random
	a.idleUntil = layers.Never
	a.contact.until = layers.Never
}

func (a *attention) between(least, most float64) float64 {
	return exact.Lerp(least, most, a.random.Float())
}

// due returns when the target next changes by itself.
func (a *attention) due(now time.Duration) time.Duration {
	due := min(a.idleUntil, a.contact.until)
	if a.orderedUntil > now {
		due = min(due, a.orderedUntil)
	}
	if a.glanceUntil > now {
		due = min(due, a.glanceUntil)
	}
	return due
}

// choose sets the target for a step, and reports whether it has another source than the last.
// During a lull of the head, the eyes stay on one point of the path.
func (a *attention) choose(t *tables, s *layers.Step, v *view, lulled bool) (fresh bool) {
	before := a.target.source
	glance, glancing := a.glance(s)
	face, engaged := a.partner(t, s, v)
	a.keepContact(t, s, engaged)

	switch {
	case s.From < a.orderedUntil:
		a.target = target{point: a.ordered, source: Command}
	case glancing:
		a.target = target{point: glance, source: Point}
	case engaged && a.contact.away:
		a.target = target{point: a.contact.avert(v, face), source: Aversion}
	case engaged:
		a.target = target{point: face, source: Partner}
	case before == Path && lulled:
	default:
		ahead, going := t.path(s, v)
		if !going {
			a.lookAbout(t, s.From, v)
			return before != Idle
		}
		a.target = target{point: ahead, source: Path}
	}

	a.idleUntil = layers.Never
	return a.target.source != before
}

// glance returns the target of a pointing gesture that has only just begun.
func (a *attention) glance(s *layers.Step) (point mgl32.Vec3, glancing bool) {
	gesture, point, length := backstage.Of(s).Glance()
	if gesture != a.gesture {
		a.gesture = gesture
		a.glanceUntil = s.From + length
	}
	return point, s.From < a.glanceUntil
}

// partner returns where the partner's face is, if the character is to look at it.
func (a *attention) partner(t *tables, s *layers.Step, v *view) (face mgl32.Vec3, engaged bool) {
	face, present := s.Partner()
	if !present || t.Dialogue.of(s.Dialogue()).Engagement == 0 {
		return face, false
	}
	if float64(face[1])-v.root.Position.Y < t.Partner.FeetBelow*v.scale {
		face[1] += float32(t.eyesAtRest.Y * v.scale)
	}

	// One who walks on does not crane after a partner left behind. It loses them past 110°,
	// and finds them again within 90°.
	if s.Walking() > 0.5 {
		leastCos := 0.0
		if a.contact.begun {
			leastCos = -0.34
		}
		way := v.wayTo(face).Level()
		return face, way.Z >= leastCos*way.Len()
	}
	return face, true
}

// keepContact begins the next spell of looking at the partner, or away, if one is due.
func (a *attention) keepContact(t *tables, s *layers.Step, engaged bool) {
	c := &a.contact
	if !engaged {
		c.begun = false
		c.until = layers.Never
		return
	}

	aversion := t.Dialogue.of(s.Dialogue()).Aversion
	afresh := !c.begun || c.dialogue != s.Dialogue()
	switch {
	case afresh:
		*c = contact{dialogue: s.Dialogue(), begun: true, until: layers.Never, pace: 1}
		if aversion > 0 {
			// It starts part of the way through a spell, so that a thinker soon looks away.
			c.until = s.From + exact.Scale(t.Partner.Spell, a.between(0.25, 0.75)/aversion)
		}
	case s.From < c.until:
	case c.away:
		c.away = false
		c.until = s.From + exact.Scale(t.Partner.Spell, c.pace/aversion)
	default:
		c.away = true
		c.pace = a.between(leastPace, mostPace)
		c.until = s.From + exact.Scale(t.Partner.Spell, c.pace/(1-aversion))
		a.drawAversion(t)
	}
}

// drawAversion chooses where to look away to: aside and up in thought, and otherwise aside and down.
func (a *attention) drawAversion(t *tables) {
	c := &a.contact
	slope := a.between(-55, -5)
	if c.dialogue == layers.Thinking {
		slope = a.between(-10, 50)
	}

	size := exact.Radians(t.Partner.Away * a.between(0.75, 1.25))
	sin, cos := exact.Sincos(exact.Radians(slope))
	c.yaw = math.Copysign(size*cos, a.between(-1, 1))
	c.pitch = exact.Mul(size, sin)
}

func (c *contact) avert(v *view, face mgl32.Vec3) mgl32.Vec3 {
	b := v.bear(face, 0)
	b.yaw += c.yaw
	b.pitch += c.pitch
	b.nearness = exact.Mul(b.nearness, 0.5) // The eyes relax, and look past them.
	return v.pointAt(b.way())
}

// path returns a point ahead, a little below the eyes, and further off the faster the character goes.
func (t *tables) path(s *layers.Step, v *view) (point mgl32.Vec3, going bool) {
	const runningSpeed = 4
	distance := exact.Lerp(t.Path.Near, t.Path.Far, min(s.Speed()/(runningSpeed*v.scale), 1))
	point, going = s.Ahead(exact.Mul(distance, v.scale))
	point[1] += float32(0.8 * t.eyesAtRest.Y * v.scale)
	return point, going
}

// lookAbout keeps to an idle look until its time is up, or the root has turned or moved
// away from it.
func (a *attention) lookAbout(t *tables, now time.Duration, v *view) {
	c := &t.Idle
	first := a.idleUntil == layers.Never
	over := first || now >= a.idleUntil
	if !over {
		yaw, pitch := v.wayTo(a.idle).Bearing()
		over = math.Abs(yaw) > exact.Radians(c.Yaw+5) || math.Abs(pitch) > exact.Radians(c.Pitch+15)
	}

	if over {
		look := bearing{
			yaw:      exact.Radians(a.between(-c.Yaw, c.Yaw)),
			pitch:    exact.Radians(a.between(-c.Pitch, c.Pitch/2)),
			nearness: 1 / a.between(3, 6),
		}
		if first { // It comes back to the front before it wanders.
			look.yaw = exact.Mul(look.yaw, 0.2)
		}
		a.idle = v.pointAt(look.way())
		a.idleUntil = now + exact.LerpTime(c.IntervalMin, c.IntervalMax, a.random.Float())
	}

	a.target = target{point: a.idle, source: Idle}
}
