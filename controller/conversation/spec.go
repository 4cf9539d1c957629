package conversation

import (
	"reflect"
	"slices"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// Spec describes a conversation. Zero is a real value for its times, so start
// from [DefaultSpec]. Times are from 0 to 24 hours.
type Spec struct {
	_ struct{}

	// Only lists the parts to run. Empty means the lifecycle, which needs the
	// other two and brings them with it.
	Only []Part

	// These name actions of the character's set, and each may be empty. Listen
	// loops while the user speaks, Apology plays once after a failure, and Leave
	// plays once at the farewell and holds its last pose.
	Listen, Apology, Leave string

	Queue    int // How many conditions may be posted between two ticks.
	Timeouts Timeouts
	Stream   StreamSpec
	Driver   DriverSpec
}

// Part is one of a conversation's three.
type Part uint8

// The parts.
const (
	PartLifecycle Part = iota
	PartStream
	PartDriver
)

var partNames = []string{"lifecycle", "stream", "driver"}

// String returns the part's name in files.
func (p Part) String() string { return names.Of(p, partNames) }

// MarshalText returns what UnmarshalText reads.
func (p Part) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a part's name.
func (p *Part) UnmarshalText(text []byte) error { return names.Parse(p, "part", text, partNames) }

// Timeouts is how long the lifecycle waits before it fails. Zero waits for ever.
type Timeouts struct {
	_ struct{}

	// For the answers to the requests of these names.
	StartScene, LoadEnvironment, LoadCharacter, CheckService, SyncAssets, BargeIn time.Duration

	// These count from entering the state or from the last chunk taken. Reply is
	// for a reply to become ready, and Stall for one that has run out of frames.
	Reply, Stall time.Duration
}

// StreamSpec says what streamed frames hold and how they are played.
type StreamSpec struct {
	_ struct{}

	Rate float64 // Frames a second.
	// Joints names a frame's joints, in order. Nil means all that Mask covers, in
	// the skeleton's order; an empty list means none, for a stream of the face alone.
	Joints []string
	Mask   string // Weighs the joints; empty means "full".
	// Morphs names a frame's morph weights, in order. A target's name drives every
	// target so named, and a joint's name stands for each of its targets in turn.
	Morphs []string

	Buffer time.Duration // How far ahead of the playhead frames may lie.
	// Start and Resume are how far ahead the frames must reach for playback to
	// begin, and to go on after an underrun.
	Start, Resume time.Duration
	// FadeIn and FadeOut also serve the lifecycle's three actions.
	FadeIn, FadeOut time.Duration
}

// DriverSpec is how long the dialogue states last.
type DriverSpec struct {
	_ struct{}

	Interrupted, Reacting time.Duration
	// Nothing but an interruption or a reaction ends Thinking before its minimum.
	// A maximum below that is raised to it.
	ThinkingMin, ThinkingMax time.Duration
	Silence                  time.Duration // Of the user, before Listening becomes Attending.
	Settling, Attending      time.Duration
	Blend                    time.Duration // For [DriverReading.Blend] to reach 1.
}

// DefaultSpec returns a whole conversation that streams every joint at 30 frames
// a second, with no morph weights and no actions.
func DefaultSpec() Spec {
	const ms, s = time.Millisecond, time.Second
	return Spec{
		Queue: 64,
		Timeouts: Timeouts{
			StartScene:      60 * s,
			LoadEnvironment: 60 * s,
			LoadCharacter:   60 * s,
			SyncAssets:      60 * s,
			CheckService:    10 * s,
			BargeIn:         10 * s,
			Reply:           10 * s,
			Stall:           10 * s,
		},
		Stream: StreamSpec{
			Rate:    30,
			Buffer:  30 * s,
			Start:   500 * ms,
			Resume:  2 * s,
			FadeIn:  300 * ms,
			FadeOut: 800 * ms,
		},
		Driver: DriverSpec{
			Interrupted: 250 * ms,
			Reacting:    400 * ms,
			ThinkingMin: 250 * ms,
			ThinkingMax: 2500 * ms,
			Silence:     300 * ms,
			Settling:    600 * ms,
			Attending:   60 * s,
			Blend:       250 * ms,
		},
	}
}

const (
	longest   = 24 * time.Hour // Of any time in a spec.
	mostQueue = 4096
	leastRate = 0.1 // Frames a second.
	mostRate  = 1000
)

// has reports whether a part runs. The lifecycle brings the other two with it.
func (s *Spec) has(p Part) bool {
	return len(s.Only) == 0 || slices.Contains(s.Only, PartLifecycle) || slices.Contains(s.Only, p)
}

// check finds the numbers that are out of range.
func (s *Spec) check() (problems problem.List) {
	for i, p := range s.Only {
		if p > PartDriver {
			problems.Addf(problem.Index("only", i), "there is no part %d", p)
		}
	}

	if s.has(PartLifecycle) {
		checkTimes(&problems, "timeouts", s.Timeouts)
		if s.Queue < 1 || s.Queue > mostQueue {
			problems.Addf("queue", "%d is out of range: it must be from 1 to %d", s.Queue, mostQueue)
		}
	}

	if s.has(PartStream) {
		checkTimes(&problems, "stream", s.Stream)
		if rate := s.Stream.Rate; !(rate >= leastRate && rate <= mostRate) {
			problems.Addf("stream.rate", "%g is out of range: it must be from %g to %d frames a second",
				rate, leastRate, mostRate)
		}
	}

	checkTimes(&problems, "driver", s.Driver)
	return problems
}

// checkTimes checks each time among a struct's fields.
func checkTimes(problems *problem.List, path string, fields any) {
	for f, v := range reflect.ValueOf(fields).Fields() {
		if f.Type != reflect.TypeFor[time.Duration]() {
			continue
		}
		if d := time.Duration(v.Int()); d < 0 || d > longest {
			key, _ := yamlfile.Key(f)
			problems.Addf(path+"."+key, "%g is out of range: it must be from 0 to %g seconds",
				exact.Seconds(d), exact.Seconds(longest))
		}
	}
}
