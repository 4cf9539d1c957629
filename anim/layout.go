package anim

import (
	"slices"

	"github.com/poise/poise/anim/internal/kernel"
)

// layOut builds the rest pose and the layouts that every pose shares.
func (s *Skeleton) layOut(nodes []Node) {
	s.blocks = rowsFor(len(s.joints))
	s.setRest(nodes)
	s.setLayouts()

	parents := make([]int32, len(s.joints))
	for j, info := range s.joints {
		parents[j] = int32(info.parent)
	}
	s.hierarchy = kernel.NewHierarchy(parents)
}

// setRest fills in the rest pose. The lanes that pad the last block get the identity.
func (s *Skeleton) setRest(nodes []Node) {
	s.rest = make([]kernel.Row, s.blocks*kernel.BlockRows+rowsFor(s.morphs))
	rest := Pose{skeleton: s, rows: s.rest}
	for j := range s.blocks * kernel.Lanes {
		rest.set(Joint(j), Identity())
	}

	for j, info := range s.joints {
		rest.SetLocal(Joint(j), nodes[info.node].Rest)
		for m, morph := range info.morphs {
			rest.SetMorph(Joint(j), m, morph.Rest)
		}
	}
}

// setLayouts derives from the rest pose what blending needs.
func (t *tree) setLayouts() {
	t.blank = slices.Clone(t.rest)
	var rotations, linear []kernel.Track
	var restRotations []kernel.Row
	for r := 0; r < len(t.rest); {
		if !t.isRotation(r) {
			linear = append(linear, t.track(r))
			r++
			continue
		}
		rotations = append(rotations, t.track(r))
		restRotations = append(restRotations, t.rest[r:r+4]...)
		clear(t.blank[r : r+4])
		r += 4
	}

	t.restFrame[0] = kernel.NewSheet(kernel.NewLayout(rotations, nil), restRotations, nil)
	t.whole = kernel.NewLayout(rotations, linear)
}

// rowsFor returns how many rows hold some lanes.
func rowsFor(lanes int) int { return (lanes + kernel.Lanes - 1) / kernel.Lanes }

// maskRows is the length of a mask: a row per block, then the morphs' rows.
func (t *tree) maskRows() int { return t.blocks + rowsFor(t.morphs) }

func (t *tree) isRotation(row int) bool {
	return row < t.blocks*kernel.BlockRows && row%kernel.BlockRows < kernel.Translation
}

// track pairs a row of the pose with the row of a mask that weighs it. One mask row
// weighs a whole block, while each row of morph weights has its own.
func (t *tree) track(row int) kernel.Track {
	share := row / kernel.BlockRows
	if morphRow := row - t.blocks*kernel.BlockRows; morphRow >= 0 {
		share = t.blocks + morphRow
	}
	return kernel.Track{Pose: uint32(row), Share: uint32(share)}
}

// firstRows is where each property starts within a block.
var firstRows = [...]int{Translation: kernel.Translation, Rotation: kernel.Rotation, Scale: kernel.Scale}

// cell locates a joint's property, or one of its morph weights, in a pose.
func (t *tree) cell(j Joint, p Property, morph int) (row, lane int) {
	if p == Weights {
		_ = t.joints[j].morphs[morph] // An index past the joint's own must panic.
		m := t.joints[j].firstMorph + morph
		return t.blocks*kernel.BlockRows + m/kernel.Lanes, m % kernel.Lanes
	}
	return int(j)/kernel.Lanes*kernel.BlockRows + firstRows[p], int(j) % kernel.Lanes
}

// component is cell for the i-th number of any property.
func (t *tree) component(j Joint, p Property, i int) (row, lane int) {
	row, lane = t.cell(j, p, i)
	if p != Weights {
		row += i
	}
	return row, lane
}
