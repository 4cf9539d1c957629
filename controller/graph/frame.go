package graph

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/exact"
)

// frame is a pose and its gains. The pose is a weighted sum of clips and at most
// one pose that no clip has.
type frame struct {
	clips  []arbiter.Request
	pose   anim.Slot `state:"-"` // It is saved only while it has weight.
	weight float32   // Of the pose.
	gains  Gains
}

func newGains(joints int) Gains {
	both := make([]float32, 2*joints)
	return Gains{Kp: both[:joints:joints], Kd: both[joints:]}
}

// newFrame returns an empty frame with room for a number of clips.
func newFrame(s *anim.Skeleton, clips int) frame {
	return frame{
		clips: make([]arbiter.Request, 0, clips),
		pose:  anim.NewSlots(s, 1)[0],
		gains: newGains(s.Len()),
	}
}

func (g Gains) set(src Gains) {
	copy(g.Kp, src.Kp)
	copy(g.Kd, src.Kd)
}

func (f *frame) set(src *frame) {
	f.clips = append(f.clips[:0], src.clips...)
	f.weight = src.weight
	if src.weight > 0 {
		f.pose.CopyFrom(&src.pose)
	}
	f.gains.set(src.gains)
}

func (f *frame) clear() {
	f.clips = f.clips[:0]
	f.weight = 0
	clear(f.gains.Kp)
	clear(f.gains.Kd)
}

// lerp sets dst to the gains at w of the way from a to b. A nil a is zeros.
func lerp(dst, a, b []float32, w float64) {
	for i, to := range b {
		var from float32
		if a != nil {
			from = a[i]
		}
		dst[i] = float32(exact.Lerp(float64(from), float64(to), w))
	}
}

// canvas is what a state's code draws a frame on.
type canvas struct {
	Frame
	// A pose is checked on its way through these two, as one from a snapshot would be.
	slot  anim.Slot
	bytes []byte
}

func newCanvas(s *anim.Skeleton) *canvas {
	slot := anim.NewSlots(s, 1)[0]
	return &canvas{
		Frame: Frame{Pose: anim.NewPose(s), Gains: newGains(s.Len())},
		slot:  slot,
		bytes: make([]byte, 0, slot.Size()),
	}
}

// begin returns the frame to draw on, as the rest pose with a state's gains.
func (c *canvas) begin(gains Gains) Frame {
	c.Pose.Reset()
	c.set(gains)
	return c.Frame
}

// finish copies what was drawn, unless a number in it could do harm.
func (c *canvas) finish(dst *frame) bool {
	if !validGains(c.Kp...) || !validGains(c.Kd...) {
		return false
	}

	c.slot.Store(c.Pose)
	drawn := c.slot.Save(c.bytes)
	if err := dst.pose.Restore(drawn); err != nil {
		return false
	}
	dst.gains.set(c.Gains)
	return true
}
