package conversation

import (
	"errors"
	"fmt"

	"github.com/poise/poise/controller/internal/record"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/plain"
	"github.com/poise/poise/layers"
)

// snapshotVersion changes whenever the saved records or their meaning do. The
// records have no padding, so equal states give equal bytes.
const snapshotVersion = 1

var errMalformed = errors.New("conversation: the snapshot is malformed")

func (l layer) Save(dst []byte) []byte {
	start := len(dst)
	dst = append(record.Begin(dst, snapshotVersion, l.def.fingerprint), plain.Bytes(&l.progress)...)
	dst = record.AppendList(dst, l.notices)
	if s := l.stream; s != nil {
		dst = record.AppendList(append(dst, plain.Bytes(&s.streamState)...), s.held)
		oldest, count := s.buffered(s.format)
		for i := range count {
			dst = append(dst, plain.Slice(s.frame(oldest+i))...)
		}
	}
	if d := l.driver; d != nil {
		dst = record.AppendMachine(append(dst, plain.Bytes(&d.driverState)...), d.machine)
	}
	if life := l.lifecycle; life != nil {
		dst = record.AppendMachine(append(dst, plain.Bytes(&life.lifecycleState)...), life.machine)
		dst = append(record.AppendCount(dst, len(life.reason)), life.reason...)
		dst = append(record.AppendCount(dst, len(life.reported)), life.reported...)
	}
	return record.Seal(dst, start)
}

// image is a snapshot taken apart, so that it can be checked before anything changes.
type image struct {
	progress  progress
	stream    streamState
	driver    driverState
	lifecycle lifecycleState

	notices, held, frames           []byte
	driverMachine, lifecycleMachine []byte
	reason, reported                []byte
}

// read reports whether the records are all there and make sense.
func (m *image) read(def *Definition, r record.Reader) bool {
	const number, noticeSize = 4, 8
	whole := true
	take := func(n int) []byte {
		whole = whole && n <= len(r)
		return r.Take(n)
	}
	list := func(itemSize, most int) []byte {
		whole = whole && len(r) >= number
		n := r.Count(most + 1)
		whole = whole && n <= most
		return take(n * itemSize)
	}
	r.Fill(plain.Bytes(&m.progress))
	m.notices = list(noticeSize, mostNotices)
	if f := def.format; f != nil {
		copy(plain.Bytes(&m.stream), take(len(plain.Bytes(&m.stream))))
		if m.held = list(number, f.Size()); !m.stream.valid(f, len(m.held)/number) {
			return false
		}
		_, count := m.stream.buffered(f)
		m.frames = take(int(count) * f.Size() * number)
	}
	if def.driver != nil {
		r.Fill(plain.Bytes(&m.driver))
		m.driverMachine = list(1, len(r))
	}
	if def.lifecycle != nil {
		r.Fill(plain.Bytes(&m.lifecycle))
		m.lifecycleMachine, m.reason, m.reported = list(1, len(r)), list(1, longestReason), list(1, longestReason)
		whole = whole && m.lifecycle.state >= Init && m.lifecycle.state <= Exit && int(m.lifecycle.queued) <= def.queue
	}
	return whole && len(r) == 0 && max(m.driver.state, m.driver.previous, m.driver.under) <= layers.Settling
}

// valid reports whether the state can be played, beside a held frame of so many numbers.
func (s *streamState) valid(f *Format, held int) bool {
	if s.phase > StreamFading || held != 0 && held != f.Size() || !(s.rampFrom >= 0 && s.rampFrom <= 1) ||
		s.rampAt < 0 || s.rampAt > s.now || s.now > exact.MaxDuration || s.playhead < 0 || s.playhead > s.now || s.next < 0 {
		return false
	}
	_, count := s.buffered(f)
	if s.phase <= StreamBuffering {
		return count >= 0 && count <= f.capacity && (held > 0 || s.ramp(f) == 0)
	}
	return count > 0 && count <= f.capacity && s.playhead <= f.time(s.next-1)
}

func (l layer) Restore(saved []byte) error {
	r, err := record.Open(saved, snapshotVersion, l.def.fingerprint)
	if err != nil {
		return fmt.Errorf("conversation: %w", err)
	}
	var m image
	if !m.read(l.def, r) {
		return errMalformed
	}
	if err := l.restoreMachines(&m); err != nil {
		return err
	}
	l.progress, l.notices = m.progress, refill(l.notices, m.notices)
	if s := l.stream; s != nil {
		s.streamState, s.held = m.stream, refill(s.held, m.held)
		oldest, count := s.buffered(s.format)
		for i := range count {
			m.frames = m.frames[copy(plain.Slice(s.frame(oldest+i)), m.frames):]
		}
		s.Fill()
	}
	if l.driver != nil {
		l.driver.driverState = m.driver
	}
	if life := l.lifecycle; life != nil {
		life.lifecycleState = m.lifecycle
		life.reason, life.reported = life.text(m.reason), life.text(m.reported)
	}
	return nil
}

// restoreMachines restores both controllers, or neither.
func (c *Conversation) restoreMachines(m *image) error {
	switch {
	case c.driver == nil:
		return nil
	case c.lifecycle == nil:
		return c.driver.machine.Restore(m.driverMachine)
	}
	// If the lifecycle's is whole and of the driver's version, it passes if that does.
	if _, err := record.Open(m.lifecycleMachine, record.Version(m.driverMachine), c.def.lifecycle.Fingerprint()); err != nil {
		return fmt.Errorf("conversation: %w", err)
	}
	if err := c.driver.machine.Restore(m.driverMachine); err != nil {
		return err
	}
	return c.lifecycle.machine.Restore(m.lifecycleMachine)
}

// refill returns the room of a list, holding the records in saved.
func refill[T any](list []T, saved []byte) []T {
	room := list[:cap(list)]
	return room[:copy(plain.Slice(room), saved)/len(plain.Bytes(&room[0]))]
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
