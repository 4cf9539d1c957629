package graph

import (
	"cmp"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/yamlfile"
)

var (
	modID     = regexp.MustCompile(`^[a-z0-9]+([._-][a-z0-9]+)+$`)
	localName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	modKeys   = []string{
		"id", "schema", "name", "version", "enable", "requires", "conflicts",
		"events", "states", "speed_profiles", "transition_profiles", "routes", "actions",
	}
	// robotModKeys are ignored without a warning, so that a robot's files load unchanged.
	robotModKeys = []string{
		"api", "entrypoint", "visibility", "python_exports", "runtime_requirements", "runtime_profiles", "nodes",
	}
)

// mod is an enabled mod.
type mod struct {
	source  *source
	keys    section
	version version

	requires []requirement
	lacks    []string // The ids of those that are missing or disabled.
	visited  bool
	order    int     // Its place in the composition; none until its requirements have theirs.
	sees     big.Int // By order: the mods whose names it may use.

	states, plans map[string]int32 // By local name, for its states' code.
}

type requirement struct {
	place
	mod *mod
}

// readMods reads who the mods are and what they require, and orders them.
func (l *loader) readMods(all []*source) {
	disabled := map[string]*source{}
	for _, s := range all {
		l.readMod(s, disabled)
	}

	ids := slices.Sorted(maps.Keys(l.modByID))
	for _, id := range ids {
		l.readRequires(l.modByID[id], disabled, ids)
		l.readConflicts(l.modByID[id])
	}
	for _, id := range ids {
		l.compose(l.modByID[id], nil)
	}
}

// readMod files a mod under its id, among the loader's or among the disabled ones.
func (l *loader) readMod(s *source, disabled map[string]*source) {
	m := &mod{
		source: s,
		keys:   readSection(s, s.Root(), modKeys),
		order:  none,
		states: map[string]int32{},
		plans:  map[string]int32{},
	}
	enabled := true
	m.keys.values["enable"].Decode(&enabled)
	s.id = as[string](m.keys.values["id"])

	twin := l.modByID[s.id]
	switch {
	case !s.Root().IsMap(): // That has been reported.
	case !enabled:
		disabled[s.id] = s
	case s.id == "":
		m.keys.at("id").failf("a mod needs an id, such as com.example.walking")
	case twin != nil:
		m.keys.at("id").failf("there are two mods with id %q; the first is at %s", s.id, twin.keys.at("id").where())
	default:
		l.modByID[s.id] = m
		l.readHeader(m)
	}
}

func (l *loader) readHeader(m *mod) {
	keys := &m.keys
	l.warnOfOthers(keys, modKeys, robotModKeys...)
	if !modID.MatchString(m.source.id) {
		keys.at("id").failf("%q is not a mod id: two or more runs of a-z and 0-9, joined by a dot, dash or underscore",
			m.source.id)
	}
	if schema := as[*int](keys.values["schema"]); schema != nil && *schema != 1 {
		keys.at("schema").failf("this is schema %d, and only schema 1 can be read", *schema)
	}

	as[string](keys.values["name"]) // Nothing uses the name, but it must be text.
	keys.values["version"].Decode(&m.version)
}

func (l *loader) readRequires(m *mod, disabled map[string]*source, ids []string) {
	for _, item := range as[[]value](m.keys.values["requires"]) {
		keys := as[struct {
			ID      string `yaml:"id,short"`
			Version constraint
		}](item)
		at := m.source.at(item)
		other := l.modByID[keys.ID]
		if other == nil && keys.ID != "" {
			m.lacks = append(m.lacks, keys.ID)
		}

		switch {
		case !item.Present():
		case keys.ID == "":
			at.below("id").failf("a requirement needs the id of a mod")
		case other == nil && disabled[keys.ID] != nil:
			at.failf("required mod %q is disabled in %s", keys.ID, disabled[keys.ID].name)
		case other == nil:
			at.failf("required mod %q is missing; the closest is %q", keys.ID, names.Closest(keys.ID, ids))
		default:
			m.requires = append(m.requires, requirement{place: at, mod: other})
			if !keys.Version.allows(other.version) {
				at.below("version").failf("mod %q has version %v, not %s", keys.ID, other.version, keys.Version.text)
			}
		}
	}

	slices.SortStableFunc(m.requires, func(a, b requirement) int {
		return cmp.Compare(a.mod.source.id, b.mod.source.id)
	})
}

func (l *loader) readConflicts(m *mod) {
	for _, item := range as[[]value](m.keys.values["conflicts"]) {
		if other := l.modByID[as[string](item)]; other != nil {
			m.source.at(item).failf("this mod conflicts with %q, which is enabled in %s",
				other.source.id, other.source.name)
		}
	}
}

// compose adds a mod after its requirements. Those that led to it are in chain.
func (l *loader) compose(m *mod, chain []string) {
	if m.visited {
		return
	}
	m.visited = true

	chain = append(chain, m.source.id)
	for _, r := range m.requires {
		l.compose(r.mod, chain)
		if r.mod.order == none { // It is still waiting for its own requirements, so it is in the chain.
			loop := chain[slices.Index(chain, r.mod.source.id):]
			r.failf("the requirements form a cycle: %s requires %s", strings.Join(loop, " requires "), r.mod.source.id)
		}
		m.sees.Or(&m.sees, &r.mod.sees)
	}

	m.order = len(l.mods)
	l.mods = append(l.mods, m)
	m.sees.SetBit(&m.sees, m.order, 1)
}

// declare returns the full name of an entry of a file, and whether it can be used.
// The system file's names need not follow the pattern that a mod's do.
func declare(s *source, p yamlfile.Pair) (string, bool) {
	qualified := strings.Contains(p.Key, "/")
	breaksPattern := s.id != "" && !localName.MatchString(p.Key)
	if p.Key == "" || qualified || breaksPattern {
		s.at(p.Value).failf("%q is not a name: a letter from a-z, then any of those, 0-9, dashes and underscores",
			p.Key)
	}
	return s.qualify(p.Key), !qualified
}

// resolve finds what a mod refers to, or reports why not and returns none.
func (l *loader) resolve(m *mod, at place, t *table, kind, ref string) int32 {
	if ref == "" {
		at.failf("the name of the %s is needed", kind)
		return none
	}
	name := m.source.qualify(ref)
	id, _, _ := strings.Cut(name, "/")
	if slices.Contains(m.lacks, id) {
		return none // The requirement has been reported.
	}

	i := l.lookup(at, t, kind, name)
	if i == none {
		return none
	}
	if owner := l.modByID[id]; owner != nil && !m.mayUse(owner) {
		at.failf("%s %q belongs to another mod; add %s to requires", kind, name, id)
	}
	return i
}

// lookup finds a full name, or reports it and returns none. Finding the closest
// takes a pass over all the names, so only the first mistakes get one.
func (l *loader) lookup(at place, t *table, kind, name string) int32 {
	const mostSuggestions = 50
	if !t.has(name) {
		l.unknown++
		if l.unknown > mostSuggestions {
			at.failf("unknown %s %q", kind, name)
			return none
		}
	}

	i, err := t.find(kind, name)
	at.fail(err)
	return i
}

// mayUse reports whether a mod may use another's names: it is that mod, or requires
// it, directly or not.
func (m *mod) mayUse(other *mod) bool {
	if m.sees.Bit(other.order) != 0 {
		return true
	}
	// A requirement that closes a cycle is missing from sees.
	return slices.ContainsFunc(m.requires, func(r requirement) bool { return r.mod == other })
}
