package controller

import (
	"slices"
	"strings"
)

// lineage returns a state and its ancestors, outermost first; nil for none.
func (m *machineDef) lineage(state int32) []int32 {
	if state == none {
		return nil
	}
	return m.states[state].lineage
}

// active reports whether a state is a leaf or one of its ancestors.
func (m *machineDef) active(state, leaf int32) bool {
	lineage := m.lineage(leaf)
	depth := len(m.states[state].lineage) - 1
	return depth < len(lineage) && lineage[depth] == state
}

// fit says how specifically a pattern matches any of some nested states, or is
// none. An exact name beats any prefix, and a child beats its parent.
func (m *machineDef) fit(p pattern, lineage []int32) int {
	const exactly = 1 << 30
	if p.state != none {
		if depth := slices.Index(lineage, p.state); depth >= 0 {
			return exactly + depth
		}
		return none
	}
	if p.prefix == "" {
		return 0
	}
	for _, s := range lineage {
		if strings.HasPrefix(m.states[s].name, p.prefix) {
			return len(p.prefix)
		}
	}
	return none
}

// namedRule returns the rule of a name that best matches a leaf, or nil.
func (m *machineDef) namedRule(name, leaf int32) (best *ruleDef) {
	bestFit := none
	for _, i := range m.named[name] {
		if fit := m.fit(m.rules[i].from, m.lineage(leaf)); fit > bestFit {
			best = &m.rules[i]
			bestFit = fit
		}
	}
	return best
}

// or fills the unset fields from another fade.
func (f fade) or(other fade) fade {
	if f.duration == none {
		f.duration = other.duration
	}
	if f.curve == none {
		f.curve = other.curve
	}
	if !f.sync.set {
		f.sync = other.sync
	}
	if f.manner == mannerUnset {
		f.manner = other.manner
	}
	return f
}

// ruled returns what the unnamed rules say of a change that enters some states.
// Each field comes from the most specific rule that sets it.
func (m *machineDef) ruled(from, entered []int32) fade {
	f := unsetFade
	var durationFit, curveFit, syncFit, mannerFit int64 = none, none, none, none
	consider := func(rules []int32) {
		for _, i := range rules {
			r := &m.rules[i]
			toFit := m.fit(r.to, entered)
			fromFit := m.fit(r.from, from)
			if toFit == none || fromFit == none {
				continue
			}

			fit := int64(toFit)<<32 | int64(fromFit) // The source only breaks ties.
			if r.fade.duration != none && fit > durationFit {
				f.duration = r.fade.duration
				durationFit = fit
			}
			if r.fade.curve != none && fit > curveFit {
				f.curve = r.fade.curve
				curveFit = fit
			}
			if r.fade.sync.set && fit > syncFit {
				f.sync = r.fade.sync
				syncFit = fit
			}
			if r.fade.manner != mannerUnset && fit > mannerFit {
				f.manner = r.fade.manner
				mannerFit = fit
			}
		}
	}

	for _, s := range entered {
		consider(m.states[s].rules)
	}
	consider(m.wildcards)
	return f
}
