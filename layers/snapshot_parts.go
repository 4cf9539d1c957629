package layers

import (
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/record"
)

// These are shims for stack.go and definition.go.

func appendPart(dst, part []byte) []byte { return record.AppendBytes(dst, part) }

type parts struct{ rest []byte }

func (p *parts) next() []byte {
	r := record.Own(p.rest)
	part := r.Bytes()
	p.rest = r.Take(r.Len())
	return part
}

func (m member) Restore(saved []byte) error {
	defer m.restored()
	return m.load(record.Own(saved))
}

func (m member) Save(dst []byte) []byte { return m.store(dst) }

func describeProfile(name string, p *Profile) uint64 {
	id := identifyProfile(name, p)
	return id.Fingerprint ^ id.Build
}

func (d *Definition) digest() uint64 {
	h := uint64(len(d.rig.Clips()))
	for i := range d.sets {
		h = exact.Mix(h, d.sets[i].authored)
	}
	for _, c := range d.rig.Clips() {
		h = exact.Mix(h, uint64(len(c.Markers())))
	}
	return h
}

func (s *Stack) identity() record.Identity {
	h := s.fingerprint
	for i := range s.extras {
		if p, ok := s.extras[i].Layer.(record.Part); ok {
			h = exact.Mix(h, p.Identity().Fingerprint)
		}
	}
	return record.Identity{Fingerprint: h}
}
