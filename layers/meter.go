package layers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/poise/poise/internal/exact"
)

const (
	meterRate   = 100 // Windows a second.
	meterWindow = time.Second / meterRate
	// meterRoom is how many windows are kept: about 43 minutes, in a megabyte.
	meterRoom = 1 << 18

	// Energy is linear in the square root of the RMS level, which is close to how
	// loudness is heard. It is 0 up to background noise, at -54 dB of full scale, and
	// 1 from a loud vowel, at -13 dB.
	meterFloor, meterCeiling = 0.045, 0.47
)

// ErrMeterClosed is returned for sound that is written after the end mark or a
// cancel. It tells a synthesizer that is still running to stop.
var ErrMeterClosed = errors.New("layers: the meter takes no more sound")

var errMeterFull = fmt.Errorf("layers: the sound is more than %d minutes ahead of the playhead",
	meterRoom*meterWindow/time.Minute)

// Meter turns the sound of one utterance into speech energy and time left, so
// that a host with nothing but sound can drive talk and beats.
//
// Write the sound as it is made, in chunks of any size, and then call
// [Meter.End]. From when it starts to be heard, call [Meter.Drive] before each
// tick. Make a new meter for the next utterance: chunks that come late for a
// cancelled one then cannot get into it.
//
// Energy is measured every 10 ms of the sound, over the last 30, so it depends
// on neither chunks nor ticks. Speech at a usual level spans about 0.3 to 0.9.
//
// Every method may be called from any goroutine. Only writing allocates, and a
// long write does not hold up the others. A meter is no part of a [Snapshot].
type Meter struct {
	rate int64

	writing sync.Mutex
	sums    []windowSums // By channel.
	channel int          // Of the next sample.
	frames  int64        // How many are complete.
	first   int64        // The frame that began the open window.
	earlier [2]float64   // The power of the two windows before it.

	mu        sync.Mutex // Guards the rest, and is held only briefly.
	energies  []float32  // By window, modulo meterRoom.
	windows   int64
	length    time.Duration
	playhead  time.Duration
	ended     bool
	cancelled bool
	driving   bool
}

type windowSums struct{ samples, squares float64 }

// NewMeter returns a meter for sound of 1,000 to 1,000,000 frames a second, with
// 1 to 256 interleaved channels.
func NewMeter(rate, channels int) (*Meter, error) {
	err := cmp.Or(
		named("layers: sample rate", checkRange(float64(rate), 1e3, 1e6)),
		named("layers: channels", checkRange(float64(channels), 1, 256)),
	)
	if err != nil {
		return nil, err
	}
	return &Meter{rate: int64(rate), sums: make([]windowSums, channels)}, nil
}

// Write adds samples from -1 to 1. A chunk may end in the middle of a frame. It
// is refused whole if a sample is not finite, or if it would reach more than 43
// minutes past the playhead.
func (m *Meter) Write(samples []float32) error {
	for i, x := range samples {
		if !exact.Finite(float64(x)) {
			return fmt.Errorf("layers: sample %d of the chunk is not finite", i)
		}
	}
	return writeMeter(m, samples, 1)
}

// WriteInt16 is [Meter.Write] for 16-bit samples.
func (m *Meter) WriteInt16(samples []int16) error { return writeMeter(m, samples, 1.0/(1<<15)) }

// writeMeter adds samples, of which each step is unit of full scale.
func writeMeter[T float32 | int16](m *Meter, samples []T, unit float64) error {
	m.writing.Lock()
	defer m.writing.Unlock()

	added := int64((m.channel + len(samples)) / len(m.sums))
	if err := m.admit(m.frames + added); err != nil {
		return err
	}

	for _, sample := range samples {
		x := exact.Mul(float64(sample), unit)
		sum := &m.sums[m.channel]
		sum.samples += x
		sum.squares += exact.Mul(x, x)
		m.channel++
		if m.channel < len(m.sums) {
			continue
		}
		m.channel = 0
		m.frames++

		// Only a writer changes the count of windows, so this needs no more locking.
		if m.frames*meterRate >= (m.windows+1)*m.rate {
			m.closeWindow()
		}
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.length = m.duration(m.frames)
	return nil
}

// duration takes whole seconds apart, so that the product cannot overflow.
func (m *Meter) duration(frames int64) time.Duration {
	return time.Duration(frames/m.rate)*time.Second + time.Duration(frames%m.rate*int64(time.Second)/m.rate)
}

// admit returns an error unless the sound may grow to this many frames.
func (m *Meter) admit(frames int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.ended || m.cancelled:
		return ErrMeterClosed
	case m.duration(frames)-m.playhead > (meterRoom-1)*meterWindow:
		return errMeterFull
	}
	return nil
}

// closeWindow turns the sums of the open window into an energy, and opens the next.
func (m *Meter) closeWindow() {
	// Each channel's variance is taken apart, so that an offset is not heard as
	// sound and channels in opposite phase do not cancel.
	n := float64(m.frames - m.first)
	power := 0.0
	for _, sum := range m.sums {
		mean := sum.samples / n
		power += max(sum.squares/n-exact.Mul(mean, mean), 0)
	}
	power /= float64(len(m.sums))

	rms := math.Sqrt((power + m.earlier[0] + m.earlier[1]) / 3)
	energy := float32(exact.Clamp((math.Sqrt(rms)-meterFloor)/(meterCeiling-meterFloor), 0, 1))

	m.first = m.frames
	m.earlier = [2]float64{power, m.earlier[0]}
	clear(m.sums)

	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.energies) < meterRoom {
		m.energies = append(m.energies, energy)
	} else {
		m.energies[m.windows%meterRoom] = energy
	}
	m.windows++
	m.length = m.duration(m.frames)
}

// End marks the end of the sound, which makes the time left known. It waits for
// a write that is under way.
func (m *Meter) End() {
	m.writing.Lock()
	defer m.writing.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ended = true
}

// Cancel cuts the utterance short for good, as when the user interrupts.
func (m *Meter) Cancel() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cancelled = true
}

// SetPlayhead says how much of the sound has been heard. It is optional: the
// playhead otherwise moves with the ticks, and it carries on from here.
func (m *Meter) SetPlayhead(t time.Duration) error {
	if t < 0 || t > exact.MaxDuration {
		return fmt.Errorf("layers: the playhead cannot be at %v", t)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.playhead = t
	return nil
}

// MeterReading is the sound at a meter's playhead.
type MeterReading struct {
	_        struct{}
	Playhead time.Duration
	Energy   float32       // From 0 to 1; 0 where no sound has been written yet.
	Left     time.Duration // [Never] until the end is marked.
	// Playing is set from the first sound until the end or a cancel, also while
	// the playhead waits for more to be written.
	Playing bool
}

// Read returns the reading at the playhead, and then moves that on by dt, but no
// further than what has been written. Use it instead of [Meter.Drive] to decide
// for yourself what to tell a character.
func (m *Meter) Read(dt time.Duration) MeterReading {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.read(dt)
}

func (m *Meter) read(dt time.Duration) MeterReading {
	left := max(m.length-m.playhead, 0)
	if m.cancelled || m.ended && left == 0 {
		return MeterReading{Playhead: m.playhead}
	}

	r := MeterReading{Playhead: m.playhead, Left: left, Playing: m.length > 0}
	if !m.ended {
		r.Left = Never
	}
	if w := int64(m.playhead / meterWindow); w < m.windows && w >= m.windows-meterRoom {
		r.Energy = m.energies[w%meterRoom]
	}

	m.playhead += min(max(dt, 0), left)
	return r
}

// Drive gives a character the energy and time left for its coming tick of dt,
// and reports whether the sound is playing. It belongs on the character's goroutine.
//
// The character becomes Speaking as the sound starts. If it still is when the
// sound stops, it becomes Idle, or after a cancel Interrupted. Any state that
// the host sets in between is left alone, and so is everything afterwards.
func (m *Meter) Drive(character Stacked, dt time.Duration) (playing bool, err error) {
	s := character.stack()
	if err := checkTime(dt); err != nil {
		return false, named("layers: dt", err)
	}

	m.mu.Lock()
	r := m.read(dt)
	wasPlaying := m.driving
	cancelled := m.cancelled
	m.driving = r.Playing
	m.mu.Unlock()

	state := s.Dialogue()
	switch {
	case !r.Playing && !wasPlaying:
		return false, nil
	case !wasPlaying:
		state = Speaking
	case r.Playing || state != Speaking:
	case cancelled:
		state = Interrupted
	default:
		state = Idle
	}
	if state != Speaking {
		r.Left = Never // It would otherwise cut short the next speech.
	}
	return r.Playing, cmp.Or(s.SetDialogue(state), s.SetEnergy(r.Energy), s.SetSpeechLeft(r.Left))
}
