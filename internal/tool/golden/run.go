package golden

import (
	"fmt"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/layers"
)

// Run is a series of poses to record or check: a character's or a clip's.
type Run struct {
	Name  string // Tells the runs of one file apart.
	model *clips.Model
	play  func(visit func(*moment)) error

	isClip   bool
	warnings []string
}

// moment is the end of one tick.
type moment struct {
	tick      int64
	time      time.Duration
	pose      *anim.Pose
	root      layers.Root
	events    []layers.Event
	character *poise.Character // Nil for a clip.
}

// Drive returns the run of a character that play ticks, calling observe after
// each tick with the time since the run began. Events are given in that time
// too, since the character's clock may start late, and goes back with a restore.
func Drive(c *poise.Character, play func(observe func(elapsed time.Duration)) error) Run {
	model := c.Definition().Model()
	return Run{
		model: model,
		play: func(visit func(*moment)) error {
			m := moment{pose: anim.NewPose(model.Skeleton), character: c}
			return play(func(elapsed time.Duration) {
				m.advance(elapsed)
				visit(&m)
			})
		},
	}
}

// advance moves on to the character's last tick, which ended so long into the run.
func (m *moment) advance(elapsed time.Duration) {
	c := m.character
	c.PoseInto(m.pose)
	m.tick++
	m.time = elapsed
	m.root = c.Root()

	m.events = append(m.events[:0], c.Events()...)
	for i := range m.events {
		m.events[i].Time += elapsed - c.Now()
	}
}

const (
	clipRate    = 60 // Twice the usual rate of keys, so that what lies between them counts.
	longestClip = time.Hour

	// A length that is a whole number of ticks but for this much rounding gets no more.
	clipSlack = 100 * time.Microsecond
)

// origin is the root of a run that has no character.
var origin = layers.Root{Scale: 1}

// clipRuns returns a run for the rest pose, and then one for each clip.
func clipRuns(model *clips.Model) []Run {
	rest := Run{
		Name:  "(rest pose)",
		model: model,
		play: func(visit func(*moment)) error {
			visit(&moment{pose: anim.NewPose(model.Skeleton), root: origin})
			return nil
		},
	}

	runs := []Run{rest}
	names := distinct{rest.Name: 1}
	for _, clip := range model.Clips {
		runs = append(runs, Run{
			Name:   names.add(clip.Name()),
			model:  model,
			isClip: true,
			play:   func(visit func(*moment)) error { return playClip(model.Skeleton, clip, visit) },
		})
	}
	return runs
}

// playClip visits a clip at clipRate, from tick 0 to exactly its end. Its markers are the events.
func playClip(s *anim.Skeleton, clip *anim.Clip, visit func(*moment)) error {
	if clip.Duration() > longestClip {
		return fmt.Errorf("the clip lasts %v, and the most that can be recorded is %v", clip.Duration(), longestClip)
	}

	m := moment{pose: anim.NewPose(s), root: origin}
	markers := clip.Markers()
	stepper := poise.Stepper{Rate: clipRate}
	for {
		m.tick = stepper.Tick
		m.time = stepper.Now()
		last := m.time+clipSlack >= clip.Duration()
		if last {
			m.time = clip.Duration()
		}

		m.events = nil
		for len(markers) > 0 && markers[0].Time <= m.time {
			m.events = append(m.events, markerEvent(markers[0]))
			markers = markers[1:]
		}

		m.pose.Sample(clip, m.time)
		visit(&m)
		if last {
			return nil
		}
		stepper.Next()
	}
}

func markerEvent(m anim.Marker) layers.Event {
	return layers.Event{Time: m.Time, Type: layers.EventMarker, Name: m.Name, Duration: m.Duration, Payload: m.Payload}
}

// distinct makes names unique, by counting how often each has been given. An
// empty or repeated one gets "#" and that count.
type distinct map[string]int

func (d distinct) add(name string) string {
	d[name]++
	if name != "" && d[name] == 1 {
		return name
	}
	return d.add(fmt.Sprintf("%s#%d", name, d[name]))
}
