package retarget

import (
	"maps"
	"slices"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/names"
)

// matchMorphs finds a signal for each of the target's morph targets: one of the
// same name on the matching joint, or on any, or if they have no names the one
// at the same index. Names of the target are looked up through rename first.
func matchMorphs(from, onto *Rig, match []anim.Joint, rename func(string) string) (sinks []morphSink) {
	m := morphMatcher{
		from:        from,
		onto:        onto,
		morphs:      map[morphPlace]signal{},
		expressions: map[string]signal{},
		terms:       make([][]morphTerm, onto.Skeleton.Len()),
	}
	m.listMorphs(match)
	m.bindExpressions()

	for j := range anim.Joint(onto.Skeleton.Len()) {
		for i, morph := range onto.Skeleton.Morphs(j) {
			if s, found := m.find(j, morph.Name, rename(morph.Name)); found && morph.Name != "" {
				m.terms[j] = append(m.terms[j], morphTerm{signal: s, target: i, gain: 1})
			}
		}
		if m.terms[j] != nil {
			sinks = append(sinks, morphSink{joint: j, terms: m.terms[j]})
		}
	}
	return sinks
}

// morphMatcher is the work of matchMorphs.
type morphMatcher struct {
	from, onto  *Rig
	morphs      map[morphPlace]signal // The source's named morph targets.
	expressions map[string]signal     // Those that it plays and the target does not bind, by folded name.
	terms       [][]morphTerm         // By joint of the target.
}

// morphPlace is a name on a joint of the target, or with NoJoint, a folded name anywhere.
type morphPlace struct {
	joint anim.Joint
	name  string
}

// listMorphs notes where the source's named morph targets are, and matches by index
// those that lack a name in either rig. It goes backwards, so that the first of a name wins.
func (m *morphMatcher) listMorphs(match []anim.Joint) {
	for j := anim.Joint(m.from.Skeleton.Len()) - 1; j >= 0; j-- {
		twin := match[j]
		if m.from == m.onto && twin == anim.NoJoint {
			twin = j // In a mirror, a mesh with no twin keeps its own.
		}
		ours := m.from.Skeleton.Morphs(j)
		var theirs []anim.Morph
		if twin != anim.NoJoint {
			theirs = m.onto.Skeleton.Morphs(twin)
		}

		for i, morph := range slices.Backward(ours) {
			s := signal{joint: j, property: anim.Weights, morph: i}
			if morph.Name != "" {
				m.morphs[morphPlace{joint: anim.NoJoint, name: names.Fold(morph.Name)}] = s
				m.morphs[morphPlace{joint: twin, name: morph.Name}] = s
			}
			if len(theirs) == len(ours) && (morph.Name == "" || theirs[i].Name == "") {
				m.terms[twin] = append(m.terms[twin], morphTerm{signal: s, target: i, gain: 1})
			}
		}
	}
}

// bindExpressions has the expressions that the source plays drive what the target
// binds to them. The others are kept for morph targets of the same name.
func (m *morphMatcher) bindExpressions() {
	played := map[string]signal{}
	for _, e := range m.from.Expressions {
		if e.Driver != anim.NoJoint {
			played[names.Fold(e.Name)] = signal{joint: e.Driver, property: anim.Translation}
		}
	}
	maps.Copy(m.expressions, played)

	for _, e := range m.onto.Expressions {
		name := names.Fold(e.Name)
		driver, isPlayed := played[name]
		if !isPlayed {
			continue
		}
		for _, b := range e.Binds {
			term := morphTerm{signal: driver, target: b.Morph, gain: b.Weight, binary: e.Binary}
			m.terms[b.Joint] = append(m.terms[b.Joint], term)
			delete(m.expressions, name)
		}
	}
}

// find returns the best signal for a named morph target on one of the target's joints.
func (m *morphMatcher) find(j anim.Joint, name, renamed string) (signal, bool) {
	bestFirst := [...]morphPlace{
		{joint: j, name: renamed},
		{joint: anim.NoJoint, name: names.Fold(renamed)},
		{joint: j, name: name},
		{joint: anim.NoJoint, name: names.Fold(name)},
	}
	for _, place := range bestFirst {
		if s, found := m.morphs[place]; found {
			return s, true
		}
	}
	s, found := m.expressions[names.Fold(name)]
	return s, found
}
