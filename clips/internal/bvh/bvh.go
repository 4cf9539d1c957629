// Package bvh reads Biovision hierarchy files: a skeleton, and one take of motion.
package bvh

import (
	"fmt"
	"strings"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
)

// File is a BVH file, in its own units and axes.
type File struct {
	Joints    []Joint // In file order, so parents come first. End sites are among them.
	FrameTime float64 // In seconds.
	Frames    int
	Warnings  []Warning

	width  int       // How many numbers a frame has.
	values []float32 // Frame by frame.
}

// Joint is a root, a joint or an end site.
type Joint struct {
	Name   string
	Parent int // -1 for a root.
	Offset exact.Vec

	channels []channel
	first    int // Where its channels start in a frame.
}

// channel moves a joint along an axis, or turns it about that by degrees.
type channel struct {
	axis  exact.Vec
	turns bool
}

// Warning is something wrong that did not stop the file from being read.
type Warning struct {
	Line    int
	Message string
}

// Parse reads a file. An error gives the line at fault.
func Parse(data []byte, limits files.Limits) (*File, error) {
	text, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	p := &parser{scanner: scanner{rest: string(text), line: 1}, limits: limits, file: &File{}}

	err = p.readHierarchy()
	if err == nil {
		err = p.readMotion()
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", p.line, err)
	}
	return p.file, nil
}

// Moves reports whether the joint has a position channel.
func (j *Joint) Moves() bool { return j.has(false) }

// Turns reports whether the joint has a rotation channel.
func (j *Joint) Turns() bool { return j.has(true) }

func (j *Joint) has(turns bool) bool {
	for _, c := range j.channels {
		if c.turns == turns {
			return true
		}
	}
	return false
}

// Channels returns what a frame's numbers say of a joint. Its rotations compose in
// the order that they are listed, so the last is applied to the joint first.
func (f *File) Channels(frame, joint int) (position exact.Vec, rotation exact.Quat) {
	j := &f.Joints[joint]
	values := f.values[frame*f.width+j.first:]
	rotation = exact.Quat{W: 1}
	for i, c := range j.channels {
		if c.turns {
			rotation = rotation.Mul(exact.AxisAngle(c.axis, exact.Radians(float64(values[i]))))
		} else {
			position = position.Add(c.axis.Scale(float64(values[i])))
		}
	}
	return position, rotation
}

// channelNamed reads a name such as "Zrotation", in any case.
func channelNamed(name string) (c channel, known bool) {
	name = strings.ToLower(name)
	axes := map[byte]exact.Vec{'x': {X: 1}, 'y': {Y: 1}, 'z': {Z: 1}}
	if name == "" {
		return c, false
	}
	c.axis, known = axes[name[0]]
	c.turns = name[1:] == "rotation"
	return c, known && (c.turns || name[1:] == "position")
}
