package conversation

import (
	"errors"
	"fmt"

	"github.com/poise/poise/internal/exact"
)

// Chunk is a run of frames for a stream.
type Chunk struct {
	_ struct{}

	Ticket Ticket    // Of the request that opened the stream, or from [Conversation.OpenStream].
	First  int64     // The index of its first frame in the stream, counting from 0.
	Frames []float32 // Whole frames, end to end; see [Format].
	// End marks the stream's end. Such a chunk may have no frames, and then First
	// is not looked at.
	End bool
}

// The reasons for refusing a chunk. Test for them with [errors.Is].
var (
	// ErrFull means that there will be room later. It also refuses a condition.
	ErrFull = errors.New("conversation: there is no room yet")
	// ErrTooLarge means that no room would ever come: the chunk is larger than the
	// buffer, or than what is left of it while playback waits for more frames.
	ErrTooLarge = errors.New("conversation: the chunk is too large")
	ErrGap      = errors.New("conversation: frames are missing before the chunk")
	ErrOverlap  = errors.New("conversation: the chunk repeats frames")
	ErrSize     = errors.New("conversation: the chunk is not one or more whole frames")
	ErrValue    = errors.New("conversation: the chunk has a bad value")
	ErrEnded    = errors.New("conversation: the stream has ended")
)

// farthest bounds a frame's numbers, so that blending them cannot overflow.
const farthest = 1e9

// count returns how many frames a chunk has, or why no stream could take it.
func (f *Format) count(c *Chunk) (int64, error) {
	n := int64(len(c.Frames) / f.Size())
	ragged := len(c.Frames)%f.Size() != 0
	switch {
	case c.Ticket == 0:
		return 0, errNoTicket
	case ragged, n == 0 && !c.End:
		return 0, fmt.Errorf("%w: it has %d numbers, and a frame has %d", ErrSize, len(c.Frames), f.Size())
	case n > f.capacity:
		return 0, fmt.Errorf("%w: it has %d frames, and the buffer holds %d", ErrTooLarge, n, f.capacity)
	}
	return n, nil
}

// checkValues finds the first number that is out of range, or else the first zero
// rotation, in whole frames. Its error counts the frames from first.
func (f *Format) checkValues(frames []float32, first int64) error {
	for at, x := range frames {
		if !(x >= -farthest && x <= farthest) { // NaN fails both tests.
			return f.badValue(first, at, fmt.Sprintf("%g is not a number from %g to %g", x, -farthest, farthest))
		}
	}

	size := f.Size()
	morphsAt := f.morphsAt()
	for frame := 0; frame < len(frames); frame += size {
		for at := frame; at < frame+morphsAt; at += jointSize {
			if rotationOf(frames[at:]) == (exact.Quat{}) {
				return f.badValue(first, at, "the rotation is zero")
			}
		}
	}
	return nil
}

// badValue returns an error that names the frame, and the joint or morph weight,
// at an offset into a run of frames that begins with first.
func (f *Format) badValue(first int64, offset int, what string) error {
	frame := first + int64(offset/f.Size())
	at := offset % f.Size()
	if at >= f.morphsAt() {
		return fmt.Errorf("%w: frame %d: morph weight %d: %s", ErrValue, frame, at-f.morphsAt(), what)
	}
	joint := f.skeleton.Name(f.joints[at/jointSize])
	return fmt.Errorf("%w: frame %d: joint %q: %s", ErrValue, frame, joint, what)
}
