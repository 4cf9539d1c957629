package lips

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/lips/internal/hearing"
)

// ErrClosed is returned for sound that comes after its line's end, and for anything that
// comes after an interruption. It tells a synthesizer that is still running to stop.
var ErrClosed = errors.New("lips: the line takes no more")

var errMute = errors.New("lips: the line was added with no sound")

// Line is one sentence, or any other stretch of a [Speech]. Its sound and its timing may
// come in chunks of any size, in any order, and while it plays.
//
// Every method may be called from any goroutine, and a long write does not hold up the ticks.
type Line struct {
	speech *Speech
	rate   int64
	meter  *layers.Meter // Nil for a line with no sound.

	writing sync.Mutex // Guards these two.
	ear     *ear
	samples int64

	// The speech's lock guards the rest.
	start    time.Duration // On the speech's clock, once the lines before have ended.
	length   time.Duration
	restarts int // The speech's count, for the clock that start is on.
	ended    bool
	dropped  bool
	driven   bool // Whether Drive has seen it.
	frames   frames
	script
}

// Write adds interleaved samples from -1 to 1. A chunk may end in the middle of a frame. It is
// refused whole if a sample is not finite, or if it would reach more than 43 minutes past the playhead.
func (l *Line) Write(samples []float32) error {
	return write(l, samples, 1, (*layers.Meter).Write)
}

// WriteInt16 is [Line.Write] for 16-bit samples.
func (l *Line) WriteInt16(samples []int16) error {
	return write(l, samples, 1.0/(1<<15), (*layers.Meter).WriteInt16)
}

// write adds samples, of which each step is unit of full scale.
func write[T float32 | int16](l *Line, samples []T, unit float64, measure func(*layers.Meter, []T) error) error {
	if l.meter == nil {
		return errMute
	}
	l.writing.Lock()
	defer l.writing.Unlock()

	if l.hasEnded() {
		return ErrClosed
	}
	if err := measure(l.meter, samples); err != nil {
		return err
	}
	for _, sample := range samples {
		l.listen(exact.Mul(float64(sample), unit))
	}
	l.samples += int64(len(samples))

	l.speech.mu.Lock()
	defer l.speech.mu.Unlock()
	if !l.ended {
		frames := l.samples / int64(len(l.ear.agreement))
		l.length = time.Duration(frames/l.rate)*time.Second + time.Duration(frames%l.rate*int64(time.Second)/l.rate)
	}
	return nil
}

func (l *Line) hasEnded() bool {
	l.speech.mu.Lock()
	defer l.speech.mu.Unlock()
	return l.ended
}

// listen reports whether a sample completes a frame.
func (l *Line) listen(sample float64) bool {
	f, complete := l.ear.add(sample)
	if complete {
		l.speech.mu.Lock()
		l.frames.add(f, l.speech.playhead-l.start)
		l.speech.mu.Unlock()
	}
	return complete
}

// AddTiming adds shapes and words after those that the line has. Their times count from an
// offset into the line, which is 0 unless a service times each chunk from its own start.
// It is refused whole if it is out of order, or passes the end of a sound that has ended.
func (l *Line) AddTiming(t *Timing, offset time.Duration) error {
	if err := t.check(offset); err != nil {
		return err
	}
	l.speech.mu.Lock()
	defer l.speech.mu.Unlock()

	switch {
	case l.dropped || l.ended && l.meter == nil:
		return ErrClosed
	case l.ended:
		if err := checkFit(t.items(), offset, l.length); err != nil {
			return err
		}
	}
	respelled := len(l.shapes) > 0 && !l.given
	if err := l.add(t, offset, l.meter == nil); err != nil {
		return err
	}
	if respelled || l.ended {
		l.speech.stale = true
	}
	if l.meter == nil {
		l.length = max(l.length, offset+t.Length())
	}
	return nil
}

// End says that the line has all of its sound, or if it has none, all of its timing. Until
// then the character waits for more, and the next line cannot start.
//
// The error names any item of timing that passes the sound's end. The line plays all the same.
func (l *Line) End() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	if l.ear != nil {
		// Silence flushes out the frames that were waiting to hear what follows them.
		l.ear.flushing = true
		for range hearing.Delay + 2 {
			for !l.listen(0) {
				continue
			}
		}
		l.ear = nil
	}

	l.speech.mu.Lock()
	defer l.speech.mu.Unlock()
	l.ended = true
	if l.meter == nil || l.dropped {
		return nil
	}
	return checkFit(l.items, 0, l.length)
}

// SetPlayhead says how much of the line has been heard, which may be more than has arrived,
// or run on into the lines after it. It ends those before it. It is optional: the playhead
// otherwise moves with the ticks, and it carries on from here. It does nothing once the line
// has been dropped, or the queue has emptied since it played.
func (l *Line) SetPlayhead(t time.Duration) error {
	if t < 0 || t > 24*time.Hour {
		return fmt.Errorf("lips: the playhead cannot be at %v", t)
	}
	s := l.speech
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.restarts != s.restarts {
		return nil
	}

	for _, earlier := range s.lines[:max(slices.Index(s.lines, l), 0)] {
		earlier.ended = true
	}
	s.arrange()
	if len(s.lines) > 0 {
		s.playhead = max(l.start+t, s.lines[0].start)
	}
	return nil
}

// energyAt returns talk's energy at a time in the line.
func (l *Line) energyAt(t time.Duration) float32 {
	if l.meter == nil || l.meter.SetPlayhead(t) != nil {
		return 0
	}
	return l.meter.Read(0).Energy
}

// untimedTail is the most sound after the last shape that is taken for a closing silence.
const untimedTail = time.Second

// isTimed reports whether the line's shapes, and not its sound, shape the mouth at a time.
func (l *Line) isTimed(t time.Duration) bool {
	if len(l.shapes) == 0 {
		return false
	}
	until := l.shapes[len(l.shapes)-1].End
	return t < until || l.ended && l.length-until <= untimedTail
}

// read fills in what the line's sound says of a tick.
func (l *Line) read(r *reading, from, to time.Duration) {
	// The jaw follows the voice's own peaks, and a little its level, so that a quiet
	// recording still opens the mouth.
	const ofQuiet = 0.6

	r.Mute = l.meter == nil
	if r.Mute || to > l.length {
		return
	}
	weights, loudness := l.frames.over(from, to)
	if !l.isTimed(to) {
		r.Visemes = weights
	}
	scale := exact.Lerp(ofQuiet, 1, float64(l.energyAt(to)))
	r.Loudness = float32(math.Round(float64(loudness)*scale*100) / 100)
}
