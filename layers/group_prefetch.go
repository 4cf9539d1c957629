package layers

import (
	"reflect"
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

// pieces is the lines of a stack to ask for at each pause.
var pieces = [pauses]prefetch.Pattern(busiestLines().Split(pieceSizes[:]))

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
	span(address(&s.beat.body), address(&s.point.arms[1].Playback))
	span(address(&s.point.arms[2]), address(&s.point.arms[2].Playback))
	span(address(&s.point.body), address(&s.action.voices[1].Playback))
	span(address(&s.action.body), address(&l.intent.mover.route[2]))
	span(address(&l.intent.host), address(&l.choice.maneuver.voices[0].Playback))
	span(address(&l.footing), unsafe.Add(address(&l.footing.room), 2*unsafe.Sizeof(foot{})))
	span(address(&l.interval), address(&s.tuned))
	return lines
}

// AddPages notes the memory that a tick of the stack reads.
func (in insider) AddPages(pages *prefetch.Pages) {
	s := in.s
	pages.Add(unsafe.Pointer(s), unsafe.Offsetof(s.tuned))
	backstage.Of(s.body.arbiter).AddPages(pages)
	for i := range s.extras {
		pages.Add(s.extras[i].room[0].at, s.extras[i].room[0].size)
	}
}

// fetch asks for one piece of the later stack, without waiting for any of it.
func (m *groupMember) fetch(at pause) {
	if m.later != nil {
		pieces[at].At(unsafe.Pointer(m.later))
	}
}

// fetchOutside follows those of the later stack's pointers that never change, so its
// first pieces must have come. Its plan is taken to be as long as the member's own.
func (m *groupMember) fetchOutside() {
	later := m.later
	if later == nil || !later.hasSix {
		return
	}
	prefetch.Of(later.body.arbiter)

	// The arbiter keeps ports in order of name, and of the six the action's is first.
	first := later.ports.action
	prefetch.Bytes(unsafe.Pointer(first), uintptr(len(m.stack.body.arbiter.Ports()))*unsafe.Sizeof(*first))

	plan := m.stack.body.arbiter.Plan()
	prefetch.Bytes(later.planRoom.entries, uintptr(len(plan.Entries))*unsafe.Sizeof(plan.Entries[0]))
	prefetch.Bytes(later.planRoom.goals, uintptr(len(plan.Goals))*unsafe.Sizeof(plan.Goals[0]))
}

// fetchMembers asks for the list of the later stack's extra layers, which fetchFeatures reads.
func (m *groupMember) fetchMembers() {
	if m.later == nil {
		return
	}
	for i := range m.later.extras {
		extra := &m.later.extras[i]
		prefetch.Bytes(unsafe.Pointer(extra), unsafe.Offsetof(extra.Layer))
	}
}

// fetchFeatures asks for the layers of the later stack's features (BenchmarkPresence).
func (m *groupMember) fetchFeatures() {
	if m.later == nil {
		return
	}
	for i := range m.later.extras {
		for _, piece := range &m.later.extras[i].room {
			if piece.size > 0 {
				prefetch.Bytes(piece.at, piece.size)
			}
		}
	}
}

// memberRoom is where a feature's layer and its list of ports lie. It is empty for other extra layers.
type memberRoom [2]span

type span struct {
	at   unsafe.Pointer
	size uintptr
}

// wrapper is how a feature's layer joins a stack.
type wrapper interface{ Unwrap(backstage.Pass) Layer }

func (m *member) findRoom() {
	m.ticked = m.Layer
	if outer, isFeature := m.Layer.(wrapper); isFeature {
		m.ticked = outer.Unwrap(backstage.Pass{})
		ports := span{at: unsafe.Pointer(unsafe.SliceData(m.ports)), size: uintptr(len(m.ports)) * unsafe.Sizeof(m.ports[0])}
		m.room = memberRoom{spanOf(m.ticked), ports}
	}
}

// spanOf returns the start of what a layer points to.
func spanOf(l Layer) span {
	const most = 1024
	v := reflect.ValueOf(l)
	if v.Kind() != reflect.Pointer {
		return span{}
	}
	return span{at: v.UnsafePointer(), size: min(busyBytes(v.Type().Elem()), most)}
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

// planRoom is where a stack's plan lay when it was made. Unlike the plan itself, it
// may be read while another goroutine ticks the stack.
type planRoom struct{ entries, goals unsafe.Pointer }

func (s *Stack) findRoom() {
	for i := range s.extras {
		s.extras[i].findRoom()
	}

	plan := s.body.arbiter.Plan()
	s.planRoom = planRoom{
		entries: unsafe.Pointer(unsafe.SliceData(plan.Entries)),
		goals:   unsafe.Pointer(unsafe.SliceData(plan.Goals)),
	}
}
