package bvh

import (
	"math"
	"slices"

	"github.com/poise/poise/internal/exact"
)

// A BVH file says nothing of its units or of which way is up, and writers disagree on
// what a position channel means. This file tells those from the figure itself.

// Figure is a file with its positions understood.
type Figure struct {
	*File
	// Absolute says that a position channel replaces its joint's offset, instead of
	// adding to it.
	Absolute bool
}

// NewFigure takes positions to add to offsets, as three.js does, unless those of the
// limbs plainly repeat the offsets, as they do from Blender and MotionBuilder. Adding
// those would make every bone twice as long.
func NewFigure(f *File) Figure {
	bones := 0
	repeats := 0
	for i, j := range f.Joints {
		if f.Frames == 0 || j.Parent < 0 || !j.Moves() || j.Offset.Len() == 0 {
			continue
		}
		position, _ := f.Channels(0, i)
		bones++
		if position.Sub(j.Offset).Len() < j.Offset.Len()/4 {
			repeats++
		}
	}
	return Figure{File: f, Absolute: 2*repeats > bones}
}

// Local returns a joint's place and rotation in its parent at a frame.
func (f Figure) Local(frame, joint int) (exact.Vec, exact.Quat) {
	j := &f.Joints[joint]
	position, rotation := f.Channels(frame, joint)
	offset := j.Offset
	for _, c := range j.channels {
		if f.Absolute && !c.turns {
			offset = offset.Reject(c.axis)
		}
	}
	return position.Add(offset), rotation
}

// positions returns where every joint is at a frame.
func (f Figure) positions(frame int) []exact.Vec {
	positions := make([]exact.Vec, len(f.Joints))
	rotations := make([]exact.Quat, len(f.Joints))
	for i, j := range f.Joints {
		if f.Frames == 0 {
			positions[i] = j.Offset
			rotations[i] = exact.Quat{W: 1}
		} else {
			positions[i], rotations[i] = f.Local(frame, i)
		}
		if j.Parent >= 0 {
			positions[i] = positions[j.Parent].Add(rotations[j.Parent].Rotate(positions[i]))
			rotations[i] = rotations[j.Parent].Mul(rotations[i])
		}
	}
	return positions
}

// Looks returns up to a few dozen frames, spread over the take.
func (f Figure) Looks() (frames []int) {
	const most = 48
	count := min(f.Frames, most)
	for i := range count {
		frames = append(frames, i*f.Frames/count)
	}
	return frames
}

// Unit is a length that files are written in.
type Unit struct {
	Name   string
	Metres float64
}

// Units are those that [Figure.Unit] chooses among.
var Units = []Unit{
	{Name: "metres", Metres: 1},
	{Name: "feet", Metres: 0.3048},
	{Name: "decimetres", Metres: 0.1},
	{Name: "the units of Carnegie Mellon's ASF files", Metres: 0.0254 / 0.45},
	{Name: "inches", Metres: 0.0254},
	{Name: "centimetres", Metres: 0.01},
	{Name: "millimetres", Metres: 0.001},
}

// Unit returns the unit in which the figure is nearest to the size of a person.
func (f Figure) Unit() Unit {
	// Along the bones, a person is about this many metres from a fingertip to a toe.
	const personSpan = 2.4
	span := f.span()
	best := Units[0]
	leastMisfit := math.Inf(1)
	for _, unit := range Units {
		ratio := span * unit.Metres / personSpan
		if misfit := max(ratio, 1/ratio); misfit < leastMisfit {
			best = unit
			leastMisfit = misfit
		}
	}
	return best
}

// span returns the length of the longest way along the bones between two of their ends,
// which no pose changes. A figure with no fork has only the way down from its root.
func (f Figure) span() (longest float64) {
	positions := f.positions(0)
	below := make([]float64, len(f.Joints)) // The longest way down from each joint, so far.
	limbs := make([]int, len(f.Joints))
	forked := 0.0
	for i, j := range slices.Backward(f.Joints) {
		if j.Parent < 0 {
			longest = max(longest, below[i])
			continue
		}
		way := below[i] + positions[i].Sub(positions[j.Parent]).Len()
		limbs[j.Parent]++
		if limbs[j.Parent] > 1 {
			forked = max(forked, way+below[j.Parent])
		}
		below[j.Parent] = max(below[j.Parent], way)
	}
	if forked > 0 {
		return forked
	}
	return longest
}

// StandsAlongZ reports whether Z is up rather than Y: whether the figure is much longer
// that way, and yet is no animal, nor someone lying down, on a floor at Y = 0.
func (f Figure) StandsAlongZ() bool {
	var lengthY, lengthZ, floorY, floorZ float64
	frames := f.Looks()
	if frames == nil {
		frames = []int{0}
	}
	for _, frame := range frames {
		low, high := f.bounds(frame)
		lengthY += high.Y - low.Y
		lengthZ += high.Z - low.Z
		floorY += math.Abs(low.Y)
		floorZ += math.Abs(low.Z)
	}

	standsOnY := floorY < lengthY/4
	standsOnZ := floorZ < lengthZ/4
	return lengthZ > 1.5*lengthY && (standsOnZ || !standsOnY)
}

// bounds returns the corners of the box round the joints at a frame. It leaves out
// a root that only marks the origin, with the whole figure as its one child.
func (f Figure) bounds(frame int) (low, high exact.Vec) {
	positions := f.positions(frame)
	if len(positions) > 1 && f.Joints[1].Moves() && !f.Absolute {
		positions = positions[1:]
	}
	low = positions[0]
	high = positions[0]
	for _, p := range positions {
		low = low.Min(p)
		high = high.Max(p)
	}
	return low, high
}
