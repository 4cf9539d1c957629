package conversation

import (
	"fmt"
	"time"

	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/internal/snapshot"
	"github.com/poise/poise/layers"
)

// Save and Restore serve a layer that wraps this one. A stack takes it as a [snapshot.Part].
func (l layer) Save(dst []byte) []byte { return snapshot.Save(dst, l) }

func (l layer) Restore(saved []byte) error {
	if err := snapshot.Restore(l, saved, &l.undo); err != nil {
		return fmt.Errorf("conversation: %w", err)
	}
	return nil
}

func (l layer) Identity() snapshot.Identity { return l.def.identity }

func (l layer) Store(dst []byte) []byte {
	dst = snapshot.AppendList(snapshot.Append(dst, &l.progress), l.notices)
	if s := l.stream; s != nil {
		dst = snapshot.AppendList(snapshot.Append(dst, &s.streamState), s.held)
		oldest, count := s.buffered(s.format)
		for i := range count {
			dst = append(dst, plain.Slice(s.frame(oldest+i))...)
		}
	}
	if d := l.driver; d != nil {
		dst = snapshot.AppendPart(snapshot.Append(dst, &d.driverState), d.machine.stored)
	}
	if life := l.lifecycle; life != nil {
		dst = snapshot.AppendPart(snapshot.Append(dst, &life.lifecycleState), life.machine.stored)
		dst = snapshot.AppendBytes(snapshot.AppendBytes(dst, life.reason), life.reported)
	}
	return dst
}

func (l layer) Load(r snapshot.Reader) error {
	if err := l.load(r); err != nil {
		return err
	}
	return r.CheckClock(l.now())
}

func (l layer) Restored() {
	if l.stream != nil {
		l.stream.Fill()
	}
	if l.driver != nil {
		l.driver.machine.stored.Restored()
	}
	if l.lifecycle != nil {
		l.lifecycle.machine.stored.Restored()
	}
}

// now returns the time of the first part that runs.
func (c *Conversation) now() time.Duration {
	if c.stream != nil {
		return c.stream.now
	}
	return c.driver.machine.Now()
}

func (c *Conversation) load(r snapshot.Reader) error {
	snapshot.Read(&r, &c.progress)
	c.notices = snapshot.List(&r, c.notices)
	if c.stream != nil {
		c.stream.load(&r)
	}
	if d := c.driver; d != nil {
		snapshot.Read(&r, &d.driverState)
		r.Require(d.machine.stored.Load(r.Nested()) == nil && d.machine.Now() == c.now())
		r.Require(max(d.state, d.previous, d.under) <= layers.Settling && d.energy >= 0 && d.energy <= 1)
	}
	if c.lifecycle != nil {
		c.lifecycle.load(&r)
	}
	return r.Close()
}

func (s *stream) load(r *snapshot.Reader) {
	snapshot.Read(r, &s.streamState)
	s.held = snapshot.List(r, s.held)
	if !r.Require(s.sound()) {
		return
	}
	oldest, count := s.buffered(s.format)
	for i := range count {
		frame := s.frame(oldest + i)
		snapshot.Fill(r, frame)
		r.Require(!r.Foreign || s.format.checkValues(frame, 0) == nil)
	}
	r.Require(!r.Foreign || s.format.checkValues(s.held, 0) == nil)
}

// sound reports whether the state can be played.
func (s *stream) sound() bool {
	f := s.format
	held := len(s.held)
	if s.phase > StreamFading || held != 0 && held != f.Size() || !(s.rampFrom >= 0 && s.rampFrom <= 1) ||
		s.rampAt < 0 || s.rampAt > s.now || s.now > exact.MaxDuration || s.playhead < 0 || s.playhead > s.now || s.next < 0 {
		return false
	}
	_, count := s.buffered(f)
	if s.phase <= StreamBuffering {
		return count >= 0 && count <= f.capacity && (held > 0 || s.ramp(f) == 0) && (s.phase == StreamClosed || s.playhead == 0)
	}
	return count > 0 && count <= f.capacity && s.playhead <= f.time(s.next-1) && (s.phase != StreamFading || s.silentAt(f) >= s.now)
}

func (l *lifecycle) load(r *snapshot.Reader) {
	snapshot.Read(r, &l.lifecycleState)
	r.Require(l.machine.stored.Load(r.Nested()) == nil && l.machine.Now() == l.c.now())
	r.Require(l.state >= Init && l.state <= Exit && l.cause <= CauseTimedOut && int(l.queued) <= l.c.def.queue)
	l.reason = l.text(r.Take(r.Count(longestReason)))
	l.reported = l.text(r.Take(r.Count(longestReason)))
}

// text returns a saved reason as a string. It allocates only for one of the host's
// that has not been met lately, so that rolling back over a failure is free.
func (l *lifecycle) text(saved []byte) string {
	for _, known := range [...][]string{l.recent[:], timeoutReasons[:], {"", emptyReply, emptyOpening}} {
		for _, reason := range known {
			if reason == string(saved) {
				return reason
			}
		}
	}
	l.remember(string(saved))
	return l.recent[0]
}

func (l *lifecycle) remember(reason string) {
	if reason != l.recent[0] {
		l.recent = [...]string{reason, l.recent[0]}
	}
}
