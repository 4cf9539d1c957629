package anim

// Rooting says how a clip's root motion is to be taken out of its pose, when a character
// is given the clip. The zero value has that found from the clip itself.
type Rooting struct {
	_ struct{}

	// Take marks raw capture, which may start anywhere, face any way, and have its floor
	// at any height. It is moved to start at the origin on the ground, facing +Z, and all
	// its travel and turning become root motion. Its feet are allowed to jitter.
	Take bool
	// Follows says that the root is to follow Joint, and not the one that would be found.
	Follows bool
	Joint   Joint
	// Axes are those along and about which it does. Zero means X, Z and yaw, and also Y
	// for a loop that climbs.
	Axes Axes
}

// Axes is a set of the ways in which a root can move, as a clip's start sees them.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
	AxisZ
	AxisYaw
	AxisNone // Adds no axis. Alone, it leaves all of a clip's travel in its pose.
)

// Rooting returns how the clip's root motion is to be taken out.
func (c *Clip) Rooting() Rooting { return c.rooting }

// WithRooting returns a clip that has another rooting and shares this one's frames.
func (c *Clip) WithRooting(r Rooting) *Clip {
	out := *c
	out.rooting = r
	return &out
}
