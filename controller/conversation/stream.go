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

	shown []float32   `state:"-"` // Scratch for a frame that is a mix of others.
	pose  *anim.Pose  `state:"-"`
	slots []anim.Slot `state:"-"` // They follow from the rest.
}

type streamState struct {
	now      time.Duration
	started  time.Duration // When it began to play, on the same clock as now.
	playhead time.Duration // From frame 0.
	next     int64         // The index of the first frame that has yet to come.
	// The ramp rises while the stream plays and otherwise falls, from its value
	// at the last change of phase.
	rampAt   time.Duration
	rampFrom float64
	ticket   Ticket
	phase    StreamPhase
	ended    bool // The end mark has come.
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

// frame returns the place in the ring of the frame with an index.
func (s *stream) frame(i int64) []float32 {
	size := len(s.shown)
	at := int(i%s.format.capacity) * size
	return s.ring[at:][:size]
}

// buffered returns the oldest frame that is still needed, and how many there are from it on.
func (s *streamState) buffered(f *Format) (oldest, count int64) {
	if s.phase == StreamClosed {
		return s.next, 0
	}
	oldest = f.frameAt(s.playhead)
	return oldest, s.next - oldest
}

// ahead returns the time from the playhead to the newest frame.
func (s *stream) ahead() time.Duration {
	if s.phase == StreamClosed || s.next == 0 {
		return 0
	}
	return s.format.time(s.next-1) - s.playhead
}

// starved reports whether playback needs more frames before it can start or resume.
func (s *stream) starved() bool {
	waiting := s.phase == StreamBuffering || s.phase == StreamUnderrun
	if s.ended || !waiting {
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

// fadedAt returns when a falling ramp reaches 0.
func (s *streamState) fadedAt(f *Format) time.Duration {
	return s.rampAt + exact.Scale(f.fadeOut, s.rampFrom)
}

// ramp returns how far the stream has faded in, from 0 to 1, before any easing. Its
// slope is the same wherever it starts: the whole range in fadeIn, or in fadeOut.
// The ends are tested first, so a fade of zero is never divided by.
func (s *streamState) ramp(f *Format) float64 {
	elapsed := float64(s.now - s.rampAt)
	switch {
	case s.phase == StreamPlaying && elapsed >= float64(f.fadeIn):
		return 1
	case s.phase == StreamPlaying:
		return min(s.rampFrom+elapsed/float64(f.fadeIn), 1)
	case s.now >= s.fadedAt(f):
		return 0
	}
	return max(s.rampFrom-elapsed/float64(f.fadeOut), 0)
}

func (s *stream) weight() float32 { return float32(exact.Smoothstep(s.ramp(s.format))) }

// turn changes the phase. The ramp goes on from its present value, so the weight never jumps.
func (s *stream) turn(phase StreamPhase) {
	s.rampFrom = s.ramp(s.format)
	s.rampAt = s.now
	s.phase = phase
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
		was = s.ticket
		switch {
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
	if n > 0 {
		if err := s.checkFit(c.First, n); err != nil {
			return err
		}
	}
	if err := f.checkValues(c.Frames, c.First); err != nil {
		return err
	}

	for rest := c.Frames; len(rest) > 0; rest = rest[f.Size():] {
		frame := s.frame(s.next)
		copy(frame, rest)
		f.normalize(frame)
		s.next++
	}
	s.ended = s.ended || c.End
	return nil
}

// checkFit returns why the stream cannot now take n frames that begin with first.
func (s *stream) checkFit(first, n int64) error {
	_, count := s.buffered(s.format)
	room := s.format.capacity - count
	switch {
	case s.ended:
		return ErrEnded
	case first > s.next:
		return fmt.Errorf("%w: it begins with frame %d, and the next is %d", ErrGap, first, s.next)
	case first < s.next:
		return fmt.Errorf("%w: it begins with frame %d, and the next is %d", ErrOverlap, first, s.next)
	case n > room && s.starved():
		return fmt.Errorf("%w: it has %d frames, and only %d fit before playback can free more", ErrTooLarge, n, room)
	case n > room:
		return ErrFull
	}
	return nil
}

// due returns when the phase will next change, if no input comes.
func (s *stream) due() time.Duration {
	switch s.phase {
	case StreamPlaying:
		return s.now + s.ahead()
	case StreamFading:
		return s.fadedAt(s.format)
	}
	return layers.Never
}

// advance passes time, up to what is due.
func (s *stream) advance(now time.Duration) {
	if s.phase == StreamPlaying {
		s.playhead += min(now-s.now, s.ahead())
	}
	s.now = now

	if len(s.held) == 0 {
		return
	}
	replaced := s.joined() == 1
	fadedOut := s.phase != StreamPlaying && s.ramp(s.format) == 0
	if replaced || fadedOut {
		s.held = s.held[:0]
	}
}

// settle makes the changes of phase that are due. A playhead that reaches the
// newest frame just as a tick ends has not passed it, since more may come
// before the next.
func (s *stream) settle(step *layers.Step) {
	for {
		waiting := s.phase == StreamBuffering && s.released
		endedEmpty := waiting && s.ended && s.next == 0
		fadedOut := s.phase == StreamFading && s.now >= s.fadedAt(s.format)

		var event layers.EventType
		switch {
		case endedEmpty, fadedOut:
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
		case s.ended: // From here on, it is playing and has reached the newest frame.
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

// joined returns how far the stream's own frames have replaced a held one, from 0 to 1.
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
		fraction := float64(s.playhead-from) / float64(f.time(i+1)-from)
		f.mix(s.shown, frame, s.frame(i+1), fraction)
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
