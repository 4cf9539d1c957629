package layers

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Aim says what a character aims with. Package aim has the commands.
type Aim struct {
	_ [0]func()

	With string     `yaml:",short" default:"rightHand"` // The socket, joint or role whose axis is aimed.
	Axis mgl32.Vec3 `range:"-1e6,1e6"`                  // That axis. Without one, it is what points ahead in the level pose, or else +Z.

	Level string // A clip that ends aiming straight ahead. Without one, whatever is playing is turned.
	Up    string // One that ends aiming up.
	Down  string // One that ends aiming down.
	Mask  string `default:"upper"` // What those poses cover.

	TwoHanded    bool           // Whether the other hand keeps its place on the one that aims.
	UnderActions bool           // Whether an action that covers the arm takes it off the target.
	Fade         *time.Duration `range:"0,86400" default:"0.2"` // Seconds to take aim, to change targets, and to stop.
	MaxYaw       *float64       `range:"0,150" default:"90"`    // Degrees to either side that it can aim.
}
