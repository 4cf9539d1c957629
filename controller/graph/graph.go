package graph

import (
	"fmt"
	"time"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/internal/handover"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/layers"
)

// The events that a graph adds to its controller's notifications.
const (
	// EventDelay says that a route will lead to the state in Name after Duration.
	EventDelay layers.EventType = "delay"
	// EventTransition says that one to the state in Name began. Detail is its profile.
	EventTransition layers.EventType = "transition"
	// EventTransitionCancel says that such a delay or transition was dropped.
	EventTransitionCancel layers.EventType = "transitioncancel"
	// EventTransitionRefused says that a state lacks the frames that a transition needs.
	EventTransitionRefused layers.EventType = "transitionrefused"
	// EventAction says that the action in Name was taken. Detail is "host" or "state".
	EventAction layers.EventType = "action"
	// EventUnhandledAction says that neither took it.
	EventUnhandledAction layers.EventType = "unhandledaction"
	// EventBadFrame says that the state in Name made a frame that is not finite, and keeps its last.
	EventBadFrame layers.EventType = "badframe"
)

// Graph is one character's run of a definition. It belongs to one goroutine at a
// time. Input takes effect at the start of the next tick: first what was fired
// and requested, in order, and then the slots. A call with a bad argument returns
// an error and changes nothing.
type Graph struct {
	door       `state:"-"`
	tap        journal.Tap `state:"-"`
	def        *Definition
	controller *controller.Controller
	stored     snapshot.Part   `state:"-"` // The controller, converted once, since that can allocate.
	driver     handover.Driver `state:"-"`

	slots, seen []int32 // As last set, and as of the last comparison.
	moved       bool    `state:"-"` // They may differ.
	command     Velocity

	runs    [2]run // By side.
	shown   frame  // The graph's output, as of shownAt.
	held    frame  // What was shown as the present step began.
	shownAt time.Duration
	pinned  bool // A step ended at that time, and shown is its last frame.

	step    *layers.Step // Nil outside one.
	ticking bool         // A tick has had its first step, and not yet its last.
	scratch `state:"-"`
}

// scratch is buffers whose contents no later tick depends on.
type scratch struct {
	playing [2]frame // By side: a timeline's, or its synced entry frame.
	canvas  *canvas
	mixer   *mixer
	undo    []byte
}

// New returns a graph that enters its initial state as its first tick starts.
func New(def *Definition) *Graph {
	skeleton := def.rig.Skeleton()
	slots := len(def.system.slotNames.names)
	g := &Graph{
		def:        def,
		controller: controller.New(def.controller, def.options),
		slots:      make([]int32, slots),
		seen:       make([]int32, slots),
		shown:      newFrame(skeleton, def.mostClips()),
		held:       newFrame(skeleton, def.mostClips()),
	}

	g.canvas = newCanvas(skeleton)
	g.mixer = newMixer(def, g.canvas.Pose)
	for side := range g.runs {
		g.playing[side].clips = make([]arbiter.Request, 0, def.mostPlays)
		if def.dataWords > 0 {
			g.runs[side] = run{data: make([]uint64, def.dataWords), frame: newFrame(skeleton, 0)}
		}
	}

	g.door = backstage.NewDoor(insider{g})
	g.stored = backstage.Of(g.controller)
	g.driver = backstage.Of(g.controller).Direct(director{g})
	g.controller.Listen(g.forward)
	backstage.Of(g.controller).Join()

	g.driver.Order(handover.Order{State: def.system.initial})
	g.compose()
	return g
}

// Definition returns what the graph runs.
func (g *Graph) Definition() *Definition { return g.def }

func blame(err error) error { return fmt.Errorf("graph: %w", err) }

// SetSlot writes a slot. If the next tick finds it changed, that fires its events.
// One that no event watches is an error; [System.Slots] lists the others.
func (g *Graph) SetSlot(slot string, value int32) error { return g.writeSlot(slot, value, false) }

// SyncSlot writes a slot and fires nothing, as for a button that is already down
// when its device connects.
func (g *Graph) SyncSlot(slot string, value int32) error { return g.writeSlot(slot, value, true) }

func (g *Graph) writeSlot(slot string, value int32, quietly bool) error {
	i, err := g.def.system.slotNames.find("slot", slot)
	if err != nil {
		return blame(err)
	}
	unchanged := g.slots[i] == value && (!quietly || g.seen[i] == value)
	if unchanged {
		return nil
	}
	g.slots[i] = value
	g.moved = true
	if quietly {
		g.seen[i] = value
	}

	if j := journal.Of(&g.tap); j != nil {
		values := slotValues{slot: slotValue(value)}
		if quietly {
			j.Add(syncSlotsCommand{SyncSlots: values})
		} else {
			j.Add(slotsCommand{Slots: values})
		}
	}
	return nil
}

// Slot returns a slot as last written.
func (g *Graph) Slot(slot string) (int32, error) {
	i, err := g.def.system.slotNames.find("slot", slot)
	if err != nil {
		return 0, blame(err)
	}
	return g.slots[i], nil
}

// Fire fires an event by its full name, whatever its slot holds. After 64 events
// and requests between two ticks, the error is [controller.ErrFull].
func (g *Graph) Fire(event string) error {
	s := g.def.system
	i, err := s.eventNames.find("event", event)
	if err != nil {
		return blame(err)
	}
	if queued := g.driver.Fire(s.events[i].Name); !queued {
		return controller.ErrFull
	}
	if j := journal.Of(&g.tap); j != nil {
		j.Add(fireCommand{Fire: event})
	}
	return nil
}

// RequestOptions says how to go to a state.
type RequestOptions struct {
	_ [0]func()

	Transition string        // A profile; empty means the system's default.
	Delay      time.Duration // It is rounded to the microsecond.
}

// Request goes to a state by its full name, as if a route led there. It can
// return [controller.ErrFull] as [Graph.Fire] does.
func (g *Graph) Request(state string, o RequestOptions) error {
	if err := g.request(nil, state, o); err != nil {
		return err
	}
	if j := journal.Of(&g.tap); j != nil {
		j.Add(requestCommand{Request: &requestKeys{State: state, Transition: o.Transition, Delay: o.Delay}})
	}
	return nil
}

// request tries the local names of a mod first, if there is one.
func (g *Graph) request(own *mod, state string, o RequestOptions) error {
	if o.Delay < 0 || o.Delay > exact.MaxDuration {
		return fmt.Errorf("graph: a delay must be from 0 to 36 years, not %v", o.Delay)
	}

	s := g.def.system
	var localStates, localPlans map[string]int32
	if own != nil {
		localStates = own.states
		localPlans = own.plans
	}
	target, err := s.stateNames.findNear(localStates, "state", state)
	if err != nil {
		return blame(err)
	}
	plan := s.defaultPlan
	if o.Transition != "" {
		plan, err = s.planNames.findNear(localPlans, "transition profile", o.Transition)
		if err != nil {
			return blame(err)
		}
	}

	order := handover.Order{Delay: o.Delay.Round(time.Microsecond), State: target, Plan: plan}
	if queued := g.driver.Order(order); !queued {
		return controller.ErrFull
	}
	return nil
}

// SetVelocity sets the command that speed profiles shape. It stays until the next.
func (g *Graph) SetVelocity(v Velocity) error {
	if !exact.Finite(v.VX, v.VY, v.Yaw) {
		return fmt.Errorf("graph: a velocity must be finite, not %v", v)
	}

	v = Velocity{VX: v.VX + 0, VY: v.VY + 0, Yaw: v.Yaw + 0} // Adding zero makes a negative zero positive.
	if j := journal.Of(&g.tap); j != nil && v != g.command {
		j.Add(velocityCommand{Velocity: new(velocityKeys(v))})
	}
	g.command = v
	return nil
}

// current returns the current state, or before the first tick, the initial one.
func (g *Graph) current() *stateDef {
	if s := g.runs[handover.Source].state; s != nil {
		return s
	}
	return &g.def.states[g.def.system.initial]
}

// State returns the current state. During a transition that is still its source.
func (g *Graph) State() State { return g.current().State }

// Velocity returns the host's command as the current state's speed profile shapes
// it, or zero if the state has none.
func (g *Graph) Velocity() Velocity { return g.current().speed.shape(g.command) }

// Gains returns the gains as of the last tick. They last until the next, and the
// caller must not change them.
func (g *Graph) Gains() Gains { return g.shown.gains }

// Pending is a change of state that is under way.
type Pending struct {
	_ struct{}

	State      string        // Where it leads.
	Transition string        // Its profile, or "inline".
	Delay      time.Duration // What remains before the transition begins.
	Progress   float64       // The fraction of the transition's time that has passed, from 0 to 1.
}

// Pending returns the delay or transition under way, if there is one.
func (g *Graph) Pending() (Pending, bool) {
	status := g.driver.Status()
	if status.State == none {
		return Pending{}, false
	}

	plan := &g.def.system.plans[status.Plan]
	left := status.End - g.controller.Now()
	p := Pending{State: g.def.states[status.State].Name, Transition: plan.name}
	if status.Delayed() {
		p.Delay = left
		return p, true
	}

	for _, later := range plan.steps[status.Stage+1:] {
		left += later.duration
	}
	p.Progress = float64(plan.duration-left) / float64(plan.duration)
	return p, true
}
