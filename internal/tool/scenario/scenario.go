// Package scenario reads scenario files and runs them on a character.
package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/internal/yamlfile"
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

	path    string
	source  *yamlfile.File
	sounds  sounds
	timings timings
	script  []item // By time.
	world   world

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
	Script     []yamlfile.Value
	world
}

// Options says how to read a scenario.
type Options struct {
	Model clips.Options // For the character's files. Its Limits and OnFile apply to every file.
	// Definition, if set, stands in for the character that the scenario names.
	Definition *poise.Definition
	Speech     fs.FS // Where sounds and timing are, or nil for the operating system's files.
}

// Load reads a scenario file and its character. The error lists every problem
// with its file and line.
func Load(path string, o Options) (*Scenario, error) {
	files.Notify(o.Model.OnFile, path)
	data, err := files.Read(nil, path, files.TextBytes, files.LimitsOf(o.Model.Limits))
	if err != nil {
		return nil, err
	}
	if files.IsModel(data) {
		return nil, fmt.Errorf("%s: this is a %s model; a scenario is YAML with a duration and a script", path, files.ModelFormat(data))
	}
	return Parse(path, data, o)
}

// Parse is Load for a file's bytes. Paths in it are relative to path.
func Parse(path string, data []byte, o Options) (*Scenario, error) {
	s, err := parseWith(path, data, o, func(character string) (*poise.Definition, error) {
		switch {
		case o.Definition != nil:
			return o.Definition, nil
		case builtin.Has(character):
			return poise.Builtin(character), nil
		}
		return poise.LoadWith(character, poise.LoadOptions{Model: o.Model})
	})
	if err != nil {
		return nil, err
	}

	for _, sound := range slices.Sorted(maps.Keys(s.sounds)) {
		files.Notify(o.Model.OnFile, sound)
	}
	for _, timing := range slices.Sorted(maps.Keys(s.timings)) {
		files.Notify(o.Model.OnFile, timing)
	}
	return s, nil
}

// loader returns the definition in a character file, or a built-in one.
type loader func(character string) (*poise.Definition, error)

func parseWith(path string, data []byte, o Options, load loader) (*Scenario, error) {
	limits := files.LimitsOf(o.Model.Limits)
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
		path:       path,
		source:     f,
		sounds:     sounds{},
		timings:    timings{},
		world:      keys.world,
		arithmetic: keys.Arithmetic,
	}
	if len(keys.Ticks) > 0 && f.Has("rate") {
		f.Add("ticks", errors.New("a scenario has a rate or ticks, not both"))
	} else if len(keys.Ticks) > 0 && f.Err() == nil {
		f.Add("ticks", s.useTicks(keys.Ticks))
	}

	character := cmp.Or(keys.Character, poise.MannequinModel)
	if !builtin.Has(character) {
		character = yamlfile.Beside(path, keys.Character)
	}
	s.Definition, err = load(character)
	f.Add("character", err)

	s.readScript(keys.Script, func(path string) ([]byte, error) { return files.Read(o.Speech, path, files.Bytes, limits) })
	if s.Definition != nil && !keys.Recorded {
		s.rehearse()
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// reader returns the bytes of a sound or of timing.
type reader func(path string) ([]byte, error)

// readScript reads the items, and the sounds that they name.
func (s *Scenario) readScript(values []yamlfile.Value, read reader) {
	words, err := vocabularyOf(s.Definition)
	if err != nil {
		s.source.Add("character", err)
		return
	}
	for _, v := range values {
		it := readItem(words, v)
		if audio := it.find("audio"); audio != nil {
			file := audio.Value.(*audioCommand).Audio
			s.source.Add(it.path+".audio", s.sounds.load(yamlfile.Beside(s.path, file), read))
		}
		if say := it.find("say"); say != nil {
			s.source.Add(it.path+".say", s.loadLine(say.Value.(*sayCommand).Say, read))
		}
		s.script = append(s.script, it)
	}

	slices.SortStableFunc(s.script, func(a, b item) int { return cmp.Compare(a.At, b.At) })
	for _, it := range s.script {
		if it.Heard > 0 {
			s.fromListeners = append(s.fromListeners, it)
		}
	}
}

// unhandled returns a message for each event of the script that no state could
// handle. That is allowed, but it is usually a misspelling.
func (s *Scenario) unhandled() (messages []string) {
	def := s.Definition.Controller()
	if def == nil {
		return nil
	}
	known := def.Events()
	for _, it := range s.script {
		for _, c := range it.commands {
			if sends, ok := c.Value.(interface{ Event() string }); ok && !slices.Contains(known, sends.Event()) {
				messages = append(messages, s.source.Locate(it.path, names.Unknown("event", sends.Event(), known)).Error())
			}
		}
	}
	return messages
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
	var profile *command.Command[*Run]
	var fresh poise.Snapshot
	c := s.Definition.New(s.Seed)
	_ = c.Save(&fresh) // It is in no tick.
	for i := range s.script {
		it := &s.script[i]
		r := Run{Scenario: s, Character: c}
		_ = c.Restore(&fresh) // It is the character's own.
		if profile != nil {
			_ = profile.Give(&r) // Reported with its own item.
		}
		err := r.apply(it)
		if !it.Refused {
			s.source.Add(it.path, err)
		}
		profile = cmp.Or(it.find("profile"), profile)
	}
}

// Ticks returns how many ticks a run has: enough to reach the duration.
func (s *Scenario) Ticks() int64 {
	if len(s.ticks) > 0 {
		return s.tickCount
	}
	return (int64(s.Duration)*int64(s.Rate) + int64(time.Second) - 1) / int64(time.Second)
}
