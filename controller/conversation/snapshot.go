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
	dst = snapshot.Append(dst, &l.progress)
	dst = snapshot.AppendList(dst, l.notices)
	if l.stream != nil {
		dst = l.stream.store(dst)
	}
	if l.driver != nil {
		dst = l.driver.store(dst)
	}
	if l.lifecycle != nil {
		dst = l.lifecycle.store(dst)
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
	if c.driver != nil {
		c.driver.load(&r)
		r.Require(c.driver.machine.Now() == c.now())
	}
	if c.lifecycle != nil {
		c.lifecycle.load(&r)
		r.Require(c.lifecycle.machine.Now() == c.now())
	}
	return r.Close()
}

func (s *stream) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &s.streamState)
	dst = snapshot.AppendList(dst, s.held)

	oldest, count := s.buffered(s.format)
	for i := range count {
		frame := s.frame(oldest + i)
		dst = append(dst, plain.Slice(frame)...)
	}
	return dst
}

func (s *stream) load(r *snapshot.Reader) {
	snapshot.Read(r, &s.streamState)
	s.held = snapshot.List(r, s.held)
	if ok := r.Require(s.valid()); !ok {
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

// valid reports whether a loaded state can be played.
func (s *stream) valid() bool {
	if !s.inRange() {
		return false
	}
	f := s.format
	_, count := s.buffered(f)
	if count < 0 || count > f.capacity {
		return false
	}

	if s.phase <= StreamBuffering {
		// Until it starts, it has only a held frame to show.
		canShow := len(s.held) > 0 || s.ramp(f) == 0
		atStart := s.phase == StreamClosed || s.playhead == 0
		return canShow && atStart
	}

	onFrames := count > 0 && s.playhead <= f.time(s.next-1)
	missedFinish := s.phase == StreamFading && s.fadedAt(f) < s.now
	return onFrames && !missedFinish
}

// inRange reports whether each field is possible by itself, so that it is safe to compute with.
func (s *stream) inRange() bool {
	switch {
	case s.phase > StreamFading, s.next < 0, s.now > exact.MaxDuration:
		return false
	case len(s.held) != 0 && len(s.held) != s.format.Size():
		return false
	case s.playhead < 0, s.playhead > s.now:
		return false
	case s.rampAt < 0, s.rampAt > s.now:
		return false
	}
	return s.rampFrom >= 0 && s.rampFrom <= 1
}

func (d *driver) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &d.driverState)
	return snapshot.AppendPart(dst, d.machine.stored)
}

func (d *driver) load(r *snapshot.Reader) {
	snapshot.Read(r, &d.driverState)
	err := d.machine.stored.Load(r.Nested())
	r.Require(err == nil)
	r.Require(max(d.state, d.previous, d.under) <= layers.Settling)
	r.Require(d.energy >= 0 && d.energy <= 1)
}

func (l *lifecycle) store(dst []byte) []byte {
	dst = snapshot.Append(dst, &l.lifecycleState)
	dst = snapshot.AppendPart(dst, l.machine.stored)
	dst = snapshot.AppendBytes(dst, l.reason)
	return snapshot.AppendBytes(dst, l.reported)
}

func (l *lifecycle) load(r *snapshot.Reader) {
	snapshot.Read(r, &l.lifecycleState)
	err := l.machine.stored.Load(r.Nested())
	r.Require(err == nil)
	r.Require(l.state >= Init && l.state <= Exit)
	r.Require(l.cause <= CauseTimedOut)
	r.Require(int(l.queued) <= l.c.def.queue)

	l.reason = l.loadReason(r)
	l.reported = l.loadReason(r)
}

// loadReason reads a saved reason. It allocates only for one of the host's that has
// not been met lately, so that rolling back over a failure is free.
func (l *lifecycle) loadReason(r *snapshot.Reader) string {
	length := r.Count(longestReason)
	saved := r.Take(length)

	known := [...][]string{l.recent[:], timeoutReasons[:], {"", emptyReply, emptyOpening}}
	for _, reasons := range known {
		for _, reason := range reasons {
			if reason == string(saved) {
				return reason
			}
		}
	}

	l.remember(string(saved))
	return l.recent[0]
}

// remember keeps one of the host's reasons, for loadReason to find.
func (l *lifecycle) remember(reason string) {
	if reason != l.recent[0] {
		l.recent = [...]string{reason, l.recent[0]}
	}
}
