package controller

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/playback/warping"
	"github.com/poise/poise/internal/problem"
)

// bodyDef is what a definition has to do with the rest of a character.
type bodyDef struct {
	// embodied says that the definition has any of this. Its controllers then have a
	// [bodyState], and a character ends a step at each of their instants.
	embodied bool
	inertial bool // Some change or play is.
	random   bool // Some play draws its phase or its speed.
	follows  bool // Some play keeps in step with locomotion.

	senses       []sense
	overlays     table      // The names that states suppress,
	overlayPorts [][]string // and the ports that each stands for.
	stances      table      // Those that states take.
	warpNames    table      // Of the warps' targets.
	warpTargets  []warping.Target

	// These are the character's, which [Definition.fit] is told.
	ownStances []string
	alone      bool // Whether nothing lies below the machines.
	mentions   []mention
}

// claims is what a state holds of the body, with what it inherits.
type claims struct {
	locked   bool
	stance   int32 // Or none.
	overlays []int32
}

// sense is a parameter that a character writes.
type sense struct {
	parameter int32
	kind      senseKind
	stance    string
}

type senseKind uint8

const (
	senseSpeed senseKind = iota
	senseGrounded
	senseStance
)

// mention is a name that only a whole character can check.
type mention struct {
	path, name string
	isStance   bool // Otherwise it is an overlay's.
}

const (
	// stanceParameter begins the name of the boolean that a test of a stance reads.
	stanceParameter = "locomotion.stance."
	// firstStance is the one that every character starts in.
	firstStance = "stand"
)

// parameter returns the number of a parameter that is read. One of locomotion's is declared by that.
func (c *compiler) parameter(name, path string) int32 {
	if c.parameterNames.number(name) == none {
		switch name {
		case ParameterSpeed:
			c.addSense(Parameter{Name: name}, sense{kind: senseSpeed})
		case ParameterGrounded:
			c.addSense(Parameter{Name: name, Bool: true, Default: 1}, sense{kind: senseGrounded})
		}
	}
	return c.lookup(&c.parameterNames, "parameter", name, path)
}

// stanceTest returns the number of the parameter that is true in a stance.
func (c *compiler) stanceTest(stance, path string) int32 {
	c.mentions = append(c.mentions, mention{path: path, name: stance, isStance: true})
	name := stanceParameter + stance
	if c.parameterNames.number(name) == none {
		p := Parameter{Name: name, Bool: true}
		if names.Fold(stance) == firstStance {
			p.Default = 1
		}
		c.addSense(p, sense{kind: senseStance, stance: stance})
	}
	return c.parameterNames.number(name)
}

func (c *compiler) addSense(p Parameter, s sense) {
	s.parameter, _ = c.parameterNames.add(p.Name)
	c.parameters = append(c.parameters, p)
	c.senses = append(c.senses, s)
	c.embodied = true
}

// written returns the number of a parameter that a step writes, which must be one of the spec's.
func (c *compiler) written(name, path string) int32 {
	declared := slices.ContainsFunc(c.spec.Parameters, func(p Parameter) bool { return p.Name == name })
	if !declared && strings.HasPrefix(name, "locomotion.") {
		c.problems.Addf(path, "parameter %q is locomotion's, and can only be read", name)
		return none
	}
	return c.lookup(&c.parameterNames, "parameter", name, path)
}

// compileClaims gives each state its own claims and its ancestors'. The innermost movement
// and stance count, and the overlays of all.
func (c *compiler) compileClaims(m *machineDef, given []State) {
	for i := range given {
		c.declareClaims(&given[i], m.states[i].path)
	}

	for i := range m.states {
		s := &m.states[i]
		movement := MovementFree
		stance := ""
		for _, k := range s.lineage {
			movement = cmp.Or(given[k].Movement, movement)
			stance = cmp.Or(given[k].Stance, stance)
			for _, name := range given[k].Suppress {
				s.overlays = append(s.overlays, c.overlays.number(name))
			}
		}
		s.locked = movement == MovementLocked
		s.stance = c.stances.number(stance)
		c.embodied = c.embodied || s.locked || s.stance != none || s.overlays != nil
	}
}

func (c *compiler) declareClaims(s *State, path string) {
	if s.Movement > MovementLocked {
		c.problems.Addf(path+".movement", "unknown movement %d", s.Movement)
	}
	if s.Stance != "" {
		c.stances.add(s.Stance)
		c.mentions = append(c.mentions, mention{path: path + ".stance", name: s.Stance, isStance: true})
	}
	for i, name := range s.Suppress {
		c.mentions = append(c.mentions, mention{path: problem.Index(path+".suppress", i), name: name})
		if _, fresh := c.overlays.add(name); fresh {
			c.overlayPorts = append(c.overlayPorts, []string{name})
		}
	}
}

// noteCut notes whether a rule or a response makes an inertial change.
func (c *compiler) noteCut(f fade) {
	if f.manner == byInertia {
		c.inertial = true
		c.embodied = true
	}
}

// fit checks the names that states give against those of a character, whose definition is not yet
// shared. overlays has the ports that each name stands for.
func (d *Definition) fit(overlays map[string][]string, stances []string, alone bool) error {
	d.ownStances = stances
	d.alone = alone
	known := slices.Sorted(maps.Keys(overlays))
	for i, name := range d.overlays.names {
		if k := names.Index(name, known); k >= 0 {
			d.overlayPorts[i] = overlays[known[k]]
		}
	}

	var problems problem.List
	for _, m := range d.mentions {
		switch {
		case m.isStance && alone:
			problems.Addf(m.path, "a character with no set has no stances")
		case m.isStance && names.Index(m.name, stances) < 0:
			problems.Add(m.path, names.Unknown("stance", m.name, stances))
		case m.isStance:
		case strings.Contains(m.name, "."): // It may be a layer that the host adds to each character.
		case names.Index(m.name, known) < 0:
			problems.Add(m.path, names.Unknown("overlay", m.name, known))
		}
	}
	if problems == nil {
		d.spellStances()
	}
	return problems.Err()
}

// spellStances gives the stances' names as the character does, so that a tick need not fold them.
func (d *Definition) spellStances() {
	spelled := func(name string) string { return d.ownStances[names.Index(name, d.ownStances)] }
	for i, name := range d.stances.names {
		d.stances.names[i] = spelled(name)
	}
	for i := range d.senses {
		if s := &d.senses[i]; s.kind == senseStance {
			s.stance = spelled(s.stance)
		}
	}
}
