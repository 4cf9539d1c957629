package layers

import (
	"slices"
	"time"

	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/snapshot"
)

// sleeper is the layer of a built-in feature that every character has on standby, so that a
// command alone can use it. Its ports are borrowed. While it is asleep it is not ticked or saved,
// so it adds nothing to a character's traces, snapshots or identity.
type sleeper interface {
	// Asleep reports whether the layer has the state that it was made with.
	Asleep(backstage.Pass) bool
	// Sleep gives it that state.
	Sleep(backstage.Pass)
}

// standby is a stack's sleepers.
type standby struct {
	members  []member
	sleepers []sleeper // One for each member.
}

// sleeperIn returns the sleeper that a feature's layer wraps, or nil.
func sleeperIn(l Layer) sleeper {
	outer, isFeature := l.(wrapper)
	if !isFeature {
		return nil
	}
	inner, _ := outer.Unwrap(backstage.Pass{}).(sleeper)
	return inner
}

// borrowStandbyPorts leaves the sleepers out of a stack that has no port to borrow.
func (s *Stack) borrowStandbyPorts() {
	if len(s.Ports()) == 0 {
		s.standby = standby{}
	}
	for _, m := range s.standby.members {
		for i := range m.ports {
			m.ports[i] = s.borrowPort(PortAction)
		}
	}
}

// eachAwake visits the sleepers that are not asleep.
func (sb *standby) eachAwake(visit func(m *member)) {
	for i, sleeper := range sb.sleepers {
		if !sleeper.Asleep(backstage.Pass{}) {
			visit(&sb.members[i])
		}
	}
}

func (sb *standby) anyAwake() bool {
	return slices.ContainsFunc(sb.sleepers, func(s sleeper) bool { return !s.Asleep(backstage.Pass{}) })
}

func (sb *standby) due(now time.Duration) time.Duration {
	due := Never
	sb.eachAwake(func(m *member) { due = min(due, m.Due(now)) })
	return due
}

func (sb *standby) advance(step *Step) {
	sb.eachAwake(func(m *member) {
		step.advancing = m
		m.Advance(step)
	})
}

func (sb *standby) request(step *Step) {
	sb.eachAwake(func(m *member) { m.Request(step, m.ports) })
}

func (sb *standby) sleep() {
	for _, sleeper := range sb.sleepers {
		sleeper.Sleep(backstage.Pass{})
	}
}

// append stores the name and the state of each sleeper that is awake.
func (sb *standby) append(dst []byte) []byte {
	sb.eachAwake(func(m *member) {
		var start int
		dst, start = snapshot.BeginBytes(snapshot.AppendBytes(dst, m.names[0]))
		dst = snapshot.End(m.Save(dst), start)
	})
	return dst
}

// readStandby sets what [standby.append] stored, and reports whether that was whole.
func (s *Stack) readStandby(r snapshot.Reader) bool {
	if s.stirred {
		s.standby.sleep()
	}
	s.stirred = r.Len() > 0

	for r.Len() > 0 {
		name := r.Bytes()
		state := r.Bytes()
		i := slices.IndexFunc(s.standby.members, func(m member) bool { return m.names[0] == string(name) })
		if i < 0 || s.standby.members[i].Restore(state) != nil {
			return false
		}
	}
	return r.Close() == nil
}
