package controller

import (
	"slices"
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/playback/modelspace"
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
	hooked   bool // Some state has a hook.
	identity snapshot.Identity
	words    table // Every name that a notification can take from the definition.

	bodyDef
}

// machineDef is a compiled [Machine].
type machineDef struct {
	name, path string // The path is where a file would have it, for problems.
	rank       anim.Rank
	initial    int32
	maxChanges int32       // In a tick.
	mask       anim.MaskID // None leaves it to each clip.
	states     []stateDef
	stateNames table
	responses  responseSet
	rules      []ruleDef
	wildcards  []int32 // The unnamed rules whose target is a pattern.
	ruleNames  table
	named      [][]int32 // Rules, by name.

	firstResponse, endResponse int32 // The span of its own among the definition's.

	keeps     int  // How many responses start side flows.
	branches  int  // The most that one flow has at a time.
	samples   int  // The most that one playback has.
	hookWords int  // The most that the hooks of one leaf and its ancestors keep.
	travels   bool // Some clip that it plays has root motion.

	oriented []anim.Joint // Those that its plays in model space turn, parents first.
}

// stateDef is a compiled [State].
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

	claims
}

// responseSet indexes the responses of one state or machine.
type responseSet struct{ onEvent, automatic []int32 }

// action is the kind of a response's target.
type action uint8

const (
	actChange action = iota
	actPop
	actSteps
	actConsume
	actIgnore
)

// responseDef is a compiled [Response].
type responseDef struct {
	action                   action
	index, event             int32
	when                     []testDef
	change                   change
	steps                    int32 // Their first op.
	fadeOut                  time.Duration
	keep, enqueue, exclusive bool
}

// testDef is a compiled [Test]. With no parameter and no state, it tests the window.
type testDef struct {
	parameter, machine, state int32
	window                    string
	value                     float64
	accepts                   outcomes
	not                       bool
}

// outcomes says whether a test holds when its parameter is less than, equal to
// and greater than its value.
type outcomes [3]bool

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
	manner   manner
}

// manner is whether a change crossfades or cuts.
type manner int64

const (
	mannerUnset manner = iota
	byCrossfade
	byInertia
)

func mannerOf(inertial *bool) manner {
	switch {
	case inertial == nil:
		return mannerUnset
	case *inertial:
		return byInertia
	}
	return byCrossfade
}

var unsetFade = fade{duration: none, curve: none}

// syncDef is a compiled [Sync]. The zero value means that there is none.
type syncDef struct {
	offset             float64
	machine, id        int32
	mode               SyncMode
	set, clamp, follow bool
	toStride           bool // Its source is locomotion.
	_                  [3]byte
}

// ruleDef is a compiled [Rule].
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

// forkOf returns the fork that made the branch that an op is in, or none.
func (d *Definition) forkOf(pc int32) int32 { return d.ops[d.ops[pc].end].index }

// playDef is a compiled [Play].
type playDef struct {
	id, blend, speedParameter int32
	clips                     []playClip    // One, or a blend's.
	from, to                  time.Duration // The range; zero for a blend.
	mask                      anim.MaskID   // Its own or its machine's, or none.
	repeat                    int
	speed, weight             float64
	fadeIn, completionFadeOut time.Duration
	sync                      syncDef
	wait, additive            bool
	holds, inertial           bool

	randomPhase bool
	speedSpread float64
	leftStep    float64 // The phase half way through the left foot's contact, less the clip's shift,
	strides     int     // and how many of those it has. Both are 0 if that is not known.
	warp        *warpDef
}

// playClip is a clip as one play uses it.
type playClip struct {
	clip       int32
	mask       anim.MaskID
	rootWeight float64 // How far it covers the root joint.
	shift      float64 // In a blend: the phase of this clip that lines up with the start of the others, from 0 to 1.

	orientations *modelspace.Table // Nil unless it plays in model space.
}

// clipDef is a clip that some play uses.
type clipDef struct {
	name    string
	source  anim.Source
	clip    *anim.Clip
	path    *measure.Path // Its root motion, or nil.
	tumble  playback.Tumble
	length  time.Duration
	keyed   anim.MaskID // The mask of what it keys; none until a play needs it.
	markers []markerDef // By time.
	cues    *playback.Cues
}

// markerDef is one of a clip's markers, or a frame that is treated as one.
type markerDef struct {
	anim.Marker
	frame   float64
	silent  bool // It stands for a frame that a step waits for.
	awaited bool // Some step waits for it, so its crossings must be remembered.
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
	capacity := arbiter.Capacity{Inertial: d.inertial}
	for i := range d.machines {
		capacity.Requests += d.capacities.Playbacks * d.machines[i].samples
		capacity.Goals += len(d.machines[i].oriented)
	}
	return capacity
}
