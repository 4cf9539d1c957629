package golden

import (
	"maps"
	"slices"
)

// file is a golden file that has been read.
type file struct {
	header
	runs []*recordedRun
}

// recordedRun is one run of a file. It keeps the changes from tick to tick, as the
// text does, since whole states could take far more memory than that.
type recordedRun struct {
	name   string
	joints []joint
	ticks  []recordedTick
	last   int64 // The run's last tick, recorded or not.
}

// recordedTick is one tick of a run, with a change for each of its lines.
type recordedTick struct {
	tick    int64
	line    int
	posed   bool
	changes []func(*cursor)
}

// cursor steps through a recorded run's states.
type cursor struct {
	state
	left   []recordedTick
	joints []local // As of the last pose.
}

func (r *recordedRun) start() *cursor {
	return &cursor{state: startState(), left: r.ticks, joints: restPose(r.joints)}
}

// step moves to the next tick, leaving copies of earlier states as they were.
func (c *cursor) step() *recordedTick {
	t := &c.left[0]
	c.left = c.left[1:]

	c.tick = t.tick
	c.events = nil
	c.pose = nil
	c.ports = maps.Clone(c.ports)
	for _, change := range t.changes {
		change(c)
	}
	if t.posed {
		c.pose = slices.Clone(c.joints)
	}
	return t
}
