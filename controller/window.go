package controller

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/playback"
)

// shareFunc returns what a port's request for a source at a time gets of some joint.
type shareFunc = func(port string, source anim.Source, at time.Duration) float32

// window returns the open window of a marker's name or id whose playback has the greatest share.
func (c *Controller) window(marker string, share shareFunc) (found playback.Window) {
	for i := range c.machines {
		m := &c.machines[i]
		for _, plays := range m.allPlays() {
			for k := range plays {
				w := m.windowOf(&plays[k], marker, share)
				if w.Open && (!found.Open || w.Weight > found.Weight) {
					found = w
				}
			}
		}
	}
	return found
}

// windowOf returns a playback's window, if that is open. A blend's has the share of all its clips.
func (m *machine) windowOf(p *play, marker string, share shareFunc) playback.Window {
	c := m.c
	lead := c.lead(p)
	for i := range lead.markers {
		if marker == "" || !p.WindowOpen(lead.cues, i) || !lead.markers[i].called(marker) {
			continue
		}

		w := playback.Window{Open: true, Progress: p.Through(c.now, &lead.markers[i].Marker), Port: m.def.name, Clip: lead.name}
		for k, played := range c.def.plays[p.def].clips {
			w.Weight += share(m.def.name, c.def.clips[played.clip].source, c.position(p, k, c.now).Time)
		}
		return w
	}
	return playback.Window{}
}
