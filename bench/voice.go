package bench

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/layers/lips"
)

// A voice says one line over and over, at about the pace of real speech.
const (
	lineLength  = 4 * time.Second
	shapeLength = 80 * time.Millisecond
)

// voice is what the workload alive adds to a character: timed visemes, and a partner to say them to.
type voice struct {
	speech lips.Speech
	line   *lips.Line
	heard  time.Duration
}

func newVoices(count int) []voice {
	var timing lips.Timing
	for i := range lineLength / shapeLength {
		const stride = 4 // It visits every viseme, and mixes vowels among the consonants.
		shape := lips.Shape{Viseme: lips.Viseme(i * stride % time.Duration(lips.Count)), Start: i * shapeLength, End: (i + 1) * shapeLength}
		timing.Shapes = append(timing.Shapes, shape)
	}

	// An empty queue takes a line, and an empty line takes timing that is in order.
	voices := make([]voice, count)
	for i := range voices {
		v := &voices[i]
		v.line, _ = v.speech.AddMute()
		_ = v.line.AddTiming(&timing, 0)
		v.heard = time.Duration(i) * stagger % lineLength
	}
	return voices
}

// converse gives a character its coming tick of speech, and a partner who keeps ahead of it.
func (v *voice) converse(c *poise.Character, dt time.Duration) {
	_ = c.SetPartner(mgl32.Vec3{-1, 1.6, c.Root().Position[2] + 3})
	_ = v.line.SetPlayhead(v.heard)
	_, _ = v.speech.Drive(c, dt)
	v.heard = (v.heard + dt) % lineLength
}
