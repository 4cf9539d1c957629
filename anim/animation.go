package anim

import (
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
)

// Animation is a clip in editable form: keys as glTF defines them.
type Animation struct {
	_         struct{}
	Name      string
	Duration  time.Duration // Raised to the latest key, so zero means "up to it".
	FrameRate float64       // What frame numbers count in; zero means 30.
	Channels  []Channel     // At most one for each joint and property.
	Markers   []Marker
	Curves    []Curve
	Rooting   Rooting
	Borrowed  bool  // Whether it was made by role, from another humanoid's clip or as a mirror image.
	MaxBytes  int64 // Limits the baked frames; zero means 1 GiB.
}

// Property is what a channel animates.
type Property uint8

// The properties.
const (
	Translation Property = iota // x, y, z
	Rotation                    // x, y, z, w
	Scale                       // x, y, z
	Weights                     // One number for each of the joint's morph targets.
)

// String returns the property's glTF path, such as "rotation".
func (p Property) String() string {
	return names.Of(p, []string{"translation", "rotation", "scale", "weights"})
}

// Interpolation is how a channel passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear      Interpolation = iota // Rotations take the short arc at an even rate.
	Step                             // The value changes exactly at each key.
	CubicSpline                      // Each key is in-tangent, value, out-tangent; tangents are per second.
)

// Channel animates one property of one joint. It holds its end values outside
// its keys.
type Channel struct {
	_             struct{}
	Joint         Joint
	Property      Property
	Interpolation Interpolation
	Times         []time.Duration // Never decreasing; equal neighbours make a jump.
	Values        []float32
}

// Marker names a moment of a clip.
type Marker struct {
	_        struct{}
	Name     string
	ID       string // Empty means the name.
	Time     time.Duration
	Duration time.Duration // If positive, the marker opens a window this long.
	Payload  any
	// Inherited says that a character file wrote it for the clip that this one was made from.
	// Such a marker is no part of a snapshot's identity, since the one that it copies is.
	Inherited bool
}

// width returns how many numbers make one value.
func (c *Channel) width(s *Skeleton) int {
	switch c.Property {
	case Rotation:
		return 4
	case Weights:
		return len(s.joints[c.Joint].morphs)
	}
	return 3
}

func (c *Channel) check(s *Skeleton) error {
	if c.Property > Weights || c.Interpolation > CubicSpline {
		return errors.New("unknown property or interpolation")
	}

	width := c.width(s)
	perKey := width
	if c.Interpolation == CubicSpline {
		perKey *= 3
	}
	want := len(c.Times) * perKey
	switch {
	case len(c.Times) == 0:
		return errors.New("there are no keys")
	case width == 0:
		return errors.New("the joint has no morph targets")
	case len(c.Values) != want:
		return fmt.Errorf("%d keys need %d numbers, not %d", len(c.Times), want, len(c.Values))
	}

	for i, v := range c.Values {
		if !exact.Finite(float64(v)) {
			return fmt.Errorf("key %d: a value is not finite", i/perKey)
		}
	}

	keys := keyCurve{Channel: c, stride: width, count: width}
	for i, t := range c.Times {
		switch {
		case t < 0 || t > exact.MaxDuration:
			return fmt.Errorf("key %d: time %v is out of range", i, t)
		case i > 0 && t < c.Times[i-1]:
			return fmt.Errorf("key %d: time decreases", i)
		case c.Property == Rotation && keys.element(i, keyValue) == exact.Quat{}:
			return fmt.Errorf("key %d: the rotation is zero", i)
		}
	}
	return nil
}
