package conversation

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/problem"
)

type chunkCommand struct {
	Chunk []chunkKeys // Frames for the stream.
}

// chunkKeys take their frames from one of Clip, Frames and Data.
type chunkKeys struct {
	Clip     string         `yaml:",short"` // A clip to take the frames from.
	From     *time.Duration // Seconds into the clip, which loops. The default is the first frame's time in the stream.
	Duration *time.Duration // Seconds of the clip. The default is up to its end.
	Frames   [][]float32    // In place of clip, a list of numbers for each frame.
	Data     packedFrames   `is:"name"` // In place of clip, little-endian 32-bit floats in base 64.

	Ticket *Ticket // The default is the stream's.
	First  *int64  // The first frame's index. The default is the next.
	End    bool    // Marks the end of the stream.
}

// packedFrames are little-endian float32s, in base 64.
type packedFrames []float32

func (f packedFrames) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, plain.Slice(f)), nil
}

func (f *packedFrames) UnmarshalText(text []byte) error {
	bytes, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(bytes)%4 != 0 {
		return errors.New("expected numbers of four bytes each, in base 64")
	}
	*f = make(packedFrames, len(bytes)/4)
	copy(plain.Slice(*f), bytes)
	return nil
}

func (c *Conversation) recordChunk(chunk *Chunk) {
	j := journal.Of(&c.tap)
	if j == nil {
		return
	}
	keys := chunkKeys{Ticket: new(chunk.Ticket), End: chunk.End}
	if len(chunk.Frames) > 0 {
		keys.First = new(chunk.First)
		keys.Data = slices.Clone(chunk.Frames)
	}
	j.Add(chunkCommand{Chunk: []chunkKeys{keys}})
}

func (k *chunkCommand) give(c *Conversation) error {
	var problems problem.List
	for i := range k.Chunk {
		problems.Add(problem.Index("", i), k.Chunk[i].push(c))
	}
	return problems.Err()
}

func (k *chunkKeys) push(c *Conversation) (err error) {
	stream := c.Stream()
	chunk := Chunk{Ticket: ticketOr(k.Ticket, stream.Ticket), First: stream.Next, End: k.End}
	if k.First != nil {
		chunk.First = *k.First
	}
	if c.def.format != nil { // Otherwise Push will say that there is no stream.
		chunk.Frames, err = k.frames(c.def, chunk.First)
	}
	if err != nil {
		return err
	}
	return c.Push(chunk)
}

// frames returns the chunk's numbers, given the index of its first frame.
func (k *chunkKeys) frames(def *Definition, first int64) ([]float32, error) {
	listed := k.Frames != nil
	packed := k.Data != nil
	switch {
	case k.Clip != "" && (listed || packed), listed && packed:
		return nil, errors.New("a chunk takes its frames from only one of clip, frames and data")
	case k.Clip != "":
		return k.sample(def, first)
	case k.From != nil || k.Duration != nil:
		return nil, errors.New("from and duration go with clip, which the chunk lacks")
	case !listed:
		return k.Data, nil
	}

	for i, frame := range k.Frames {
		if size := def.format.Size(); len(frame) != size {
			err := fmt.Errorf("a frame has %d numbers, not %d", size, len(frame))
			return nil, problem.List{{Path: problem.Index("frames", i), Err: err}}
		}
	}
	return slices.Concat(k.Frames...), nil
}

// longestChunk bounds the memory that a chunk made from a clip takes, in numbers.
const longestChunk = 1 << 24

// sample returns a chunk's frames from its clip.
func (k *chunkKeys) sample(def *Definition, first int64) (frames []float32, err error) {
	clip, err := def.model.Clip(k.Clip)
	if err != nil {
		return nil, problem.List{{Path: "clip", Err: err}}
	}
	rate := def.format.Rate()
	// The clip's end is a place in it, and only what lies past that wraps.
	wrap := func(t time.Duration) time.Duration { return max((t-1)%max(clip.Duration(), 1)+1, 0) }

	from := exact.Duration(float64(first) / rate)
	if k.From != nil {
		from = *k.From
	}
	count := math.Floor(exact.Mul(exact.Seconds(clip.Duration()-wrap(from)+time.Microsecond), rate)) + 1
	if k.Duration != nil {
		count = math.Round(exact.Mul(exact.Seconds(*k.Duration), rate))
	}
	if most := longestChunk / def.format.Size(); count < 1 || count > float64(most) {
		err := fmt.Errorf("this makes %g frames; a chunk has from 1 to %d", count, most)
		return nil, problem.List{{Path: "duration", Err: err}}
	}
	if k.From != nil && from < 0 {
		return nil, problem.List{{Path: "from", Err: errors.New("the time must not be negative")}}
	}

	pose := anim.NewPose(def.model.Skeleton)
	for i := range int(count) {
		at := from + exact.Duration(float64(i)/rate)
		pose.Sample(clip, wrap(at.Truncate(time.Microsecond)))
		frames = def.format.Append(frames, pose)
	}
	return frames, nil
}
