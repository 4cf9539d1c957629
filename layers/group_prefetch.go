package layers

import (
	"reflect"
	"runtime"
	"unsafe"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
)

// While a group ticks a member, it asks the processor for the state of one that
// will tick later. That is some 50 cache lines, and asking for so many at once
// stalls the processor, so it asks for a piece at each of several pauses between
// the stages. No result depends on any of this; BenchmarkCrowd shows what it gains.

// pause is a place between two stages of a member's tick.
type pause int

const (
	beforeAdvance pause = iota
	afterAdvance
	afterFootwork
	afterFeet
	afterLocomotion
	afterTalk
	afterRequests
	afterResolve
	pauses
)

// pieceSizes is the relative number of lines to ask for at each pause. None may be 0.
var pieceSizes = [pauses]int{
	beforeAdvance:   1,
	afterAdvance:    1,
	afterFootwork:   1,
	afterFeet:       1,
	afterLocomotion: 1,
	afterTalk:       1,
	afterRequests:   1,
	afterResolve:    1,
}

// busiest is the lines of a stack to ask for.
var busiest = busiestLines()

// pieces is those to ask for at each pause.
var pieces = [pauses]prefetch.Pattern(busiest.Split(pieceSizes[:]))

// busiestLines returns the lines of a stack that a tick reads most. It leaves out
// the voices that are seldom in use, and most of the route.
func busiestLines() (lines prefetch.Pattern) {
	s := new(Stack)
	players := &s.talk.players
	l := &s.locomotion

	type address = unsafe.Pointer
	span := func(from, to address) { lines = lines.With(address(s), from, to) }
	span(address(s), address(&players[talkPool].voices[1].Playback))
	span(address(&players[listenPool].stage), address(&players[listenPool].voices[0].Playback))
	span(address(&players[thinkPool].stage), address(&players[thinkPool].voices[0].Playback))
	span(address(&s.talk.speechEnd), address(&s.beat.voices[1].Playback))
	span(address(&s.beat.body), address(&s.point.arms[0].Playback))
	span(address(&s.point.arms[1]), address(&s.point.arms[1].Playback))
	span(address(&s.point.arms[2]), address(&s.action.voices[1].Playback)) // The last arm is the first to be used.
	span(address(&s.action.warp.target), address(&s.action.warp.run))
	span(address(&s.action.body), address(&l.intent.mover.route[2]))
	span(address(&l.intent.host), address(&l.choice.maneuver.voices[0].Playback))
	span(address(&l.footing), unsafe.Add(address(&l.footing.room), 2*unsafe.Sizeof(foot{})))
	span(address(&l.interval), address(&s.tuned))
	return lines
}

// AddPages notes the memory that a tick of the stack reads.
func (in insider) AddPages(pages *prefetch.Pages) {
	s := in.s
	pages.Add(prefetch.Bytes(unsafe.Pointer(s), unsafe.Offsetof(s.tuned)))
	for _, room := range &s.planRoom {
		pages.Add(room)
	}
	for i := range s.extras {
		pages.Add(s.extras[i].room.layer)
	}
}

// fetch asks for one piece of the later stack, without waiting for any of it.
func (m *groupMember) fetch(at pause) {
	if m.later == nil {
		return
	}

	// WebAssembly can only load, and so does wait. One wait for the whole is
	// shorter than one for each piece (BenchmarkTick).
	if runtime.GOARCH != "wasm" {
		pieces[at].At(unsafe.Pointer(m.later))
	} else if at == beforeAdvance {
		busiest.At(unsafe.Pointer(m.later))
	}
}

// fetchOutside follows those of the later stack's pointers that never change, so its
// first pieces must have come.
func (m *groupMember) fetchOutside() {
	if m.later == nil {
		return
	}
	for _, room := range &m.later.planRoom {
		room.Ask()
	}
}

// fetchMembers asks for the list of the later stack's extra layers, which fetchFeatures reads.
func (m *groupMember) fetchMembers() {
	if m.later == nil {
		return
	}
	for i := range m.later.extras {
		extra := &m.later.extras[i]
		prefetch.Bytes(unsafe.Pointer(extra), unsafe.Offsetof(extra.Layer)).Ask()
	}
}

// fetchFeatures asks for the layers of the later stack's features (BenchmarkPresence).
func (m *groupMember) fetchFeatures() {
	if m.later == nil {
		return
	}
	for i := range m.later.extras {
		room := &m.later.extras[i].room
		room.layer.Ask()
		room.ports.Ask()
	}
}

// memberRoom is where a feature's layer and its list of ports lie. It is empty for other extra layers.
type memberRoom struct{ layer, ports prefetch.Span }

// wrapper is how a feature's layer joins a stack.
type wrapper interface{ Unwrap(backstage.Pass) Layer }

func (m *member) findRoom() {
	m.ticked = m.Layer
	if outer, isFeature := m.Layer.(wrapper); isFeature {
		m.ticked = outer.Unwrap(backstage.Pass{})
		m.room = memberRoom{layer: spanOf(m.ticked), ports: prefetch.Start(m.ports, len(m.ports))}
	}
}

// spanOf returns the start of what a layer points to.
func spanOf(l Layer) prefetch.Span {
	const most = 1024
	v := reflect.ValueOf(l)
	if v.Kind() != reflect.Pointer {
		return prefetch.Span{}
	}
	return prefetch.Bytes(v.UnsafePointer(), min(busyBytes(v.Type().Elem()), most))
}

// busyBytes returns how far into a value a tick is likely to read, which is to just inside
// its first long array. Those are queues and lists, of which little is in use.
func busyBytes(t reflect.Type) uintptr {
	const long, inUse = 256, 32
	if t.Kind() == reflect.Array && t.Size() > long {
		return inUse
	}
	if t.Kind() == reflect.Struct {
		for i := range t.NumField() {
			field := t.Field(i)
			if busy := busyBytes(field.Type); busy < field.Type.Size() {
				return field.Offset + busy
			}
		}
	}
	return t.Size()
}

func (s *Stack) findRoom() {
	for i := range s.extras {
		s.extras[i].findRoom()
	}
	s.planRoom = backstage.Of(s.body.arbiter).Room()
}
