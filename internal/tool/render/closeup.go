package render

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// The close-up, in head sizes.
const (
	closeUpSpan     = 1.36 // What the picture's shorter side takes in.
	closeUpBelow    = 0.72 // From the middle of the head to the bottom of the picture.
	closeUpDistance = 5
	closeUpLag      = 0.08 // How far the camera may trail the head.
)

var errNoHead = errors.New("the face camera needs a head, which this model lacks; name its joint under roles")

// newCloseUp frames the head in a grid of samples. The camera trails it, so that nods show.
func newCloseUp(s *Scene, f *figure, width, height int) (*shot, error) {
	if !s.Model.Humanoid.Has(anim.Head) {
		return nil, errNoHead
	}

	sh := &shot{}
	centres := make([]vec, len(s.Frames))
	centre, size := f.head()
	for i := range s.Frames {
		frame := &s.Frames[i]
		head := frame.root().Mul4(frame.Joints[s.Model.Humanoid.Joint(anim.Head)])
		centres[i] = place(&head, centre)
		sh.size = max(sh.size, size*turn(&head, up).Len())
	}
	if !(sh.size > 1e-9 && exact.Finite(sh.size)) {
		sh.size = 1
	}

	sh.follow = smoothed(s.Frames, centres, closeUpLag*sh.size)
	sh.aims = aims(s)
	sh.offset = vec{0, 0, -closeUpDistance * sh.size}
	sh.near = sh.size

	perHead := float32(min(width, height)) / closeUpSpan
	sh.focal = perHead * closeUpDistance
	sh.midX = float32(width) / 2
	sh.midY = float32(height) - closeUpBelow*perHead
	return sh, nil
}

// head returns the middle of the head and its size, in its joint's space. It is what the head,
// the jaw and the eyes carry, which leaves out hair that has joints of its own.
func (f *figure) head() (centre vec, size float32) {
	h := &f.model.Humanoid
	rest := Frame{Joints: anim.NewPose(f.model.Skeleton).Matrices(nil)}
	parts := []anim.Joint{h.Joint(anim.Head), h.Joint(anim.Jaw), h.Joint(anim.LeftEye), h.Joint(anim.RightEye)}
	parts = append(parts, crowns(f.model.Skeleton, parts[0])...)

	var face, whole box
	add := func(j anim.Joint, p vec) {
		p = place(&rest.Joints[j], p)
		if f.model.Skeleton.Contains(parts[0], j) {
			whole.add(p)
		}
		if slices.Contains(parts, j) {
			face.add(p)
		}
	}
	for i := range f.model.Meshes {
		f.carried(&f.model.Meshes[i], add)
	}
	if !(face.longest() > 0.4*whole.longest()) {
		face = whole
	}

	// Long hair may hang far below the neck.
	if h.Has(anim.Neck) {
		if neck := origin(&rest.Joints[h.Joint(anim.Neck)])[1]; neck < face.hi[1] {
			face.lo[1] = max(face.lo[1], neck)
		}
	}

	if skull, radius := f.skull(&rest); radius > 0 && face.longest() < radius {
		face.add(skull.Add(vec{radius, radius, radius}))
		face.add(skull.Sub(vec{radius, radius, radius}))
	}
	if !face.filled {
		face.add(origin(&rest.Joints[parts[0]]))
	}

	toHead := rest.Joints[parts[0]].Inv()
	span := face.hi.Sub(face.lo)
	size = max(span[0], span[1], 0.05*float32(f.model.Skeleton.Size()))
	return place(&toHead, face.centre()), turn(&toHead, up.Mul(size)).Len()
}

var crownName = regexp.MustCompile(`(?i)head.?(top|end|leaf|tip)`)

// crowns returns the joints that only mark the top of a head. Some rigs skin the skull to them.
func crowns(s *anim.Skeleton, head anim.Joint) (found []anim.Joint) {
	for j := range anim.Joint(s.Len()) {
		if s.Parent(j) == head && crownName.MatchString(s.Name(j)) {
			found = append(found, j)
		}
	}
	return found
}

// Viewpoint returns where in the world the camera is for a film's first frame, so that
// a character can be made to look at it.
func Viewpoint(s *Scene) (mgl32.Vec3, error) {
	if err := s.check(); err != nil {
		return vec{}, fmt.Errorf("render: %w", err)
	}

	size := s.View.filmSize()
	sh, err := newShot(s, newFigure(s.Model, nil, false), size.X, size.Y, true)
	if err != nil {
		return vec{}, fmt.Errorf("render: %w", err)
	}
	sh.moveTo(0)
	return sh.eye, nil
}
