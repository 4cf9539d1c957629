package gaze

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

const degree = math.Pi / 180

// nearest is the least distance that a target counts as being at, as a fraction of the eyes' height.
const nearest = 0.14

// view is where the character sees from in one step, as far as deciding knows. It leaves
// out how clips move the head, which the goals make up for.
type view struct {
	root     exact.Place
	scale    float64
	sin, cos float64   // Of the root's yaw.
	eye      exact.Vec // In model space: between the eyes, or with none, the head's joint.
	nearest  float64   // The least distance of a target.
}

// look fills in the view of a step. It is done in place, since a copy costs more than the work.
func (v *view) look(l *Layer, s *layers.Step) {
	v.root, v.scale = backstage.Of(s).Place()
	v.sin, v.cos = exact.Sincos(v.root.Yaw)
	v.eye = l.eyeAtRest().Add(l.state.carriage.posture)
	v.nearest = max(nearest*l.tables.headAtRest.Y, 1e-3)
}

func (l *Layer) eyeAtRest() exact.Vec {
	if l.hasEyes {
		return l.tables.eyesAtRest
	}
	return l.tables.headAtRest
}

// wayTo returns the way from the eye to a point of the world, in model space.
func (v *view) wayTo(point mgl32.Vec3) exact.Vec {
	w := exact.V(point).Sub(v.root.Position).Scale(1 / v.scale)
	model := exact.Vec{
		X: exact.Mul(w.X, v.cos) - exact.Mul(w.Z, v.sin),
		Y: w.Y,
		Z: exact.Mul(w.X, v.sin) + exact.Mul(w.Z, v.cos),
	}
	return model.Sub(v.eye)
}

// pointAt is the inverse of wayTo.
func (v *view) pointAt(way exact.Vec) mgl32.Vec3 {
	return v.root.Point(v.eye.Add(way).Scale(v.scale)).Vec3()
}

// bearing is a point's place from the eye. Its yaw may pass a half turn, which tells the
// side that the character looks round by. Nearness is one over the distance.
type bearing struct{ yaw, pitch, nearness float64 }

// bear returns a point's bearing, with the yaw that is nearest to one given.
func (v *view) bear(point mgl32.Vec3, near float64) bearing {
	way := v.wayTo(point)
	yaw, pitch := way.Bearing()
	return bearing{yaw: near + exact.Wrap(yaw-near), pitch: pitch, nearness: 1 / max(way.Len(), v.nearest)}
}

func (b bearing) way() exact.Vec {
	return exact.Towards(b.yaw, b.pitch).Scale(1 / max(b.nearness, 1e-12))
}

func (b bearing) lerp(to bearing, t float64) bearing {
	return bearing{
		yaw:      exact.Lerp(b.yaw, to.yaw, t),
		pitch:    exact.Lerp(b.pitch, to.pitch, t),
		nearness: exact.Lerp(b.nearness, to.nearness, t),
	}
}

// span returns the size of a turn by a yaw and a pitch.
func span(yaw, pitch float64) float64 {
	return math.Sqrt(exact.Mul(yaw, yaw) + exact.Mul(pitch, pitch))
}

// within reports whether two directions are no further apart than an angle of less than 90°,
// which is given by its cosine.
func within(a, b exact.Vec, cos float64) bool {
	dot := a.Dot(b)
	return dot > 0 && dot*dot >= cos*cos*a.Dot(a)*b.Dot(b)
}
