package layers

import (
	"unsafe"

	"github.com/poise/poise/internal/prefetch"
)

// Precede says which stack ticks after this one, so that this one's next tick can
// fetch that one's state into the cache as it goes. It changes no result, and makes
// a loop over many characters much faster; a crowd calls it by itself. No other
// goroutine may use next until that tick has ended.
func (s *Stack) Precede(next *Stack) { s.next = next }

// span is some bytes of a stack.
type span struct{ offset, size uintptr }

// busiest is the parts of a stack that a tick reads most, in pieces of a dozen
// cache lines or so. A processor drops the requests that it has no room for, so
// a tick asks for one piece at a time, with work in between.
var busiest = func() [5][]span {
	s := new(Stack)
	from := func(first, end unsafe.Pointer) span {
		return span{uintptr(first) - uintptr(unsafe.Pointer(s)), uintptr(end) - uintptr(first)}
	}
	type p = unsafe.Pointer
	t, l := &s.talk, &s.locomotion
	return [...][]span{
		{from(p(s), p(&t.players[talkPool].voices[1].Playback))},
		{
			from(p(&t.players[listenPool].stage), p(&t.players[listenPool].voices[0].Playback)),
			from(p(&t.players[thinkPool].stage), p(&t.players[thinkPool].voices[0].Playback)),
			from(p(&t.speechEnd), p(&s.beat.voices[1].Playback)), from(p(&s.action), p(&s.action.voices[1].Playback)),
		},
		{from(p(&s.beat.body), p(&s.point.arms[1].Playback)), from(p(&s.point.arms[2]), p(&s.point.arms[2].Playback)), from(p(&s.point.body), p(&s.action))},
		{from(p(&s.action.body), p(&l.mover.route[2])), from(p(&l.host), p(&l.gait.clock))},
		{from(p(&l.gait.clock), p(&l.maneuver.voices[0].Playback)), from(p(&l.feet), p(&s.tuned))},
	}
}()

// warm asks for one piece of the next stack, without waiting for any of it.
func (s *Stack) warm(piece int) {
	if s.next != nil {
		for _, part := range busiest[piece] {
			prefetch.Bytes(unsafe.Add(unsafe.Pointer(s.next), part.offset), part.size)
		}
	}
}

// warmArbiter follows the next stack's pointers, so its first piece must have come.
func (s *Stack) warmArbiter() {
	if next := s.next; next != nil && next.hasSix {
		prefetch.Of(next.body.arbiter)
		for _, port := range &next.ports {
			prefetch.Of(port)
		}
	}
}

// warmPlan follows the pointers of what warmArbiter asked for, and is the last.
func (s *Stack) warmPlan() {
	if s.next != nil {
		prefetch.Slice(s.next.body.arbiter.Plan().Entries)
		prefetch.Slice(s.next.body.arbiter.Plan().Goals)
		s.next = nil
	}
}
