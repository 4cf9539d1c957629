package retarget

import (
	"fmt"
	"math"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/roles"
)

// Mirror returns a humanoid's clip with left and right exchanged, under a new name.
func Mirror(r *Rig, c *anim.Clip, name string) (*anim.Clip, error) {
	f, err := newFigure(r, false)
	if err == nil && c.Additive() {
		err = errAdditive
	}
	if err != nil {
		return nil, fmt.Errorf("clip %q cannot be mirrored: %w", c.Name(), err)
	}
	twins := f.twins()
	a := c.Animation()
	channels := convertMorphs(matchMorphs(r, r, twins, roles.Opposite), r.Skeleton, r.Skeleton, c, &a)
	for _, ch := range a.Channels {
		switch twin := twins[ch.Joint]; {
		case ch.Property == anim.Weights:
		case twin == anim.NoJoint:
			channels = append(channels, ch)
		default:
			channels = append(channels, (&carrier{
				from:     f,
				onto:     f,
				source:   ch.Joint,
				target:   twin,
				fromPose: f.tee,
				toPose:   f.tee,
				growth:   1,
				reflect:  true,
			}).carry(ch))
		}
	}
	for i := range a.Markers {
		m := &a.Markers[i]
		m.Name, m.ID = roles.Opposite(m.Name), roles.Opposite(m.ID)
	}
	a.Name = name
	a.Channels = channels
	return anim.Bake(r.Skeleton, a)
}

// twins returns each joint's counterpart across the body: by role, else by name,
// else by place. A joint in the middle is its own. One that only one side has,
// such as a holster, gets NoJoint.
func (f *figure) twins() []anim.Joint {
	s := f.Skeleton
	twins := make([]anim.Joint, s.Len())
	named := map[string]anim.Joint{}
	children := map[anim.Joint][]anim.Joint{}
	for j := range anim.Joint(s.Len()) {
		twins[j], named[s.Name(j)], children[s.Parent(j)] = anim.NoJoint, j, append(children[s.Parent(j)], j)
	}
	pair := func(a, b anim.Joint) {
		if a != anim.NoJoint && b != anim.NoJoint && twins[a] == anim.NoJoint && twins[b] == anim.NoJoint {
			twins[a], twins[b] = b, a
		}
	}
	for _, r := range anim.Roles() {
		if roles.SideOf(r) == anim.Left {
			pair(f.joint(r), f.joint(r.On(anim.Right)))
		}
	}
	for _, j := range between(s, anim.NoJoint, f.joint(anim.Head)) {
		pair(j, j)
	}
	for j := range anim.Joint(s.Len()) {
		if other, found := named[roles.Opposite(s.Name(j))]; found && other != j {
			pair(j, other)
		}
	}
	drivers := f.drivers()
	for j := range anim.Joint(s.Len()) {
		parent := matchOf(twins, s.Parent(j))
		if twins[j] != anim.NoJoint || drivers[j] || parent == anim.NoJoint && s.Parent(j) != anim.NoJoint {
			continue
		}
		image := f.tee[j].at
		image.X = -image.X
		best := anim.NoJoint
		least := 0.02 * f.leg
		if parent == s.Parent(j) && math.Abs(image.X) < least/2 {
			pair(j, j)
			continue
		}
		for _, other := range children[parent] {
			gap := f.tee[other].at.Sub(image).Len()
			if twins[other] == anim.NoJoint && !drivers[other] && gap < least {
				best = other
				least = gap
			}
		}
		pair(j, best)
	}
	return twins
}
