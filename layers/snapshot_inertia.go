package layers

import (
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/snapshot"
)

// append stores the state, the earlier plan and, while they are in use, the slots.
func (in *inertia) append(dst []byte, rig *anim.Rig) []byte {
	dst = snapshot.Append(dst, &in.inertiaState)
	dst = snapshot.AppendList(dst, in.earlier.Entries)
	dst = snapshot.AppendList(dst, in.earlier.Goals)
	if in.running.length > 0 {
		for i := range in.slots {
			var start int
			dst, start = snapshot.BeginBytes(dst)
			dst = snapshot.End(backstage.Of(rig).SaveSparse(dst, &in.slots[i]), start)
		}
	}
	return dst
}

// readInertia sets what [inertia.append] stored, and reports whether that was whole.
func (s *Stack) readInertia(from *sections) bool {
	s.forgetInertia()
	if len(from.inertia) == 0 {
		s.readyInertia() // The snapshot may be from a release that had none.
		return true
	}
	if !s.makeInertia() {
		return false
	}

	in := s.body.inertia
	s.body.keepsPlans = true
	r := from.reader(from.inertia)
	snapshot.Read(&r, &in.inertiaState)
	in.earlier.Entries = snapshot.List(&r, in.earlier.Entries)
	in.earlier.Goals = snapshot.List(&r, in.earlier.Goals)
	if in.running.length > 0 {
		for i := range in.slots {
			r.Require(backstage.Of(s.body.def.rig).RestoreSparse(&in.slots[i], r.Bytes()))
		}
	}
	return r.Close() == nil
}

func (s *Stack) validInertia() bool {
	if !s.body.keepsPlans {
		return true
	}
	in := s.body.inertia
	valid := func(t transition) bool { return t.began >= 0 && t.began <= s.body.now && checkTime(t.length) == nil }
	return valid(in.cut) && valid(in.running) && s.validPlan(&in.earlier)
}
