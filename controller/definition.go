package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/snapshot"
)

const (
	none  = -1 // No index, or a time that is not set.
	never = playback.Never

	maxSpeed = 1000 // Bounds the loops that one tick can span.
	maxDepth = 64   // Of nested states and steps.
)

// Definition is a compiled [Spec]. It is immutable, and any number of
// controllers on any goroutines may share it.
type Definition struct {
	machines   []machineDef
	ops        []op // Every list of steps, flattened.
	plays      []playDef
	responses  []responseDef
	clips      []clipDef
	blends     []blendDef
	parameters []Parameter
	capacities Capacities

	ports, events, ids, parameterNames table
	// These also take "machine/name", and a bare name only if one machine has it.
	stateNames, idNames directory

	root     anim.Joint
	hooked   bool
	identity snapshot.Identity
	words    table // Every name that a notification can take from the definition.
}

type machineDef struct {
	name, path string
	rank       anim.Rank
	initial    int32
	maxChanges int32
	mask       anim.MaskID // None leaves it to each clip.
	states     []stateDef
	stateNames table
	responses  responseSet
	rules      []ruleDef
	wildcards  []int32 // The unnamed rules whose target is a pattern.
	ruleNames  table
	named      [][]int32 // Rules, by name.

	firstResponse, endResponse int32 // The span of its own among the definition's.

	keeps     int // How many responses start side flows.
	branches  int // The most that one flow has at a time.
	samples   int // The most that one playback has.
	hookWords int // The most that the hooks of one leaf and its ancestors keep.
	travels   bool
}

type stateDef struct {
	name, path string
	lineage    []int32 // From the outermost ancestor to the state itself.
	leaf       int32   // Where targeting the state leads.
	next       int32
	rules      []int32 // The unnamed ones that target it exactly.
	responses  responseSet

	timeline, onEnter, onExit, onBlended int32 // Their first ops.

	hook   Hook
	hookAt int // Where its words begin in a visit's hook data.
}

// responseSet indexes the responses of one state or machine.
type responseSet struct{ onEvent, automatic []int32 }

type action uint8

const (
	actChange action = iota
	actPop
	actSteps
	actConsume
	actIgnore
)

type responseDef struct {
	action                   action
	index, event             int32
	when                     []testDef
	change                   change
	steps                    int32 // Their first op.
	fadeOut                  time.Duration
	keep, enqueue, exclusive bool
}

type testDef struct {
	parameter, machine, state int32
	window                    string
	value                     float64
	accepts                   [3]bool // Less, equal, greater.
	not                       bool
}

// change is a resolved [To]. It is plain data, since a deferred call holds one.
type change struct {
	fade             fade
	fadeOut          time.Duration // Replaces the outgoing time.
	returnTransition time.Duration
	state, rule      int32 // One of them; rule is a name's number.
	returnTo         int32
	force            bool
	pushCurrent      bool
	keepStack        bool
	_                byte
}

// fade is how a change of state looks. Any of its fields may be unset.
type fade struct {
	duration time.Duration
	sync     syncDef
	curve    int64
}

var unsetFade = fade{duration: none, curve: none}

type syncDef struct {
	offset             float64
	machine, id        int32
	mode               SyncMode
	set, clamp, follow bool
	_                  [4]byte
}

type ruleDef struct {
	from, to pattern
	fade     fade
}

// pattern is an exact state, or else a prefix.
type pattern struct {
	state  int32
	prefix string
}

type opKind uint8

const (
	opEnd opKind = iota
	opPlay
	opStop
	opWait
	opWaitEvent
	opWaitMarker
	opEmit
	opSend
	opSet
	opFork
)

// op is one step. A fork is followed by its branches, each ending in an opEnd,
// so the ops of a branch, and of all that it forks, are one span.
type op struct {
	kind     opKind
	early    bool    // Fork: the first branch to end ends them all.
	index    int32   // The play, playback id, event or parameter; for an opEnd, its fork.
	end      int32   // The opEnd of its branch.
	join     int32   // Fork: the op after its branches.
	branches []int32 // Fork: their first ops.
	time     time.Duration
	value    float64 // A parameter's value, or a frame.
	name     string  // An event, or a marker; empty for a frame.
	payload  any
	path     string
}

type playDef struct {
	id, blend, speedParameter int32
	parts                     []part // One, or a blend's clips.
	from, to                  time.Duration
	repeat                    int
	speed, weight             float64
	fadeIn, completionFadeOut time.Duration
	sync                      syncDef
	wait, additive            bool
}

// part is a clip as one play uses it.
type part struct {
	clip       int32
	mask       anim.MaskID
	rootWeight float64 // How far it covers the root joint.
}

type clipDef struct {
	name    string
	source  anim.Source
	clip    *anim.Clip
	path    *measure.Path
	length  time.Duration
	keyed   anim.MaskID // None until a play needs it.
	markers []markerDef // By time.
	cues    *playback.Cues
}

type markerDef struct {
	anim.Marker
	frame   float64
	silent  bool // It stands for a frame that a step waits for.
	awaited bool
}

// answers reports whether crossing the marker is what a step waits for.
func (m *markerDef) answers(o *op) bool {
	if o.name == "" {
		return m.silent && m.frame == o.value
	}
	return m.called(o.name)
}

func (m *markerDef) called(name string) bool { return !m.silent && (m.Name == name || m.ID == name) }

// Ports returns the machines' names, which are their ports', in the order that
// the methods taking a machine count them.
func (d *Definition) Ports() []string { return slices.Clone(d.ports.names) }

// Machine returns the number of the machine with a name, for the methods that
// take one.
func (d *Definition) Machine(name string) (int, error) {
	i, err := d.ports.find("machine", name)
	return int(i), blame(err)
}

// Capacity returns the most that a controller asks of an arbiter in a tick.
func (d *Definition) Capacity() arbiter.Capacity {
	var room arbiter.Capacity
	for i := range d.machines {
		room.Requests += d.capacities.Playbacks * d.machines[i].samples
	}
	return room
}

// table numbers names.
type table struct {
	names   []string
	numbers map[string]int32
}

// add returns a name's number, and whether it is new.
func (t *table) add(name string) (int32, bool) {
	if i := t.number(name); i != none {
		return i, false
	}
	if t.numbers == nil {
		t.numbers = map[string]int32{}
	}
	i := int32(len(t.names))
	t.names = append(t.names, name)
	t.numbers[name] = i
	return i, true
}

func (t *table) number(name string) int32 {
	if i, known := t.numbers[name]; known {
		return i
	}
	return none
}

func (t *table) find(kind, name string) (int32, error) {
	if i := t.number(name); i != none {
		return i, nil
	}
	return none, names.Unknown(kind, name, t.names)
}
