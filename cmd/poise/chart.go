package main

import (
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/render"
)

// charter fills a chart, whose samples have equal steps of time, from ticks, which need not.
type charter struct {
	render.Chart
	last   time.Duration // The end of the last tick.
	before []portWeights // By port, at that time.
}

type portWeights struct{ desired, weight float32 }

func newCharter(ports []string, duration time.Duration) *charter {
	n := len(ports)
	return &charter{
		Chart: render.Chart{
			Duration: duration,
			Ports:    ports,
			Weight:   make([][]float32, n),
			Desired:  make([][]float32, n),
		},
		before: make([]portWeights, n),
	}
}

// add takes in a tick that ended now, interpolating the samples that fall within it.
func (h *charter) add(c *poise.Character, now time.Duration) {
	for i, port := range h.Ports {
		var after portWeights
		after.desired, after.weight = c.Weight(port)
		before := h.before[i]
		if h.last == 0 {
			before = after
		}

		for k := len(h.Weight[i]); k < chartPoints; k++ {
			at := h.Duration * time.Duration(k) / (chartPoints - 1)
			if at > now {
				break
			}
			fraction := exact.Unlerp(float64(h.last), float64(now), float64(at))
			desired := exact.Lerp(float64(before.desired), float64(after.desired), fraction)
			weight := exact.Lerp(float64(before.weight), float64(after.weight), fraction)
			h.Desired[i] = append(h.Desired[i], float32(desired))
			h.Weight[i] = append(h.Weight[i], float32(weight))
		}
		h.before[i] = after
	}
	h.last = now
}

// finish returns the chart of the ports that are worth showing.
func (h *charter) finish() render.Chart {
	chart := render.Chart{Duration: h.Duration}
	for i, port := range h.Ports {
		if worthShowing(port, slices.Max(h.Desired[i])) {
			chart.Ports = append(chart.Ports, port)
			chart.Weight = append(chart.Weight, h.Weight[i])
			chart.Desired = append(chart.Desired, h.Desired[i])
		}
	}
	return chart
}
