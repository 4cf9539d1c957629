package graph

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/problem"
)

// Commands returns a graph's commands, in the order that an item's apply.
func (insider) Commands() []command.Kind[*Graph] {
	return []command.Kind[*Graph]{
		command.Declare((*syncSlotsCommand).give),
		command.Declare((*slotsCommand).give),
		command.Declare((*velocityCommand).give),
		command.Declare((*fireCommand).give),
		command.Declare((*requestCommand).give),
	}
}

// slotValue takes the whole range of a slot.
type slotValue int32

func (v *slotValue) UnmarshalText(text []byte) error {
	n, err := strconv.ParseInt(string(text), 10, 32)
	if err != nil {
		return fmt.Errorf("expected a whole number of 32 bits, found %q", text)
	}
	*v = slotValue(n)
	return nil
}

// slotValues are values for slots, by name.
type slotValues map[string]slotValue

func (values slotValues) writeEach(write func(slot string, value int32) error) error {
	var problems problem.List
	for _, name := range slices.Sorted(maps.Keys(values)) {
		problems.Add(name, write(name, int32(values[name])))
	}
	return problems.Err()
}

type syncSlotsCommand struct {
	SyncSlots slotValues `is:"integer"` // By name, values for a graph's slots that fire nothing.
}

func (c *syncSlotsCommand) give(g *Graph) error { return c.SyncSlots.writeEach(g.SyncSlot) }

type slotsCommand struct {
	Slots slotValues `is:"integer"` // By name, values for a graph's slots.
}

func (c *slotsCommand) give(g *Graph) error { return c.Slots.writeEach(g.SetSlot) }

type velocityCommand struct {
	Velocity *velocityKeys // A graph's velocity command.
}

type velocityKeys struct {
	VX  float32 `yaml:"vx"` // Forwards, in the host's own units.
	VY  float32 `yaml:"vy"` // Sideways.
	Yaw float32 // Turning.
}

func (c *velocityCommand) give(g *Graph) error { return g.SetVelocity(Velocity(*c.Velocity)) }

type fireCommand struct {
	Fire string // A graph's event, by its full name.
}

func (c *fireCommand) give(g *Graph) error { return g.Fire(c.Fire) }

type requestCommand struct {
	Request *requestKeys // A graph's state to go to, as if a route led there.
}

type requestKeys struct {
	State      string        `yaml:",short" required:"true"` // Its full name.
	Transition string        // A profile's name. The default is the system's.
	Delay      time.Duration // Seconds before the transition starts.
}

func (c *requestCommand) give(g *Graph) error {
	return g.Request(c.Request.State, RequestOptions{Transition: c.Request.Transition, Delay: c.Request.Delay})
}
