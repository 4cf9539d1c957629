package poise

import (
	"errors"
	"fmt"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/roles"
	"github.com/poise/poise/internal/yamlfile"
)

// legFile is the keys of one leg, which name its joints.
type legFile struct {
	Hip, Knee, Ankle, Toe string
}

// readLegs gives the model a creature's legs: those that are listed by name, or with "auto"
// those that the rig stands on.
func (r *reader) readLegs(v yamlfile.Value, m *clips.Model) {
	if !r.file.Has("legs") {
		return
	}
	if !v.IsMap() {
		r.file.Add("legs", findLegs(v, m))
		return
	}

	m.Legs = nil
	for _, pair := range v.Pairs() {
		var keys legFile
		pair.Value.Decode(&keys)
		leg, err := keys.leg(pair.Key, m)
		r.file.Add(pair.Value.Path(), err)
		if err != nil {
			m.Legs = nil
			return
		}
		m.Legs = append(m.Legs, leg)
	}

	if err := m.CheckLegs(); err != nil {
		r.file.Add("legs", err)
		m.Legs = nil
	}
}

func findLegs(v yamlfile.Value, m *clips.Model) error {
	var word string
	v.Decode(&word)
	if word != "auto" {
		return errors.New("expected auto, or each leg's name with its hip and toe")
	}

	m.Legs = m.FindLegs()
	if m.Legs == nil {
		return fmt.Errorf("found no legs: auto needs up to %d in pairs, which stand on the ground at rest; "+
			"give each leg's name with its hip and toe instead", clips.MaxLegs)
	}
	return nil
}

// leg finds the joints. A knee or an ankle that is left out is the next joint towards the toe.
func (f *legFile) leg(name string, m *clips.Model) (clips.Leg, error) {
	if f.Hip == "" || f.Toe == "" {
		return clips.Leg{}, errors.New("a leg needs a hip and a toe")
	}

	var problems problem.List
	find := func(key, name string) anim.Joint {
		if name == "" {
			return anim.NoJoint
		}
		joint, err := roles.FindJointOrRole(m.Skeleton, &m.Humanoid, name)
		problems.Add(key, err)
		return joint
	}
	leg := clips.Leg{
		Name:  name,
		Hip:   find("hip", f.Hip),
		Knee:  find("knee", f.Knee),
		Ankle: find("ankle", f.Ankle),
		Toe:   find("toe", f.Toe),
	}
	if err := problems.Err(); err != nil {
		return clips.Leg{}, err
	}

	if leg.Knee == anim.NoJoint {
		leg.Knee = nextTowards(m.Skeleton, leg.Hip, leg.Toe)
	}
	if leg.Ankle == anim.NoJoint {
		leg.Ankle = nextTowards(m.Skeleton, leg.Knee, leg.Toe)
	}
	return leg, nil
}

// nextTowards returns the child of a joint that leads to an end, or if none does, the end.
func nextTowards(s *anim.Skeleton, from, end anim.Joint) anim.Joint {
	if from == end || !s.Contains(from, end) {
		return end
	}
	return measure.Between(s, from, end)[1]
}

// Legs returns the body that the definition's clips were measured on, and the root motion of
// each of its rig's clips.
func (in insider) Legs() (*measure.Body, []*measure.Path) {
	lib := backstage.Of(in.d.library)
	return lib.Body(), lib.Paths()
}
