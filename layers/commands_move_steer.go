package layers

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/exact"
)

type steerCommand struct {
	Steer [2]float32 // The velocity to have until it is changed, as [x, z] in m/s; [0, 0] stops.
}

func (c *steerCommand) give(s *Stack) error { return s.Steer(mgl32.Vec3{c.Steer[0], 0, c.Steer[1]}) }

type facingCommand struct {
	Facing *facing `is:"number | 'travel'"` // A yaw in degrees to keep facing, and so strafe; travel ends that.
}

func (c *facingCommand) give(s *Stack) error {
	if c.Facing.travel {
		s.FaceTravel()
		return nil
	}
	return s.SetFacing(c.Facing.yaw.radians())
}

// facing is a yaw, or the word "travel".
type facing struct {
	yaw    degrees
	travel bool
}

const travelWord = "travel"

func (f *facing) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), travelWord) {
		*f = facing{travel: true}
		return nil
	}

	yaw, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !exact.Finite(yaw) {
		return fmt.Errorf("%q is neither a yaw in degrees nor %s", text, travelWord)
	}
	*f = facing{yaw: degrees(yaw)}
	return nil
}

func (f facing) EncodeValue() any {
	if f.travel {
		return travelWord
	}
	return f.yaw
}

// followDistance is the metres that a command keeps from its target unless it says.
const followDistance = 1.5

type followCommand struct {
	Follow   mgl32.Vec3 // A position to keep near. Give it again as it moves.
	Distance *float32   `range:"0," default:"1.5"`   // The metres to keep from it.
	Speed    float32    `range:"0," command:"takes"` // The greatest speed in m/s; by default, the fastest gait's.
}

func (c *followCommand) give(s *Stack) error {
	_, err := s.Follow(c.Follow, FollowOptions{Distance: valueOr(c.Distance, followDistance), Speed: c.Speed})
	return err
}

type jumpCommand struct {
	Jump float32 `range:"0,1e6"` // Jumps at this many m/s upwards, unless an action or a state has the root.
}

func (c *jumpCommand) give(s *Stack) error {
	if err := s.Jump(c.Jump); !errors.Is(err, ErrBusy) {
		return err
	}
	return nil
}
