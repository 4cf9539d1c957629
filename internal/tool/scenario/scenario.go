// Package scenario reads scenario files and runs them on a character.
package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/tool/motion"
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
	Limits     motion.Limits

	source *yamlfile.File
	script []item // By time.
	world  world

	fromListeners []item    // The script's items with heard, in file order.
	ticks         []tickRun // In place of the rate, if there are any.
	tickCount     int64
	arithmetic    int
}

// file is the keys of a scenario file.
type file struct {
	Version    *int
	Character  string
	Duration   time.Duration
	Rate       int
	Ticks      []tickRun
	Recorded   bool
	Arithmetic int // The exact.Version of a recording.
	Seed       uint64
	Limits     motion.Limits
	Script     []item
	world
}

// Load reads a scenario file and its character. The error lists every problem
// with its file and line.
func Load(path string, o clips.Options) (*Scenario, error) {
	data, err := files.Read(nil, path, files.TextBytes, files.LimitsOf(o.Limits))
	if err != nil {
		return nil, err
	}
	if files.IsModel(data) {
		return nil, fmt.Errorf("%s: this is a glTF model; a scenario is YAML with a duration and a script", path)
	}
	return Parse(path, data, o)
}

// Parse is Load for a file's bytes. Paths in it are relative to path.
func Parse(path string, data []byte, o clips.Options) (*Scenario, error) {
	return parseWith(path, data, files.LimitsOf(o.Limits), func(character string) (*poise.Definition, error) {
		return poise.LoadWith(character, poise.LoadOptions{Model: o})
	})
}

func parseWith(path string, data []byte, limits files.Limits, load func(character string) (*poise.Definition, error)) (*Scenario, error) {
	f, err := yamlfile.ParseWithin(path, data, limits)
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
	f.Add("limits", keys.Limits.Validate())

	s := &Scenario{
		Duration:   keys.Duration,
		Rate:       keys.Rate,
		Seed:       keys.Seed,
		Limits:     keys.Limits,
		source:     f,
		script:     keys.Script,
		world:      keys.world,
		arithmetic: keys.Arithmetic,
	}
	if len(keys.Ticks) > 0 && f.Has("rate") {
		f.Add("ticks", errors.New("a scenario has a rate or ticks, not both"))
	} else if len(keys.Ticks) > 0 && f.Err() == nil {
		f.Add("ticks", s.useTicks(keys.Ticks))
	}
	if keys.Character == "" || keys.Character == poise.MannequinModel {
		s.Definition = poise.Mannequin()
	} else {
		s.Definition, err = load(yamlfile.Beside(path, keys.Character))
		f.Add("character", err)
	}
	sounds := sounds{}
	for i := range s.script {
		it := &s.script[i]
		it.path = problem.Index("script", i)
		f.Add(it.path, it.check())
		if s.Definition == nil || keys.Recorded {
			it.Config.Decode(new(layers.Config)) // There will be no rehearsal to do it.
		}
		if it.Audio != "" {
			it.sound, err = sounds.load(yamlfile.Beside(path, it.Audio), limits)
			f.Add(it.path+".audio", err)
		}
	}
	slices.SortStableFunc(s.script, func(a, b item) int { return cmp.Compare(a.At, b.At) })
	if s.Definition != nil && !keys.Recorded {
		s.rehearse()
	}
	for i := range s.script {
		if s.script[i].Heard > 0 {
			s.fromListeners = append(s.fromListeners, s.script[i])
		}
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// Warnings returns what is allowed in the file, but may not go as its author meant.
func (s *Scenario) Warnings() []string {
	warnings := s.unhandled()
	if s.arithmetic != 0 && s.arithmetic != exact.Version {
		warnings = append(warnings, s.source.Locate("arithmetic", fmt.Errorf(
			"this was recorded with version %d of poise's arithmetic, and is replayed with version %d, whose bits may differ", s.arithmetic, exact.Version)).Error())
	}
	return warnings
}

// CheckRate returns an error for a tick rate that cannot be run.
func CheckRate(rate int) error {
	if rate < 1 || rate > MaxRate {
		return fmt.Errorf("%d is out of range: it must be from 1 to %d ticks a second", rate, MaxRate)
	}
	return nil
}

// rehearse applies each item to a fresh character with the profile of that time,
// so that whatever it would refuse is found before the run.
func (s *Scenario) rehearse() {
	var profile *string
	var fresh poise.Snapshot
	c := s.Definition.New(s.Seed)
	_ = c.Save(&fresh) // It is in no tick.
	for i := range s.script {
		it := &s.script[i]
		r := Run{Scenario: s, Character: c}
		_ = c.Restore(&fresh) // It is the character's own.
		if profile != nil {
			_ = r.Character.SetProfile(*profile) // Reported with its own item.
		}
		err := r.apply(it)
		if !it.Refused {
			s.source.Add(it.path, err)
		}
		profile = cmp.Or(it.Profile, profile)
	}
}

// Ticks returns how many ticks a run has: enough to reach the duration.
func (s *Scenario) Ticks() int64 {
	if len(s.ticks) > 0 {
		return s.tickCount
	}
	return (int64(s.Duration)*int64(s.Rate) + int64(time.Second) - 1) / int64(time.Second)
}
