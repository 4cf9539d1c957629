package graph

import (
	"slices"
	"time"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/names"
)

const none = -1 // No index.

// System is a system file and its mods, composed and checked. It is immutable.
type System struct {
	states []state // These three are in the order of composition.
	events []event
	routes []route
	plans  []plan // The first is instant, and has no name.

	stateNames, eventNames, slotNames, planNames table

	initial, defaultPlan int32
	validates            bool
	dotPath, mermaidPath string
	sources              []*source    // The system file, and then the mods'.
	inputs               []string     // The files that were read.
	warnings             []Diagnostic // Of reading, without the graph's checks.
}

// State describes a state.
type State struct {
	_ struct{}

	Name     string // In full: "mod-id/name".
	ID       int32
	Manifest Manifest
}

// Manifest is what a host's user interface shows of a state or an action.
type Manifest struct {
	_ struct{}

	Label    string
	Priority int
	Index    int // A state's place in a menu. For an action, -1 unless it was given.
	Group    string
	Icon     string
	// Confirm asks the interface to check with its user first. It blocks no route.
	Confirm        bool
	ConfirmMessage string
	Extra          map[string]any // Its other keys. The caller must not change them.
}

// Event describes an event, which fires when its slot changes to its value.
type Event struct {
	_ struct{}

	Name      string
	Slot      string
	Value     int32
	AnyChange bool // In place of Value.
}

// Route describes what an event does in a state. Its names are full ones.
type Route struct {
	_ struct{}

	From, Event string
	To, Action  string // One or both.
	Transition  string // A profile, or "inline". It is empty without To.
	Delay       time.Duration
}

// Action is a route that a mod offers to the host's user interface.
type Action struct {
	_ struct{}

	Route
	Manifest Manifest
}

// state is a state as its mod wrote it, with its names resolved.
type state struct {
	State
	place
	mod *mod

	timeline   controller.Steps
	playsClips bool   // It has a clip or a timeline.
	content    place  // Of the clip, the timeline's steps or the factory's name.
	oneClip    bool   // The timeline was written as a clip.
	factory    string // Empty unless it names one.
	params     []param
	kp, kd     gainSpec
	speed      *speedProfile

	movement controller.Movement
	suppress []string
	stance   string

	routes  []int32 // Those that start here, in the order that they are tried.
	awaited []int32 // The events that its timeline waits for.
}

type event struct {
	Event
	place
	slot int32
	used bool // By a route or a timeline.
}

type route struct {
	Route
	place
	from, event, to, plan int32     // Indexes in the system. With only an action, to is none.
	manifest              *Manifest // Only for an item of actions.
}

// table numbers names.
type table struct {
	names   []string
	numbers map[string]int32
}

func (t *table) put(name string, number int32) {
	if t.numbers == nil {
		t.numbers = map[string]int32{}
	}
	t.names = append(t.names, name)
	t.numbers[name] = number
}

func (t *table) has(name string) bool {
	_, known := t.numbers[name]
	return known
}

func (t *table) find(kind, name string) (int32, error) {
	if i, known := t.numbers[name]; known {
		return i, nil
	}
	return none, names.Unknown(kind, name, t.names)
}

// findNear is find, but tries a mod's local names first.
func (t *table) findNear(local map[string]int32, kind, name string) (int32, error) {
	if i, known := local[name]; known {
		return i, nil
	}
	return t.find(kind, name)
}

// States returns the states by their manifests' indexes.
func (s *System) States() []State {
	list := make([]State, len(s.states))
	for i := range list {
		list[i] = s.states[i].State
	}
	slices.SortFunc(list, func(a, b State) int { return a.Manifest.Index - b.Manifest.Index })
	return list
}

// Initial returns the name of the initial state.
func (s *System) Initial() string { return s.states[s.initial].Name }

// Events returns the events in the order of composition.
func (s *System) Events() []Event {
	list := make([]Event, len(s.events))
	for i := range list {
		list[i] = s.events[i].Event
	}
	return list
}

// Slots returns the names of the slots that events watch.
func (s *System) Slots() []string { return slices.Clone(s.slotNames.names) }

// Routes returns the routes, those of actions included, in the order that they are tried.
func (s *System) Routes() []Route {
	list := make([]Route, len(s.routes))
	for i := range list {
		list[i] = s.routes[i].Route
	}
	return list
}

// Actions returns the items of the mods' actions, in the order of composition.
func (s *System) Actions() (list []Action) {
	for i := range s.routes {
		if r := &s.routes[i]; r.manifest != nil {
			list = append(list, Action{Route: r.Route, Manifest: *r.manifest})
		}
	}
	return list
}
