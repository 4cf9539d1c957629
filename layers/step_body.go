package layers

import (
	"iter"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
)

// This file has what a feature may ask of the six layers about the body: where it is going,
// whether it can turn, and its gestures. On a stack without them, the answer is always "nothing".

// NextControl returns the first sixtieth of a second after a time. While the character
// moves, a step ends at each. So a layer that decides only then sees the same root at any tick rate.
func NextControl(t time.Duration) time.Duration { return controlAfter(t) }

// Speed returns how fast the root travels in the world, whether a route or a host moves it.
func (s *Step) Speed() float64 { return backstage.Of(s).s.locomotion.intent.speed(s.body) }

// Walking returns how far the character has gone over from standing to walking, from 0 to 1.
func (s *Step) Walking() float64 { return backstage.Of(s).s.locomotion.walkingWeight() }

// Grounded is [Stack.Grounded].
func (s *Step) Grounded() bool { return backstage.Of(s).s.Grounded() }

// Stance is [Stack.Stance].
func (s *Step) Stance() string { return backstage.Of(s).s.Stance() }

// SetStance changes the stance as [Stack.SetStance] does, and reports whether the set has it.
func (s *Step) SetStance(name string) bool {
	stack := backstage.Of(s).s
	if !stack.hasSix {
		return false
	}
	stance := s.body.content().findStance(name)
	if stance >= 0 {
		stack.locomotion.setStance(stance)
	}
	return stance >= 0
}

// Cycle is [Stack.Cycle].
func (s *Step) Cycle() (phase, frequency float64) { return backstage.Of(s).s.Cycle() }

// Ahead returns the point of the world that lies a distance further along the character's way:
// along its route, where it is turning to, or as a host steers. It returns false if it is going nowhere.
func (s *Step) Ahead(distance float64) (point mgl32.Vec3, going bool) {
	l := &backstage.Of(s).s.locomotion
	m := &l.intent.mover
	root := s.body.shown()
	switch {
	case m.routed():
		return m.along(root, distance).Vec3(), true
	case m.turning:
		root.Yaw = m.endYaw
	case m.stick.strafing:
		return root.Position.Add(exact.Heading(m.stick.facing).Scale(distance)).Vec3(), l.walking()
	case m.stick.pushed():
		root.Yaw = m.stick.wanted.Yaw()
	case !l.walking():
		return mgl32.Vec3{}, false
	case l.intent.host.going():
		root.Yaw += l.intent.host.steering
	}
	return root.Position.Add(exact.Heading(root.Yaw).Scale(distance)).Vec3(), true
}

// along returns the point that is a level distance along the route, and past its end goes straight on.
func (m *mover) along(root exact.Place, distance float64) exact.Vec {
	at := root.Position
	for i := m.next; i < m.count; i++ {
		way := exact.V(m.route[i]).Sub(at)
		length := way.Level().Len()
		if length > distance {
			return at.Add(way.Scale(distance / length))
		}
		at = at.Add(way)
		distance -= length
	}

	if m.count > 1 {
		return at.Add(m.segment(m.count - 1).Unit().Scale(distance))
	}
	return at.Add(exact.Heading(root.Yaw).Scale(distance))
}

// CanTurn reports whether the character is standing with nothing to do: it has no route,
// turn or action, is not aiming an arm, and locomotion has its hips.
func (s *Step) CanTurn() bool {
	stack := backstage.Of(s).s
	l := &stack.locomotion
	if !stack.hasSix || l.underway() || l.walking() || stack.action.busy() || stack.point.aiming() {
		return false
	}
	return !l.intent.mover.stick.strafing && s.body.exposure(arbiter.RankLocomotion) > 0.5
}

// TurnTo has the character step round to a yaw if it [Step.CanTurn]. The turn has no handle
// and sends no event, and any route or turn of the host's replaces it.
func (s *Step) TurnTo(yaw float32) {
	if s.CanTurn() && checkNumbers("", yaw) == nil {
		backstage.Of(s).s.locomotion.intent.mover.face(float64(yaw))
	}
}

// Accents visits the [EventBeat], [EventCue] and [EventCueMissing] of the tick so far, with
// those of the commands before it. To see each once, ask in the last step.
func (s *Step) Accents() iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for i := range s.body.events {
			e := &s.body.events[i]
			accent := e.Type == EventBeat || e.Type == EventCue || e.Type == EventCueMissing
			if accent && !yield(e) {
				return
			}
		}
	}
}
