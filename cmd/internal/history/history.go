// Package history keeps a character's last frames for hosts in C and JavaScript, which
// then read sockets at any time among them.
package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/cmd/internal/fault"
)

// mostFrames is the most that a history holds, which is ten seconds at 100 Hz.
const mostFrames = 1000

// History is the frames of one character.
type History struct {
	character *poise.Character
	frames    []*poise.Frame // Oldest first, and each later than the one before.
	spare     []*poise.Frame // Dropped ones, which have their room already.
	scratch   poise.Frame
	pose      *anim.Pose
}

// New returns an empty history of a character.
func New(c *poise.Character) *History {
	return &History{character: c, pose: anim.NewPose(c.Definition().Rig().Skeleton())}
}

// Keep adds the last tick's frame, and drops the oldest of any more than count. It also drops
// those that are no earlier than the new one, since a restore has undone them.
func (h *History) Keep(count int) error {
	if count < 1 || count > mostFrames {
		return fmt.Errorf("from 1 to %d frames can be kept, not %d", mostFrames, count)
	}

	undone, _ := h.search(h.character.Now())
	h.drop(undone, len(h.frames))
	h.drop(0, max(0, len(h.frames)+1-count))

	frame := h.take()
	h.character.Keep(frame)
	h.frames = append(h.frames, frame)
	return nil
}

// search returns the index of the first frame that is not before a time, and whether it is at it.
func (h *History) search(t time.Duration) (index int, found bool) {
	return slices.BinarySearchFunc(h.frames, t, func(f *poise.Frame, t time.Duration) int {
		return cmp.Compare(f.Time(), t)
	})
}

func (h *History) drop(from, to int) {
	h.spare = append(h.spare, h.frames[from:to]...)
	h.frames = slices.Delete(h.frames, from, to)
}

func (h *History) take() *poise.Frame {
	if len(h.spare) == 0 {
		return new(poise.Frame)
	}
	last := len(h.spare) - 1
	frame := h.spare[last]
	h.spare = h.spare[:last]
	return frame
}

// Sockets returns the world transforms that some sockets had at a time, in dst if it has the
// capacity. The present needs no frame, and any other time must lie among them.
func (h *History) Sockets(dst []mgl32.Mat4, t time.Duration, sockets []anim.Socket) ([]mgl32.Mat4, error) {
	i, found := h.search(t)
	switch {
	case t == h.character.Now():
		h.character.Keep(&h.scratch)
	case found:
		return h.frames[i].Sockets(dst, h.pose, sockets...), nil
	case len(h.frames) == 0:
		return nil, fault.Errorf(fault.Refused, "there is no frame for %v: keep one after each tick", t)
	case i == 0 || i == len(h.frames):
		return nil, fault.Errorf(fault.Refused, "there is no frame for %v: those kept are from %v to %v",
			t, h.frames[0].Time(), h.frames[len(h.frames)-1].Time())
	default:
		h.scratch.Between(h.frames[i-1], h.frames[i], t)
	}
	return h.scratch.Sockets(dst, h.pose, sockets...), nil
}

// Bodies is [poise.Frame.Bodies] for the last two frames.
func (h *History) Bodies(dst []poise.Body, sockets []anim.Socket) ([]poise.Body, error) {
	count := len(h.frames)
	if count < 2 {
		return nil, fault.Errorf(fault.Refused, "velocities need two frames, and there are %d: keep one after each tick", count)
	}
	return h.frames[count-1].Bodies(dst, h.pose, h.frames[count-2], sockets...), nil
}
