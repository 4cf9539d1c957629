// Package scenario reads scenario files and runs them on a character.
package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// Limits on a run, far above real use.
const (
	MaxRate     = 100_000
	maxDuration = 24 * time.Hour
)

// Scenario is a character and a script for it.
type Scenario struct {
	Definition *poise.Definition
	Duration   time.Duration
	Rate       int
	Seed       uint64

	script []item // By time.
	world  world
}

// file is the keys of a scenario file.
type file struct {
	Version   *int
	Character string
	Duration  time.Duration
	Rate      int
	Seed      uint64
	Script    []item
	world
}

// Load reads a scenario file and its character. The error lists every problem
// with its file and line.
func Load(path string, o clips.Options) (*Scenario, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if clips.Sniff(data) {
		return nil, fmt.Errorf("%s: this is a glTF model; a scenario is YAML with a duration and a script", path)
	}
	return Parse(path, data, o)
}

// Parse is Load for a file's bytes. Paths in it are relative to path.
func Parse(path string, data []byte, o clips.Options) (*Scenario, error) {
	f, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	keys := file{Rate: 60}
	f.Root().Decode(&keys)
	f.CheckVersion(keys.Version)
	if keys.Duration <= 0 || keys.Duration > maxDuration {
		f.Add("duration", fmt.Errorf("a scenario needs a duration above 0 and up to %g seconds", maxDuration.Seconds()))
	}
	f.Add("rate", CheckRate(keys.Rate))
	f.Add("", keys.check())

	s := &Scenario{Duration: keys.Duration, Rate: keys.Rate, Seed: keys.Seed, script: keys.Script, world: keys.world}
	if keys.Character == "" {
		s.Definition = poise.Mannequin()
	} else {
		s.Definition, err = poise.LoadWith(yamlfile.Beside(path, keys.Character), poise.LoadOptions{Model: o})
		f.Add("character", err)
	}
	for i := range s.script {
		f.Add(problem.Index("script", i), s.rehearse(&s.script[i]))
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.script, func(a, b item) int { return cmp.Compare(a.At, b.At) })
	return s, nil
}

// CheckRate returns an error for a tick rate that cannot be run.
func CheckRate(rate int) error {
	if rate < 1 || rate > MaxRate {
		return fmt.Errorf("%d is out of range: it must be from 1 to %d ticks a second", rate, MaxRate)
	}
	return nil
}

// rehearse applies an item to a fresh character, so that whatever it would
// refuse is found before the run.
func (s *Scenario) rehearse(it *item) error {
	problems := it.check()
	if s.Definition != nil {
		problems.Add("", s.Start().apply(it))
	}
	return problems.Err()
}

// Ticks returns how many ticks a run has: enough to reach the duration.
func (s *Scenario) Ticks() int64 {
	return (int64(s.Duration)*int64(s.Rate) + int64(time.Second) - 1) / int64(time.Second)
}

// Run is a scenario in progress.
type Run struct {
	*Scenario
	Character *poise.Character
	Stepper   poise.Stepper
	Route     []mgl32.Vec3 // The last that was given.

	next int
	host host
}

// Start returns a run before its first tick.
func (s *Scenario) Start() *Run {
	r := &Run{Scenario: s, Character: s.Definition.New(s.Seed), Stepper: poise.Stepper{Rate: s.Rate}}
	if s.world.Ground != nil {
		r.Character.SetGroundFunc(s.world.Ground.at)
	}
	return r
}

// Play runs every tick, calling visit at the end of each.
func (r *Run) Play(visit func() error) error {
	for r.Stepper.Tick < r.Ticks() {
		if err := r.tick(); err != nil {
			return fmt.Errorf("tick %d: %w", r.Stepper.Tick, err)
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) tick() error {
	start := r.Stepper.Now()
	dt := r.Stepper.Next()
	for ; r.next < len(r.script) && r.script[r.next].At <= start; r.next++ {
		// A refusal is part of the story, and shows as an event.
		if err := r.apply(&r.script[r.next]); err != nil && !errors.Is(err, layers.ErrBusy) {
			return err
		}
	}
	if err := r.host.move(r.Character, &r.world, dt); err != nil {
		return err
	}
	return r.Character.Tick(dt)
}
