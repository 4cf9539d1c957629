package layers

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
)

// Root is where a character stands in the world: world = root × model.
type Root struct {
	_        struct{}
	Position mgl32.Vec3
	Yaw      float32 // From -π to π.
	Scale    float32
}

// Matrix returns the transform from model space to the world.
func (r Root) Matrix() mgl32.Mat4 {
	sin, cos := exact.Sincos(float64(r.Yaw))
	s := float32(sin * float64(r.Scale))
	c := float32(cos * float64(r.Scale))
	p := r.Position
	return mgl32.Mat4{ // A column to a line.
		c, 0, -s, 0,
		0, r.Scale, 0, 0,
		s, 0, c, 0,
		p[0], p[1], p[2], 1,
	}
}

// ToModel returns where a point of the world is in model space, which goals are given in.
func (r Root) ToModel(world mgl32.Vec3) mgl32.Vec3 {
	place := exact.Place{Position: exact.V(r.Position), Yaw: float64(r.Yaw)}
	return place.Local(exact.V(world)).Scale(1 / float64(r.Scale)).Vec3()
}

// Motion is what one tick did to the root, or under a host, wanted done to it.
type Motion struct {
	_            struct{}
	Displacement mgl32.Vec3 // In world space.
	Yaw          float32
	// Locked is set while a full-body action, a state or another layer holds the
	// character. Under a host it is also set while the mover has orders, and in any
	// tick that has root motion. The host should then apply this motion in place of its own.
	Locked bool
}

// Root returns the character's root; under a host, as last reported.
func (s *Stack) Root() Root { return s.body.publicRoot() }

// Motion returns the last tick's motion: the mover's and the clips' together.
func (s *Stack) Motion() Motion {
	b := &s.body
	steering := b.hosted && (s.locomotion.underway() || b.motion != exact.Place{})
	return Motion{
		Displacement: b.motion.Position.Vec3(),
		Yaw:          float32(b.motion.Yaw),
		Locked:       steering || s.locomotion.suspended() || s.overlays.aboutToLock(),
	}
}

var errHosted = errors.New("the host owns the root: report the new place instead")

// SetRoot overwrites the root, as after resolving a collision. A route carries
// on from there, and planted feet stay planted if they can.
func (s *Stack) SetRoot(position mgl32.Vec3, yaw float32) error {
	if err := s.setRoot(position, yaw); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(setRootCommand{SetRoot: placeKeysOf(position, yaw)})
	}
	return nil
}

func (s *Stack) setRoot(position mgl32.Vec3, yaw float32) error {
	if err := checkNumbers("root", position[0], position[1], position[2], yaw); err != nil {
		return err
	}
	if s.body.hosted {
		return errHosted
	}

	s.body.root = exact.Place{Position: exact.V(position), Yaw: exact.Wrap(float64(yaw))}
	s.locomotion.intent.displaced()
	return nil
}

// Warp puts the character somewhere else, standing still, and cancels its route.
func (s *Stack) Warp(position mgl32.Vec3, yaw float32) error {
	if err := s.setRoot(position, yaw); err != nil {
		return err
	}
	if j := journal.Of(&s.tap); j != nil {
		j.Add(warpCommand{Warp: placeKeysOf(position, yaw)})
	}

	s.leaps++
	if s.hasSix {
		s.locomotion.warped()
		s.locomotion.footing.carry(s.body.root)
	}
	return nil
}
