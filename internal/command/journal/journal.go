// Package journal writes down the calls that a host makes on a character, as
// the items of a scenario.
//
// Each part that takes calls has a [Tap], and begins a call that it has checked with
//
//	if j := journal.Of(&x.tap); j != nil {
//		defer j.Call(someCommand{Key: value}).Done(&err)
//	}
//
// Calls that the character makes on itself are left out, since a replay makes
// them again. Pass copies of slices and pointers, or they escape on every call.
package journal

import (
	"reflect"
	"time"
)

// Tap is where a journal attaches. The zero value has none.
type Tap struct{ journal *Journal }

// Attach starts writing calls in a journal, or with nil, stops.
func (t *Tap) Attach(j *Journal) { t.journal = j }

// Of returns the journal if a call made now is the host's, or else nil.
func Of(t *Tap) *Journal {
	if j := t.journal; j != nil && !j.inside {
		return j
	}
	return nil
}

// Attached returns the journal, whoever is calling, or nil.
func Attached(t *Tap) *Journal { return t.journal }

// Journal is the calls and ticks so far.
type Journal struct {
	items []item
	ticks []time.Duration
	// inside is set while the character is at work, unless it is telling listeners.
	inside  bool
	heard   int // How many notifications listeners could have heard.
	hearing int // The one that they are hearing, from 1; else 0.
	answers [][]float32
}

type item struct {
	keys       string
	tick       int // How many came before it.
	heard      int
	refused    bool
	beforePose bool
}

// Call is a call in progress.
type Call struct {
	j    *Journal
	item int
}

// Call writes a command, which is a struct as package command describes.
func (j *Journal) Call(command any) Call {
	keys := keysOf(reflect.ValueOf(command), 1)
	j.items = append(j.items, item{keys: keys.String(), tick: len(j.ticks), heard: j.hearing})
	j.inside = true
	return Call{j: j, item: len(j.items) - 1}
}

// Done ends a call. err may be nil, for one that cannot fail.
func (c Call) Done(err *error) {
	c.j.inside = false
	c.j.items[c.item].refused = err != nil && *err != nil
}

// Add writes a call that causes no others.
func (j *Journal) Add(command any) { j.Call(command).Done(nil) }

// BeforePose says that the last call revised the last tick's plan, so that it
// and those before it must be replayed before that tick is shown.
func (j *Journal) BeforePose() {
	if len(j.ticks) == 0 {
		return
	}
	for i := len(j.items) - 1; i >= 0 && j.items[i].tick == len(j.ticks); i-- {
		j.items[i].beforePose = j.items[i].heard == 0
	}
}

// BeginTick is called as a tick starts.
func (j *Journal) BeginTick() { j.inside = true }

// EndTick is called as a tick ends.
func (j *Journal) EndTick(dt time.Duration) {
	if len(j.answers) > 0 {
		j.Add(GroundAnswersCommand{GroundAnswers: j.answers})
	}
	j.ticks = append(j.ticks, dt)
	j.inside = false
	j.answers = j.answers[:0]
}

// Hearing is the telling of one notification to listeners.
type Hearing struct {
	j      *Journal
	inside bool
	outer  int
}

// Hear is called for each notification of a character's controller, whether or
// not it has listeners. Until Done, calls are the host's again, and a replay
// makes them on hearing the same one. Stored recordings count notifications, so
// a kind that the first release lacked must not add to that count.
func (j *Journal) Hear() Hearing {
	h := Hearing{j: j, inside: j.inside, outer: j.hearing}
	j.heard++
	j.inside = false
	j.hearing = j.heard
	return h
}

// Done ends a hearing.
func (h Hearing) Done() {
	h.j.inside = h.inside
	h.j.hearing = h.outer
}
