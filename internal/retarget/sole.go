package retarget

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
)

// sole is the underside of a foot in the T-pose.
type sole struct {
	ankle, toes anim.Joint // The ankle twice if there are no toes.
	heel        exact.Vec  // From the ankle.
	ball, tip   exact.Vec  // From the toes.
	ankleHeight float64
	ballHeight  float64
}

// The proportions of a person's foot.
const (
	usualBall = 0.16 // How far the ball is ahead of the ankle, in leg lengths.
	usualHeel = 0.4  // How far the heel is behind the ankle, for each unit of that.
	usualToes = 0.55 // How far the tip is ahead of the ball, likewise.
)

// sole outlines a foot: as a person's where measured is 0, and as the meshes do where it is 1.
func (f *figure) sole(side anim.Side, measured float64) sole {
	s := sole{ankle: f.joint(anim.LeftFoot.On(side)), toes: f.joint(anim.LeftToes.On(side))}
	s.ankleHeight = f.neutral[s.ankle].at.Y

	var foot exact.Vec // From the ankle to the ball, level.
	if s.toes == anim.NoJoint {
		// The ball is taken to be a fifth as high as the ankle.
		foot = exact.Forward.Scale(usualBall * f.leg)
		s.toes = s.ankle
		s.ball = foot.Sub(exact.Up.Scale(0.8 * s.ankleHeight))
		s.tip = s.ball
		s.ballHeight = exact.Mul(0.2, s.ankleHeight)
	} else {
		ball := f.neutral[s.toes].at
		foot = ball.Sub(f.neutral[s.ankle].at).Level()
		s.ballHeight = ball.Y
		usual := exact.Mul(usualToes, foot.Len())
		long := exact.Mul(flesh, f.reach(s.toes, s.ankleHeight/2).Z-ball.Z)
		s.tip = foot.Unit().Scale(exact.Lerp(usual, exact.Clamp(long, usual, 4*usual), measured))
	}

	s.heel = foot.Scale(-usualHeel).Sub(exact.Up.Scale(s.ankleHeight))
	return s
}

// length returns how far the tip is ahead of the ankle.
func (s *sole) length() float64 {
	return s.heel.Level().Len()/usualHeel + s.tip.Sub(s.ball).Len()
}
