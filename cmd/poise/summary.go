package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// summary gathers what a run did.
type summary struct {
	run    *scenario.Run
	last   time.Duration   // The end of the last tick.
	peak   []float32       // Each port's greatest weight.
	active []time.Duration // How long each port has had any weight.
	events map[layers.EventType]int
}

// newSummary needs a run before its first tick.
func newSummary(run *scenario.Run) *summary {
	run.Watch()
	ports := len(run.Character.Ports())
	return &summary{
		run:    run,
		peak:   make([]float32, ports),
		active: make([]time.Duration, ports),
		events: map[layers.EventType]int{},
	}
}

// add takes in the last tick.
func (s *summary) add() {
	c := s.run.Character
	for i, port := range c.Ports() {
		if _, weight := c.Weight(port); weight > 0 {
			s.peak[i] = max(s.peak[i], weight)
			s.active[i] += s.run.Elapsed() - s.last
		}
	}
	for _, e := range c.Events() {
		s.events[e.Type]++
	}
	s.last = s.run.Elapsed()
}

var sixPorts = []string{
	layers.PortAction, layers.PortBeat, layers.PortLocomotion, layers.PortPoint, layers.PortTalk, layers.PortWalkingTalk,
}

// worthShowing reports whether to list a port that had some weight at most. One that only gives
// goals, as the gaze's does, never has any, and would seem to have been idle.
func worthShowing(port string, peak float32) bool { return peak > 0 || slices.Contains(sixPorts, port) }

func (s *summary) print(w io.Writer) {
	line := s.run.Line(false)
	printf(w, "%d ticks at %d Hz, %g s, seed %d\n", line.Tick, s.run.Rate, s.run.Elapsed().Seconds(), s.run.Seed)

	fmt.Fprint(w, "\nport\tpeak weight\tseconds with weight\n")
	for i, port := range s.run.Character.Ports() {
		if worthShowing(port, s.peak[i]) {
			printf(w, "%s\t%.2f\t%.1f\n", port, s.peak[i], s.active[i].Seconds())
		}
	}

	fmt.Fprintln(w)
	s.run.Motion().Print(w)

	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(s.events)) {
		counts = append(counts, fmt.Sprintf("%d %s", s.events[kind], kind))
	}
	printf(w, "\nevents\t%s\n", cmp.Or(strings.Join(counts, ", "), "none"))
	printf(w, "root\t%.3f, yaw %.1f°\nhash\t%s\n", line.Root.Position[:], line.Root.Yaw, line.Hash)
}
