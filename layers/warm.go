package layers

import (
	"unsafe"

	"github.com/poise/poise/internal/prefetch"
)

// pieces is how many times a tick calls warm.
const pieces = 10

// busiest is the parts of a stack that a tick reads most. Asking for many cache
// lines at once stalls the processor, so a tick asks for a few at a time, with work
// in between.
var busiest = func() (split [pieces]prefetch.Pattern) {
	s := new(Stack)
	type p = unsafe.Pointer
	t := &s.talk
	l := &s.locomotion
	all := prefetch.NewPattern(p(s),
		p(s), p(&t.players[talkPool].voices[1].Playback),
		p(&t.players[listenPool].stage), p(&t.players[listenPool].voices[0].Playback),
		p(&t.players[thinkPool].stage), p(&t.players[thinkPool].voices[0].Playback),
		p(&t.speechEnd), p(&s.beat.voices[1].Playback),
		p(&s.beat.body), p(&s.point.arms[1].Playback),
		p(&s.point.arms[2]), p(&s.point.arms[2].Playback),
		p(&s.point.body), p(&s.action.voices[1].Playback),
		p(&s.action.body), p(&l.mover.route[2]),
		p(&l.host), p(&l.maneuver.voices[0].Playback),
		p(&l.feet), p(&s.tuned))
	for i := range split {
		split[i] = all[i*len(all)/pieces : (i+1)*len(all)/pieces]
	}
	return split
}()

// warm asks for one piece of the stack that ticks later, without waiting for any of it.
func (s *Stack) warm(piece int) {
	if s.later != nil {
		busiest[piece].At(unsafe.Pointer(s.later))
	}
}

// planRoom is where a stack's plan lay when it was made. Unlike the plan itself, it
// may be read while another goroutine ticks the stack.
type planRoom struct{ entries, goals unsafe.Pointer }

func (s *Stack) findPlanRoom() {
	plan := s.body.arbiter.Plan()
	s.planRoom = planRoom{
		entries: unsafe.Pointer(unsafe.SliceData(plan.Entries)),
		goals:   unsafe.Pointer(unsafe.SliceData(plan.Goals)),
	}
}

// warmOutside follows those of the later stack's pointers that never change, so its
// first pieces must have come. Its plan is taken to be as long as this one's.
func (s *Stack) warmOutside() {
	later := s.later
	if later == nil || !later.hasSix {
		return
	}
	plan := s.body.arbiter.Plan()
	prefetch.Of(later.body.arbiter)
	prefetch.Bytes(unsafe.Pointer(later.ports[1]), uintptr(len(s.ports))*unsafe.Sizeof(*s.ports[0])) // The action's is the first by name.
	prefetch.Bytes(later.planRoom.entries, uintptr(len(plan.Entries))*unsafe.Sizeof(plan.Entries[0]))
	prefetch.Bytes(later.planRoom.goals, uintptr(len(plan.Goals))*unsafe.Sizeof(plan.Goals[0]))
}
