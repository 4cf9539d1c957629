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
				c.PoseInto(m.pose)
				m.tick, m.time, m.root, m.events = m.tick+1, elapsed, c.Root(), append(m.events[:0], c.Events()...)
				for i := range m.events {
					m.events[i].Time += elapsed - c.Now()
				}
				visit(&m)
			})
		},
	}
}

const (
	clipRate    = 60 // Twice the usual rate of keys, so that what lies between them counts.
	longestClip = time.Hour
)

func clipRuns(model *clips.Model) []Run {
	origin := layers.Root{Scale: 1}
	runs := []Run{{
		Name:  "(rest pose)",
		model: model,
		play: func(visit func(*moment)) error {
			visit(&moment{pose: anim.NewPose(model.Skeleton), root: origin})
			return nil
		},
	}}
	names := distinct{runs[0].Name: 1}
	for _, clip := range model.Clips {
		runs = append(runs, Run{Name: names.add(clip.Name()), model: model, isClip: true, play: func(visit func(*moment)) error {
			if clip.Duration() > longestClip {
				return fmt.Errorf("the clip lasts %v, and the most that can be recorded is %v", clip.Duration(), longestClip)
			}
			m := moment{pose: anim.NewPose(model.Skeleton), root: origin}
			markers := clip.Markers()
			for stepper := (poise.Stepper{Rate: clipRate}); ; stepper.Next() {
				// A length that is a whole number of ticks but for rounding gets no more.
				last := stepper.Now()+100*time.Microsecond >= clip.Duration()
				m.tick, m.time, m.events = stepper.Tick, stepper.Now(), nil
				if last {
					m.time = clip.Duration()
				}
				for ; len(markers) > 0 && markers[0].Time <= m.time; markers = markers[1:] {
					k := markers[0]
					m.events = append(m.events, layers.Event{
						Time:     k.Time,
						Type:     layers.EventMarker,
						Name:     k.Name,
						Duration: k.Duration,
						Payload:  k.Payload,
					})
				}
				m.pose.Sample(clip, m.time)
				visit(&m)
				if last {
					return nil
				}
			}
		}})
	}
	return runs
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
