package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
)

// Window is the state of a marker that has a duration. The zero value is a closed one.
type Window struct {
	_    struct{}
	Open bool
	// Weight is the clip's share of the joint that was asked about, in the last tick's plan. It
	// is less than 1 while the clip fades in, and 0 where a higher rank covers it.
	Weight   float32
	Progress float32 // From 0 as it opens to 1 as it closes.
	Port     string  // [PortAction], or a machine.
	Clip     string
}

// Window returns the window of the running action's marker with a name or id, and that clip's
// share of a joint, such as the hand that holds a sword. With [anim.NoJoint] it is the greatest
// share of any joint. A poise.Character also looks in its controller or graph.
func (s *Stack) Window(marker string, joint anim.Joint) Window {
	b := &s.body
	var found Window
	for _, v := range voices(s.action.voices[:]).all() {
		clip := &b.def.clips[v.clip]
		for k := range clip.markers {
			m := &clip.markers[k]
			if !v.WindowOpen(clip.cues, k) || !called(m, marker) {
				continue
			}

			w := Window{
				Open:     true,
				Weight:   insider{s}.Share(PortAction, clip.source, v.At(b.now).Time, joint),
				Progress: v.Through(b.now, m),
				Port:     PortAction,
				Clip:     clip.baked.Name(),
			}
			if !found.Open || w.Weight > found.Weight {
				found = w
			}
		}
	}
	return found
}

func called(m *anim.Marker, name string) bool { return name != "" && (m.Name == name || m.ID == name) }

// Share returns what a port's request gets of a joint in the last plan.
func (in insider) Share(port string, source anim.Source, at time.Duration, joint anim.Joint) float32 {
	a := in.s.body.arbiter
	return a.Share(anim.PortID(slices.Index(a.Ports(), port)), source, at, joint)
}
