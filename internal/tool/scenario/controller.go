package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/controllerfile"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// parameter is a value for a controller's parameter: a number or a boolean.
type parameter float64

func (p *parameter) UnmarshalText(text []byte) error {
	x, err := strconv.ParseFloat(string(text), 64)
	if truth := slices.Index([]string{"false", "true"}, strings.ToLower(string(text))); truth >= 0 {
		x = float64(truth)
		err = nil
	}
	*p = parameter(x)
	if err != nil {
		return fmt.Errorf("expected a number, true or false, found %q", text)
	}
	return nil
}

// controllerKeys is an item's calls on a controller, in the order that they apply.
type controllerKeys struct {
	StartMachines         bool
	Set                   map[string]parameter
	SetState              yamlfile.Value
	Pop, Freeze, Unfreeze string // Each names a machine.
	Playback              *playbackKeys
	Dispatch              string
	Post                  string
	StopMachines          *time.Duration

	TTL  time.Duration `yaml:"ttl"`
	Args []parameter   // Of dispatch and post.

	change controller.To // What SetState says.
}

// playbackKeys steers one playback.
type playbackKeys struct {
	ID            string `yaml:"id"`
	Paused        *bool
	Seek          *time.Duration
	EmitEvents    bool
	Speed, Weight *float64
	Fade          time.Duration
	Stop          *time.Duration
}

// readController finishes reading the keys, and finds those with nothing to apply to.
func (k *controllerKeys) readController(problems *problem.List) {
	k.change = controllerfile.Change(k.SetState)
	stray(problems, "ttl", "post", k.TTL != 0 && k.Post == "")
	stray(problems, "args", "dispatch or post", k.Args != nil && k.Dispatch+k.Post == "")
	if p := k.Playback; p != nil {
		stray(problems, "playback.emitEvents", "seek", p.EmitEvents && p.Seek == nil)
		stray(problems, "playback.fade", "weight", p.Fade != 0 && p.Weight == nil)
		stray(problems, "playback", "paused, seek, speed, weight or stop", *p == playbackKeys{ID: p.ID})
	}
}

func (r *Run) applyController(it *item, problems *problem.List) {
	c := r.Character.Controller()
	give := r.giver("controller", c != nil, problems)
	onMachine := func(key, name string, call func(machine int) error) {
		give(key, name != "", func() error {
			machines := c.Definition().Ports()
			if i := slices.Index(machines, name); i >= 0 {
				return call(i)
			}
			return names.Unknown("machine", name, machines)
		})
	}
	var args []float64
	for _, x := range it.Args {
		args = append(args, float64(x))
	}
	give("startMachines", it.StartMachines, c.Start)
	for _, name := range slices.Sorted(maps.Keys(it.Set)) {
		give("set."+name, true, func() error { return c.Set(name, float64(it.Set[name])) })
	}
	give("setState", it.SetState.Present(), func() error { return c.Change(it.change) })
	onMachine("pop", it.Pop, c.Pop)
	onMachine("freeze", it.Freeze, func(machine int) error { return c.Freeze(machine, true) })
	onMachine("unfreeze", it.Unfreeze, func(machine int) error { return c.Freeze(machine, false) })
	if k := it.Playback; k != nil {
		p := c.Playback(k.ID)
		give("playback.paused", k.Paused != nil && *k.Paused, p.Pause)
		give("playback.paused", k.Paused != nil && !*k.Paused, p.Resume)
		give("playback.seek", k.Seek != nil, func() error { return p.Seek(*k.Seek, k.EmitEvents) })
		give("playback.speed", k.Speed != nil, func() error { return p.SetSpeed(*k.Speed) })
		give("playback.weight", k.Weight != nil, func() error { return p.SetWeight(*k.Weight, k.Fade) })
		give("playback.stop", k.Stop != nil, func() error { return p.Stop(*k.Stop) })
	}
	give("dispatch", it.Dispatch != "", func() error {
		_, err := c.Dispatch(it.Dispatch, args...)
		return err
	})
	give("post", it.Post != "", func() error { return c.Post(it.Post, it.TTL, args...) })
	give("stopMachines", it.StopMachines != nil, func() error { return c.Stop(*it.StopMachines) })
}

// giver returns a function that makes a key's call, if the key is given, on a part
// that the character may lack.
func (r *Run) giver(part string, present bool, problems *problem.List) func(key string, given bool, call func() error) {
	return func(key string, given bool, call func() error) {
		if given && !present {
			problems.Add(key, Lacks(part))
		} else if given {
			if err := call(); !r.excuses(err) {
				problems.Add(key, err)
			}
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
	for i := range s.script {
		for _, event := range []string{s.script[i].Dispatch, s.script[i].Post} {
			if event != "" && !slices.Contains(known, event) {
				messages = append(messages, s.source.Locate(s.script[i].path, names.Unknown("event", event, known)).Error())
			}
		}
	}
	return messages
}
