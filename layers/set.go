package layers

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
)

// Set is content: which of a library's clips a character uses for what. Only
// Idle is required; whatever else is missing turns its feature off.
type Set struct {
	_                   struct{}
	Idle                []Variant
	Locomotion          Locomotion
	Talk, Listen, Think []Gesture
	Pointing            []Pointing
	Actions             map[string]Action
	Aim                 *Aim
}

// Variant is one of several clips that are drawn at random, never the same
// twice running if there is another.
type Variant struct {
	_        struct{}
	Clip     string             `yaml:",short"`
	Weight   *float64           // How often it is drawn; nil means 1, and 0 never.
	Emotions map[string]float64 // Multiplies Weight while the character has that emotion.
}

// Gesture is a loop for talking, listening or thinking.
type Gesture struct {
	_ struct{}
	Variant
	Mask         string // Empty means "upper".
	Additive     bool   // Whether to add its difference from its first frame.
	Intro, Outro string // Optional clips before and after the loop.
	// Walking is a clip whose difference from its first frame is added to the arm
	// swing. Empty means Clip's difference from the first idle pose.
	Walking string
}

// Pointing is a clip that raises an arm, and may lower it again. What is nil is
// measured.
type Pointing struct {
	_         [0]func()
	Clip      string `yaml:",short"`
	Arm       *anim.Side
	Apex      *time.Duration
	Direction *mgl32.Vec3 // Where it points at the apex, in model space.
	BlendOut  bool        // Whether to fade from the apex even if the clip lowers the arm.
}

// Profile is a set with its tuning. In one that a character changes to, either may
// be left zero as a whole, to keep the character's own.
type Profile struct {
	_      struct{}
	Set    Set
	Config Config
}
