package springs

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
)

// VRM's drag is a loss for each step, so its springs change with the length of one. Steps
// are therefore always the 60th of a second that avatars are tuned for, on poses between
// those of two frames. A frame that falls between steps shows part of the next, and forgets it.
const (
	stepsASecond = 60
	stepTime     = time.Second / stepsASecond

	// slack is how near a step's end must be to a frame to count as at it, since
	// frames at the same rate are rounded to the nanosecond or to 32 bits.
	slack = 2 * time.Microsecond

	// longestFrame is how much of a frame is stepped through. It bounds the frame's work.
	longestFrame = 15 * stepTime
)

// stage is one presenter's springs.
type stage struct {
	*tables
	started bool          // Whether there has been a frame since the last cut.
	owed    time.Duration // From the last step to the last frame.

	earlier, later []local // By node, as the last two frames posed them.
	swings         []swing // By bone.

	// The world as the last pass had it.
	frames  []frame // By node.
	unmoved []frame // By node, with the bends of the step before.
	shapes  []shape // By collider.
	scale   float64 // The root's.
}

// swing is a bone's history. Its tips are in the space of its centre, or else of the world.
type swing struct {
	tip, lastTip exact.Vec  // After the last step, and after the one before.
	bend         exact.Quat // From the posed rotation to the last step's,
	shown        exact.Quat // and to the last frame's.
}

func newStage(t *tables) *stage {
	return &stage{
		tables:  t,
		earlier: make([]local, len(t.nodes)),
		later:   make([]local, len(t.nodes)),
		swings:  make([]swing, len(t.bones)),
		frames:  make([]frame, len(t.nodes)),
		unmoved: make([]frame, len(t.nodes)),
		shapes:  make([]shape, len(t.colliders)),
	}
}

// Cut has the next frame start the springs at rest, on its pose.
func (s *stage) Cut() { s.started = false }

// ShiftOrigin moves all that the stage remembers of the world.
func (s *stage) ShiftOrigin(origin mgl32.Vec3) {
	shift := exact.V(origin)
	s.later[0].translation = s.later[0].translation.Sub(shift)
	for i := range s.shapes {
		s.shapes[i].start = s.shapes[i].start.Sub(shift)
	}
	for i := range s.swings {
		swing := &s.swings[i]
		if s.bones[i].center == none {
			swing.tip = swing.tip.Sub(shift)
			swing.lastTip = swing.lastTip.Sub(shift)
		}
	}
}

// Present brings the springs up to a frame, and bends its pose.
func (s *stage) Present(pose *anim.Pose, root layers.Root, dt time.Duration) {
	switch {
	case !s.started:
		s.capture(pose, root)
		s.start()
	case dt > 0:
		s.capture(pose, root)
		s.advance(dt)
	}

	for i := range s.bones {
		joint := s.nodes[s.bones[i].node].joint
		shown := pose.Local(joint)
		shown.Rotation = exact.Q(shown.Rotation).Mul(s.swings[i].shown).Quat32()
		pose.SetLocal(joint, shown)
	}
}

func (s *stage) capture(pose *anim.Pose, root layers.Root) {
	s.earlier, s.later = s.later, s.earlier
	s.later[0] = localOfRoot(root)
	for i := 1; i < len(s.nodes); i++ {
		s.later[i] = localOf(pose.Local(s.nodes[i].joint))
	}
}

func (s *stage) start() {
	for i := range s.swings {
		s.swings[i].bend = exact.Identity
	}
	s.started = true
	s.owed = 0
	s.run(pass{kind: settling, at: 1})
}

// advance takes the steps that end within a frame.
func (s *stage) advance(dt time.Duration) {
	fractionAt := func(before time.Duration) float64 { return 1 - float64(before)/float64(dt) }

	// The springs are carried through the start of a long frame as they are.
	if dt > longestFrame {
		s.owed = longestFrame
		s.run(pass{kind: settling, at: fractionAt(s.owed)})
	} else {
		s.owed += dt
	}

	for s.owed >= stepTime-slack {
		s.owed -= stepTime
		if s.owed < slack {
			s.owed = 0
		}
		s.run(pass{kind: stepping, at: fractionAt(s.owed), length: 1})
	}
	if s.owed > 0 {
		s.run(pass{kind: previewing, at: 1, length: float64(s.owed) / float64(stepTime)})
	}
}
