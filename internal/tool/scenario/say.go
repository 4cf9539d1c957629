package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/tool/wav"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers/lips"
)

type sayCommand struct {
	Say *line // A line to speak, after any that is being spoken.
}

// line is the files of one line, of which either may be left out.
type line struct {
	Audio  string `yaml:",short"` // A WAV file.
	Timing string // A JSON file of timed phonemes, visemes, words or characters.
}

func (c *sayCommand) give(r *Run) error { return r.say(c.Say) }

// timings are a scenario's timing files by path, so that each is read once.
type timings map[string]*lips.Timing

func (t timings) load(path string, read reader) error {
	if t[path] != nil {
		return nil
	}
	data, err := read(path)
	if err != nil {
		return err
	}
	timing, err := lips.ParseTiming(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	t[path] = timing
	return nil
}

func (s *Scenario) loadLine(l *line, read reader) error {
	if *l == (line{}) {
		return errors.New("give it audio, timing or both")
	}
	var problems problem.List
	if l.Audio != "" {
		problems.Add("audio", s.sounds.load(yamlfile.Beside(s.path, l.Audio), read))
	}
	if l.Timing != "" {
		problems.Add("timing", s.timings.load(yamlfile.Beside(s.path, l.Timing), read))
	}
	return problems.Err()
}

// say queues a line. A file that is missing here has been reported by loading.
func (r *Run) say(l *line) error {
	if r.speech == nil {
		r.speech = new(lips.Speech)
	}
	r.meter = nil

	sound := r.sounds[yamlfile.Beside(r.path, l.Audio)]
	queued, err := r.queue(sound)
	if err != nil {
		return err
	}

	path := yamlfile.Beside(r.path, l.Timing)
	timing := r.timings[path]
	if timing != nil {
		err = queued.AddTiming(timing, 0)
	}
	r.subtitles.add(r.now, sound, timing)
	if err := cmp.Or(err, queued.End()); err != nil {
		var problems problem.List
		problems.Add("timing", fmt.Errorf("%s: %w", path, err))
		return problems.Err()
	}
	return nil
}

// queue adds a line that holds all of a sound, or for nil, a mute one.
func (r *Run) queue(sound *wav.Sound) (*lips.Line, error) {
	if sound == nil {
		return r.speech.AddMute()
	}
	queued, err := r.speech.Add(sound.Rate, sound.Channels)
	if err != nil {
		return nil, err
	}
	return queued, queued.Write(sound.Samples)
}

// speak gives the character the coming tick of any speech.
func (r *Run) speak(dt time.Duration) (err error) {
	switch {
	case r.meter != nil:
		_, err = r.meter.Drive(r.Character, dt)
	case r.speech != nil:
		_, err = r.speech.Drive(r.Character, dt)
	}
	return err
}
