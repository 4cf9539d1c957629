package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
)

// check returns an error for a scene that cannot be drawn.
func (s *Scene) check() error {
	if s.Model == nil || s.Model.Skeleton == nil {
		return errors.New("there is no model")
	}
	if len(s.Frames) == 0 {
		return errors.New("there are no frames")
	}

	for i := range s.Frames {
		if i > 0 && s.Frames[i].Time < s.Frames[i-1].Time {
			return fmt.Errorf("frame %d: time decreases", i)
		}
		if err := s.Frames[i].check(s.Model.Skeleton); err != nil {
			return fmt.Errorf("frame %d: %w", i, err)
		}
	}
	for i := range s.Model.Meshes {
		if err := checkMesh(s.Model, &s.Model.Meshes[i]); err != nil {
			return fmt.Errorf("mesh %d %q: %w", i, s.Model.Meshes[i].Name, err)
		}
	}
	if err := s.Chart.check(); err != nil {
		return err
	}
	return s.View.Check()
}

func (c *Chart) check() error {
	desiredFits := c.Desired == nil || len(c.Desired) == len(c.Ports)
	if len(c.Weight) != len(c.Ports) || !desiredFits {
		return fmt.Errorf("the chart has %d ports but %d rows of weights and %d of desired weights",
			len(c.Ports), len(c.Weight), len(c.Desired))
	}
	return nil
}

func (f *Frame) check(s *anim.Skeleton) error {
	joints := s.Len()
	switch {
	case len(f.Joints) != joints:
		return fmt.Errorf("it has %d matrices for %d joints", len(f.Joints), joints)
	case f.Morphs != nil && len(f.Morphs) != joints:
		return fmt.Errorf("it has morph weights for %d of %d joints", len(f.Morphs), joints)
	case !exact.Finite(f.Root[:]...):
		return errors.New("the root is not finite")
	}
	for j := range f.Joints {
		if !exact.Finite(f.Joints[j][:]...) {
			return fmt.Errorf("joint %d is not finite", j)
		}
	}
	for j, weights := range f.Morphs {
		if len(weights) != len(s.Morphs(anim.Joint(j))) || !exact.Finite(weights...) {
			return fmt.Errorf("joint %d lacks a finite weight for each morph target", j)
		}
	}
	for i, t := range f.Targets {
		if !exact.Finite(t.Position[:]...) {
			return fmt.Errorf("target %d is not finite", i)
		}
	}
	return nil
}

func checkMesh(model *clips.Model, m *clips.Mesh) error {
	n := len(m.Positions)
	missing := func(j anim.Joint) bool { return j < 0 || int(j) >= model.Skeleton.Len() }
	tooLong := func(morph clips.MeshMorph) bool { return max(len(morph.Positions), len(morph.Normals)) > n }
	switch {
	case slices.ContainsFunc(m.Indices, func(i uint32) bool { return uint64(i) >= uint64(n) }):
		return errors.New("a triangle names a vertex that does not exist")
	case (m.Skin < 0 || len(m.Morphs) > 0) && missing(m.Joint):
		return fmt.Errorf("joint %d does not exist", m.Joint)
	case len(m.Morphs) > 0 && len(m.Morphs) != len(model.Skeleton.Morphs(m.Joint)):
		return errors.New("its morphs are not those of its joint")
	case slices.ContainsFunc(m.Morphs, tooLong):
		return errors.New("a morph moves a vertex that does not exist")
	case len(m.Colors) > 0 && len(m.Colors) != n || m.Texture != nil && len(m.UVs) != n:
		return errors.New("it lacks colours or UVs for some vertices")
	case m.Skin < 0:
		return nil
	case m.Skin >= len(model.Skins):
		return fmt.Errorf("skin %d does not exist", m.Skin)
	case len(m.Joints) != n || len(m.Weights) != n:
		return errors.New("it lacks joints or weights for some vertices")
	}

	skin := &model.Skins[m.Skin]
	if len(skin.InverseBind) != len(skin.Joints) || slices.ContainsFunc(skin.Joints, missing) {
		return fmt.Errorf("skin %d does not fit the skeleton", m.Skin)
	}
	for v, joints := range m.Joints {
		for k, j := range joints {
			if m.Weights[v][k] != 0 && int(j) >= len(skin.Joints) {
				return fmt.Errorf("vertex %d: its skin has no joint %d", v, j)
			}
		}
	}
	return nil
}

// Check returns an error for a view that cannot be drawn.
func (v *View) Check() error {
	for _, side := range [...]int{v.Width, v.Height} {
		if side != 0 && (side < minSide || side > maxSide) {
			return fmt.Errorf("a width or height of %d is not from %d to %d", side, minSide, maxSide)
		}
	}
	switch {
	case !exact.Finite(float32(v.Yaw)):
		return errors.New("the yaw is not finite")
	case !(v.Pitch >= 0 && v.Pitch <= 89):
		return fmt.Errorf("a pitch of %v is not from 0 to 89", v.Pitch)
	case v.Columns < 0:
		return errors.New("the number of columns is negative")
	}
	return nil
}
