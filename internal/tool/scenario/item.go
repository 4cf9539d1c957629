package scenario

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// item is one entry of a script.
type item struct {
	journal.Timing
	commands []command.Command[*Run]
	path     string // In its file.
}

// readItem notes any problems in the value's file.
func readItem(words *vocabulary, v yamlfile.Value) item {
	it := item{path: v.Path()}
	it.commands = words.Read(v, &it.Timing)

	var problems problem.List
	if it.At < 0 {
		problems.Add("at", errors.New("the time must not be negative"))
	}
	for _, key := range []string{"audio", "say"} {
		if it.find(key) != nil && (it.find("energy") != nil || it.find("speechLeft") != nil) {
			problems.Add(key, errors.New("the sound gives the energy and the speech left, so the item cannot"))
		}
	}
	v.Add(problems.Err())
	return it
}

// find returns the item's command with a key, or nil.
func (it *item) find(key string) *command.Command[*Run] {
	if i := slices.IndexFunc(it.commands, func(c command.Command[*Run]) bool { return c.Key == key }); i >= 0 {
		return &it.commands[i]
	}
	return nil
}

// apply gives an item's commands, and returns their errors by key.
func (r *Run) apply(it *item) error {
	var problems problem.List
	for i := range it.commands {
		c := &it.commands[i]
		var failures problem.List
		failures.Add(c.Key, r.give(c))

		for _, failure := range failures {
			switch {
			case !r.excuses(failure.Err):
				problems = append(problems, failure)
			case c.Part == "conversation": // The others' refusals show as events.
				r.refusals = append(r.refusals, failure.Err.Error())
			}
		}
	}
	return problems.Err()
}

// give gives a command, and keeps the run's own view of the character up to date.
func (r *Run) give(c *command.Command[*Run]) error {
	switch c.Key {
	case "shiftOrigin":
		defer r.followOrigin()
	case "restore":
		defer r.cut()
		defer r.followOrigin()
	case "report":
		r.reported = true
	case "takeRoot":
		r.host = host{}
		r.reported = false
	}

	switch value := c.Value.(type) {
	case interface{ Destination() (mgl32.Vec3, float64) }:
		r.cut()
		if r.host.owns {
			position, yaw := value.Destination()
			return r.host.order(r.Character, &hostOrders{Position: &position, Yaw: &yaw})
		}
	case interface{ Route() []mgl32.Vec3 }:
		if route := value.Route(); route != nil {
			r.Route = route
		}
	}
	return c.Give(r)
}

// cut says that the character does not move smoothly from the last tick to the next.
func (r *Run) cut() {
	if r.observer != nil {
		r.observer.Cut()
	}
	if r.presenter != nil {
		r.presenter.Cut()
	}
}
