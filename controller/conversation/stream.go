package conversation

import (
	"fmt"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/layers"
)

// StreamPhase is how far a stream has come.
type StreamPhase uint8

// The phases.
const (
	StreamClosed    StreamPhase = iota // None has been opened, or it finished or was interrupted.
	StreamBuffering                    // It has yet to start.
	StreamPlaying
	StreamUnderrun // It has run out of frames and waits for more.
	StreamFading   // Its last frame has played.
)

// String returns the phase's name in traces.
func (p StreamPhase) String() string {
	return names.Of(p, []string{"closed", "buffering", "playing", "underrun", "fading"})
}

// StreamReading is where a stream stands.
type StreamReading struct {
	_ struct{}

	Ticket   Ticket // What its chunks must quote; zero if it was interrupted.
	Phase    StreamPhase
	Ended    bool
	Playhead time.Duration
	Ahead    time.Duration // From the playhead to the newest frame.
	Next     int64         // The index that the next chunk must begin with.
	Room     int           // How many more frames fit.
	Weight   float32       // What it asks for; an action may leave it less.
}

// stream is a ring of frames with a playhead, and the pose that it shows.
type stream struct {
	streamState
	format *Format
	ring   []float32 `state:"-"` // Frame i is at i modulo the capacity. Only those from the playhead on are saved.
	held   []float32 // The frame that an interrupted stream froze in; empty once it no longer shows.

	shown []float32   `state:"-"`
	pose  *anim.Pose  `state:"-"`
	slots []anim.Slot `state:"-"` // They follow from the rest.
}

type streamState struct {
	now      time.Duration
	started  time.Duration
	playhead time.Duration
	next     int64
	// The ramp rises while the stream plays and otherwise falls, from its value
	// at the last change of phase.
	rampAt   time.Duration
	rampFrom float64
	ticket   Ticket
	phase    StreamPhase
	ended    bool
	released bool // Whether it may start.
	_        byte
}

func newStream(f *Format) *stream {
	size := f.Size()
	return &stream{
		format: f,
		ring:   make([]float32, int(f.capacity)*size),
		held:   make([]float32, 0, size),
		shown:  make([]float32, size),
		pose:   anim.NewPose(f.skeleton),
		slots:  anim.NewSlots(f.skeleton, 1),
	}
}

func (s *stream) frame(i int64) []float32 {
	size := len(s.shown)
	return s.ring[int(i%s.format.capacity)*size:][:size]
}

// buffered returns the oldest frame that is still needed, and how many there are from it on.
func (s *streamState) buffered(f *Format) (oldest, count int64) {
	if s.phase == StreamClosed {
		return s.next, 0
	}
	oldest = f.frameAt(s.playhead)
	return oldest, s.next - oldest
}

func (s *stream) ahead() time.Duration {
	if s.phase == StreamClosed || s.next == 0 {
		return 0
	}
	return s.format.time(s.next-1) - s.playhead
}

// starved reports whether playback needs more frames before it can start or resume.
func (s *stream) starved() bool {
	if s.ended || s.phase != StreamBuffering && s.phase != StreamUnderrun {
		return false
	}
	_, count := s.buffered(s.format)
	if s.phase == StreamBuffering {
		return count <= s.format.start
	}
	return count <= s.format.resume
}

// speaking reports whether the last frame has yet to play.
func (s *stream) speaking() bool { return s.phase != StreamClosed && s.phase != StreamFading }

// silentAt returns when a falling ramp reaches 0.
func (s *streamState) silentAt(f *Format) time.Duration {
	return s.rampAt + exact.Scale(f.fadeOut, s.rampFrom)
}

func (s *streamState) ramp(f *Format) float64 {
	elapsed := float64(s.now - s.rampAt)
	switch {
	case s.phase == StreamPlaying && elapsed >= float64(f.fadeIn):
		return 1
	case s.phase == StreamPlaying:
		return min(s.rampFrom+elapsed/float64(f.fadeIn), 1)
	case s.now >= s.silentAt(f):
		return 0
	}
	return max(s.rampFrom-elapsed/float64(f.fadeOut), 0)
}

func (s *stream) weight() float32 { return float32(exact.Smoothstep(s.ramp(s.format))) }

func (s *stream) turn(phase StreamPhase) {
	s.rampAt, s.rampFrom, s.phase = s.now, s.ramp(s.format), phase
}

// open begins a stream in place of one that is closed.
func (s *stream) open(t Ticket) {
	s.streamState = streamState{
		now:      s.now,
		rampAt:   s.rampAt,
		rampFrom: s.rampFrom,
		ticket:   t,
		phase:    StreamBuffering,
	}
}

// interrupt closes the stream, and returns its ticket if it was open.
func (s *stream) interrupt() (was Ticket) {
	if s.phase != StreamClosed {
		switch was = s.ticket; {
		case s.phase == StreamBuffering: // Only the frame that is already held can be showing.
		case s.ramp(s.format) > 0:
			s.held = append(s.held[:0], s.present()...)
		default:
			s.held = s.held[:0]
		}
		s.turn(StreamClosed)
	}
	s.streamState = streamState{now: s.now, rampAt: s.rampAt, rampFrom: s.rampFrom}
	return was
}

// push takes a chunk of n frames whole, or refuses it.
func (s *stream) push(c *Chunk, n int64) error {
	f := s.format
	_, count := s.buffered(f)
	switch room := f.capacity - count; {
	case n == 0:
	case s.ended:
		return ErrEnded
	case c.First > s.next:
		return fmt.Errorf("%w: it begins with frame %d, and the next is %d", ErrGap, c.First, s.next)
	case c.First < s.next:
		return fmt.Errorf("%w: it begins with frame %d, and the next is %d", ErrOverlap, c.First, s.next)
	case n > room && s.starved():
		return fmt.Errorf("%w: it has %d frames, and only %d fit before playback can free more", ErrTooLarge, n, room)
	case n > room:
		return ErrFull
	}
	if err := f.checkValues(c.Frames, c.First); err != nil {
		return err
	}
	for rest := c.Frames; len(rest) > 0; s.next++ {
		frame := s.frame(s.next)
		rest = rest[copy(frame, rest):]
		for at := range len(f.joints) {
			joint := frame[at*jointSize:]
			setRotation(joint, rotationOf(joint).Unit())
		}
	}
	s.ended = s.ended || c.End
	return nil
}

func (s *stream) due() time.Duration {
	switch s.phase {
	case StreamPlaying:
		return s.now + s.ahead()
	case StreamFading:
		return s.silentAt(s.format)
	}
	return layers.Never
}

// advance passes time, up to what is due.
func (s *stream) advance(now time.Duration) {
	if s.phase == StreamPlaying {
		s.playhead += min(now-s.now, s.ahead())
	}
	s.now = now
	if len(s.held) > 0 && (s.joined() == 1 || s.phase != StreamPlaying && s.ramp(s.format) == 0) {
		s.held = s.held[:0]
	}
}

// settle makes the changes of phase that are due. A playhead that reaches the
// newest frame just as a tick ends has not passed it, since more may come
// before the next.
func (s *stream) settle(step *layers.Step) {
	for {
		var event layers.EventType
		switch waiting := s.phase == StreamBuffering && s.released; {
		case waiting && s.ended && s.next == 0, s.phase == StreamFading && s.now >= s.silentAt(s.format):
			event = EventFinished
			s.turn(StreamClosed)
		case waiting && !s.starved():
			event = EventStarted
			s.started = s.now
			s.turn(StreamPlaying)
		case s.phase == StreamUnderrun && !s.starved():
			event = EventResumed
			s.turn(StreamPlaying)
		case s.phase != StreamPlaying || s.ahead() > 0:
			return
		case s.ended:
			s.turn(StreamFading)
			continue
		case step.Last:
			return
		default:
			event = EventUnderrun
			s.turn(StreamUnderrun)
		}
		step.EmitAt(s.now, streamEvent(event, s.ticket))
	}
}

// joined returns how far the stream's own frames have replaced a held one.
func (s *stream) joined() float64 {
	if s.phase <= StreamBuffering {
		return 0
	}
	return exact.Unlerp(0, float64(s.format.fadeIn), float64(s.now-s.started))
}

// present returns the frame to show, which lasts until the next call. There is
// one whenever the ramp is above 0.
func (s *stream) present() []float32 {
	f := s.format
	if s.phase <= StreamBuffering {
		return s.held
	}
	i := f.frameAt(s.playhead)
	frame := s.frame(i)
	if from := f.time(i); from < s.playhead {
		f.mix(s.shown, frame, s.frame(i+1), float64(s.playhead-from)/float64(f.time(i+1)-from))
		frame = s.shown
	}
	if len(s.held) > 0 {
		f.mix(s.shown, s.held, frame, exact.Smoothstep(s.joined()))
		frame = s.shown
	}
	return frame
}

// Fill puts the present frame in the slot. With no fade, an interruption drops the
// ramp at once, but the last tick's plan still plays the held frame.
func (s *stream) Fill() {
	if s.ramp(s.format) > 0 || len(s.held) > 0 {
		s.format.apply(s.pose, s.present())
		s.slots[0].Store(s.pose)
	}
}

func (s *stream) read() StreamReading {
	_, count := s.buffered(s.format)
	return StreamReading{
		Ticket:   s.ticket,
		Phase:    s.phase,
		Ended:    s.ended,
		Playhead: s.playhead,
		Ahead:    s.ahead(),
		Next:     s.next,
		Room:     int(s.format.capacity - count),
		Weight:   s.weight(),
	}
}
