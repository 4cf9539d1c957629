package scenario

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/problem"
)

// conversationKeys are an item's keys for the conversation. They apply in this order.
type conversationKeys struct {
	InterruptStream, OpenStream bool
	Chunk                       []chunkKeys
	Condition                   []conditionKeys
	SignalOff, Signal           []conversation.Signal
}

type conditionKeys struct {
	Name   conversation.Condition `yaml:",short"`
	Ticket *conversation.Ticket   // Nil means the last request's.
	Reason string
}

// chunkKeys take their frames from one of Clip, Frames and Data.
type chunkKeys struct {
	Clip     string         `yaml:",short"`
	From     *time.Duration // In the clip, which loops; nil means the first frame's time in the stream.
	Duration *time.Duration // Nil means up to the clip's end.
	Frames   [][]float32
	Data     numbers

	Ticket *conversation.Ticket // Nil means the stream's.
	First  *int64               // Nil means the next.
	End    bool
}

// numbers are little-endian float32s, in base 64.
type numbers []float32

func (n *numbers) UnmarshalText(text []byte) error {
	bytes, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(bytes)%4 != 0 {
		return errors.New("expected numbers of four bytes each, in base 64")
	}
	*n = make(numbers, len(bytes)/4)
	copy(plain.Slice(*n), bytes)
	return nil
}

// longestChunk bounds the memory that a chunk made from a clip takes, in numbers.
const longestChunk = 1 << 24

// quoted returns the ticket that the script gives, or else the present one. Where
// there is none, it returns one that is stale.
func quoted(given *conversation.Ticket, present conversation.Ticket) conversation.Ticket {
	switch {
	case given != nil:
		return *given
	case present == 0:
		return math.MaxUint32
	}
	return present
}

func (r *Run) applyConversation(it *item, problems *problem.List) {
	c := r.Character.Conversation()
	give := func(key string, call func() error) {
		var err error = Lacks("conversation")
		if c != nil {
			err = call()
		}
		if r.excuses(err) {
			r.refusals = append(r.refusals, err.Error())
		} else {
			problems.Add(key, err)
		}
	}
	if it.InterruptStream {
		give("interruptStream", c.InterruptStream)
	}
	if it.OpenStream {
		give("openStream", func() error {
			_, err := c.OpenStream()
			return err
		})
	}
	for i := range it.Chunk {
		give(problem.Index("chunk", i), func() error { return r.push(c, &it.Chunk[i]) })
	}
	for i, k := range it.Condition {
		give(problem.Index("condition", i), func() error {
			if k.Name == 0 {
				return errors.New("a condition needs a name")
			}
			return c.Post(conversation.Message{
				Condition: k.Name,
				Ticket:    quoted(k.Ticket, c.Status().Ticket),
				Reason:    k.Reason,
			})
		})
	}
	for _, s := range it.SignalOff {
		give("signalOff", func() error { return c.Signal(s, false) })
	}
	for _, s := range it.Signal {
		give("signal", func() error { return c.Signal(s, true) })
	}
}

func (r *Run) push(c *conversation.Conversation, k *chunkKeys) (err error) {
	format := c.Definition().Format()
	stream := c.Stream()
	chunk := conversation.Chunk{
		Ticket: quoted(k.Ticket, stream.Ticket),
		First:  stream.Next,
		Frames: k.Data,
		End:    k.End,
	}
	if k.First != nil {
		chunk.First = *k.First
	}
	switch {
	case format == nil: // Push will say so.
	case k.Clip != "" && (k.Frames != nil || k.Data != nil) || k.Frames != nil && k.Data != nil:
		return errors.New("a chunk takes its frames from only one of clip, frames and data")
	case k.Clip != "":
		chunk.Frames, err = r.sample(format, k, chunk.First)
	case k.From != nil || k.Duration != nil:
		return errors.New("from and duration go with clip, which the chunk lacks")
	case k.Frames != nil:
		if i := slices.IndexFunc(k.Frames, func(frame []float32) bool { return len(frame) != format.Size() }); i >= 0 {
			return problem.List{{
				Path: problem.Index("frames", i),
				Err:  fmt.Errorf("a frame has %d numbers, not %d", format.Size(), len(k.Frames[i])),
			}}
		}
		chunk.Frames = slices.Concat(k.Frames...)
	}
	if err != nil {
		return err
	}
	return c.Push(chunk)
}

// sample returns a chunk's frames from its clip.
func (r *Run) sample(format *conversation.Format, k *chunkKeys, first int64) (frames []float32, err error) {
	model := r.Definition.Model()
	clip, err := model.Clip(k.Clip)
	if err != nil {
		return nil, problem.List{{Path: "clip", Err: err}}
	}
	// The clip's end is a place in it, and only what lies past that wraps.
	wrap := func(t time.Duration) time.Duration { return max((t-1)%max(clip.Duration(), 1)+1, 0) }
	from := exact.Duration(float64(first) / format.Rate())
	if k.From != nil {
		from = *k.From
	}
	count := math.Floor(exact.Mul(exact.Seconds(clip.Duration()-wrap(from)+time.Microsecond), format.Rate())) + 1
	if k.Duration != nil {
		count = math.Round(exact.Mul(exact.Seconds(*k.Duration), format.Rate()))
	}
	if most := longestChunk / format.Size(); count < 1 || count > float64(most) {
		return nil, problem.List{{
			Path: "duration",
			Err:  fmt.Errorf("this makes %g frames; a chunk has from 1 to %d", count, most),
		}}
	}
	if k.From != nil && from < 0 {
		return nil, problem.List{{Path: "from", Err: errors.New("the time must not be negative")}}
	}
	pose := anim.NewPose(model.Skeleton)
	for i := range int(count) {
		at := from + exact.Duration(float64(i)/format.Rate())
		pose.Sample(clip, wrap(at.Truncate(time.Microsecond)))
		frames = format.Append(frames, pose)
	}
	return frames, nil
}

// Conversation is a conversation's parts at the end of a tick.
type Conversation struct {
	State   string   `json:"state,omitempty"`
	Ticket  uint32   `json:"ticket,omitempty"`
	Cause   string   `json:"cause,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Stream  *Stream  `json:"stream,omitempty"`
	Driver  *Driver  `json:"driver,omitempty"`
	Refused []string `json:"refused,omitempty"` // The script's inputs before this tick.
}

// Stream is a [conversation.StreamReading].
type Stream struct {
	Ticket   uint32  `json:"ticket"`
	Phase    string  `json:"phase"`
	Ended    bool    `json:"ended"`
	Playhead float64 `json:"playhead"`
	Ahead    float64 `json:"ahead"`
	Next     int64   `json:"next"`
	Room     int     `json:"room"`
	Weight   float32 `json:"weight"`
}

// Driver is a [conversation.DriverReading].
type Driver struct {
	State    string  `json:"state"`
	Previous string  `json:"previous"`
	Elapsed  float64 `json:"elapsed"`
	Blend    float32 `json:"blend"`
	Energy   float32 `json:"energy"`
}

// conversationLine returns nil for a character without a conversation.
func (r *Run) conversationLine() *Conversation {
	c := r.Character.Conversation()
	if c == nil {
		return nil
	}
	line := &Conversation{}
	if s := c.Status(); s.State != 0 {
		line.State = s.State.String()
		line.Ticket = uint32(s.Ticket)
		line.Reason = s.Reason
		if s.Cause != conversation.CauseNone {
			line.Cause = s.Cause.String()
		}
	}
	if s := c.Stream(); c.Definition().Has(conversation.PartStream) {
		line.Stream = &Stream{
			Ticket:   uint32(s.Ticket),
			Phase:    s.Phase.String(),
			Ended:    s.Ended,
			Playhead: exact.Seconds(s.Playhead),
			Ahead:    exact.Seconds(s.Ahead),
			Next:     s.Next,
			Room:     s.Room,
			Weight:   s.Weight,
		}
	}
	d := c.Driver()
	if c.Definition().Has(conversation.PartDriver) {
		line.Driver = &Driver{
			State:    d.State.String(),
			Previous: d.Previous.String(),
			Elapsed:  exact.Seconds(d.Elapsed),
			Blend:    d.Blend,
			Energy:   d.Energy,
		}
	}
	line.Refused = r.refusals
	return line
}
