package layers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/poise/poise/anim"
)

// Snapshot is a copy of a stack's state, in memory. The zero value is empty.
// Saving into one again reuses its room.
type Snapshot struct {
	def       *Definition
	ports     []string
	body      bodyState
	states    []byte
	ends      []int // Of each layer's state.
	plan      anim.Plan
	events    []Event
	delivered int
}

// Save copies the stack's whole state into dst. It fails inside a tick.
func (s *Stack) Save(dst *Snapshot) error {
	if s.ticking {
		return errInTick
	}
	s.save(dst)
	return nil
}

func (s *Stack) save(dst *Snapshot) {
	dst.def, dst.ports, dst.body = s.body.def, s.Ports(), s.body.bodyState
	dst.states, dst.ends = dst.states[:0], dst.ends[:0]
	for i := range s.members {
		dst.states = s.members[i].Save(dst.states)
		dst.ends = append(dst.ends, len(dst.states))
	}
	plan := s.Plan()
	dst.plan.Entries, dst.plan.Goals = append(dst.plan.Entries[:0], plan.Entries...), append(dst.plan.Goals[:0], plan.Goals...)
	dst.events, dst.delivered = append(dst.events[:0], s.body.events...), s.delivered
}

// Restore takes on a saved state, from this stack or another with the same
// definition and ports, and continues from it bit for bit. If it fails, the
// stack is as it was.
func (s *Stack) Restore(src *Snapshot) error {
	switch {
	case s.ticking:
		return errInTick
	case src.def != s.body.def || len(src.ends) != len(s.members) || !slices.Equal(src.ports, s.Ports()):
		return errors.New("layers: the snapshot is empty, or is of another definition or other layers")
	}
	// Only an extra layer can refuse. They go first, last to first, so there is
	// something to undo only if there are several.
	var undo *Snapshot
	if s.extras > 1 {
		if s.undo == nil {
			s.undo = &Snapshot{}
		}
		undo = s.undo
		s.save(undo)
	}
	for i := len(s.members) - 1; i >= 0; i-- {
		if err := s.members[i].Restore(src.state(i)); err != nil {
			for k := i + 1; k < len(s.members) && undo != nil; k++ {
				err = errors.Join(err, s.members[k].Restore(undo.state(k)))
			}
			return fmt.Errorf("layers: restoring the layer with ports %v: %w", s.members[i].names, err)
		}
	}
	s.body.bodyState = src.body
	s.body.arbiter.SetPlan(&src.plan)
	s.body.events, s.delivered = append(s.body.events[:0], src.events...), src.delivered
	return nil
}

func (s *Snapshot) state(layer int) []byte {
	start := 0
	if layer > 0 {
		start = s.ends[layer-1]
	}
	return s.states[start:s.ends[layer]]
}
