// Package propose sorts clips into the set of a character file, by their names
// and by what is measured in them, and writes that file with its reasons.
package propose

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/roles"
)

// Source is the model's file or a file of clips.
type Source struct {
	Path  string       // As the character file is to give it.
	Roles []string     // The roles that have been set in Model, as "role=joint".
	Model *clips.Model // It is not changed.
}

// Guess is a clip that was put at a path of keys below the set.
type Guess struct{ Path, Clip, Why string }

// Proposal is a character file and what there is to say of it.
type Proposal struct {
	Text    string
	Guesses []Guess  // All but the actions,
	Actions int      // of which there are this many.
	Missing []string // A sentence for each feature that lacks a clip.
}

// sorter holds the clips, and the file's entries as they are decided.
type sorter struct {
	model   *clips.Model
	library *clips.Library
	body    *measure.Body
	clips   []*clip

	actionNames map[string]bool // Those that are taken, folded.

	files, set, mirrors outline
	proposal            Proposal
}

// From proposes a character file. The first source is the model, and the clips
// of the others are retargeted to it. A humanoid alone that has no clips gets the
// mannequin's.
func From(sources []Source) (*Proposal, error) {
	if len(sources) == 0 {
		return nil, errors.New("a character needs a model")
	}

	sources = slices.Clone(sources)
	sources[0] = withInferredRoles(sources[0])
	model := sources[0].Model
	s := &sorter{
		model: model,

		actionNames: map[string]bool{},
	}
	s.measureAs(model.Clips)
	if len(sources) == 1 && len(model.Clips) == 0 && model.Humanoid.HasLegs() {
		sources = []Source{sources[0], {Path: poise.MannequinModel, Model: poise.MannequinSpec().Model}}
		s.lack("The model has no clips, so it has the mannequin's. To use your own, give their files too.")
	}

	for i := range sources {
		if err := s.addFile(&sources[i], i == 0); err != nil {
			return nil, fmt.Errorf("%s: %w", sources[i].Path, err)
		}
		if i > 0 && len(sources[i].Model.Clips) == 0 {
			return nil, fmt.Errorf("%s: this file has no clips; if it is the character's model, give it first",
				sources[i].Path)
		}
	}
	if len(s.clips) == 0 {
		return nil, fmt.Errorf("%s: there are no clips, and a character needs at least an idle one", sources[0].Path)
	}

	// Each step takes its clips from those that the steps before it have left.
	s.borrowIdle()
	s.settleReferences()
	s.sortIdle()
	s.sortLocomotion()
	s.sortGestures()
	s.sortPointing()
	s.sortActions()
	s.adviseOnUnits()

	s.proposal.Text = s.write()
	return &s.proposal, nil
}

// measureAs takes the roles that the model plays when it has these clips.
func (s *sorter) measureAs(all []*anim.Clip) {
	model := *s.model
	model.Clips = all
	s.library = clips.NewLibrary(&model)
	s.body = measure.NewBody(model.Skeleton, s.library.Model().Humanoid)
}

// adviseOnUnits points out a rig that is too large or too small to be in metres.
func (s *sorter) adviseOnUnits() {
	if size := s.model.Skeleton.Size(); size > 20 || size > 0 && size < 0.1 {
		s.lack(fmt.Sprintf("The rig is %.3g units across. If those are not metres, export it in metres: "+
			"speeds and distances assume so.", size))
	}
}

// borrowIdle gives the mannequin's idle to a humanoid that stands still in none of
// its own clips.
func (s *sorter) borrowIdle() {
	const prefix = "builtin/"
	if slices.ContainsFunc(s.clips, func(c *clip) bool { return c.calm() || c.says("idle") }) {
		return
	}

	stock := *poise.MannequinSpec().Model
	stock.Clips = slices.DeleteFunc(slices.Clone(stock.Clips), func(c *anim.Clip) bool { return c.Name() != "Idle" })
	idle, err := clips.Retarget(&stock, s.model)
	if err != nil {
		return // It is no humanoid.
	}
	if c, err := s.describe(idle[0], prefix+"Idle", "Idle"); err == nil && !s.has(c.name) {
		s.clips = append(s.clips, c)
		s.files.add("clips.-", flow([]string{"file: " + poise.MannequinModel, "prefix: " + prefix}), "")
		s.lack("No clip stands still, so the idle is the mannequin's.")
	}
}

// addFile measures a file's clips. Those of a file of clips are renamed where
// that is needed to tell them apart.
func (s *sorter) addFile(f *Source, isModel bool) error {
	all, err := clips.Retarget(f.Model, s.model)
	if err != nil {
		return err
	}

	if slices.ContainsFunc(all, (*anim.Clip).Borrowed) {
		s.measureAs(all)
	}

	base := path.Base(strings.TrimPrefix(f.Path, "builtin:"))
	stem := strings.TrimSuffix(base, path.Ext(base))
	main := roles.MainClip(all)
	first := len(s.clips)
	count := map[string]int{}
	for _, baked := range all {
		count[baked.Name()]++
	}

	var renames []string
	for i, baked := range all {
		name := baked.Name()
		described := baked.Name()
		if i == main {
			described = stem
		}

		// A clip of another file is renamed if it has no name of its own, or one that is taken.
		if !isModel && (i == main || name != "" && s.has(name)) {
			old := quote(name)
			if name == "" || count[name] > 1 {
				old = strconv.Itoa(i)
			}
			name = described
			for n := 2; s.has(name) || count[name] > 0; n++ {
				name = described + "_" + strconv.Itoa(n)
			}
			renames = append(renames, old+": "+quote(name))
		}

		c, err := s.describe(baked, name, described)
		if err != nil {
			return err
		}
		c.borrowed = !isModel
		s.clips = append(s.clips, c)
	}

	dropSharedWords(s.clips[first:])
	s.listFile(f, isModel, renames)
	return nil
}

func (s *sorter) has(name string) bool {
	return slices.ContainsFunc(s.clips, func(c *clip) bool { return c.name == name })
}

// listFile writes a file's entry.
func (s *sorter) listFile(f *Source, isModel bool, renames []string) {
	var pairs []string
	for _, pair := range f.Roles {
		role, joint, _ := strings.Cut(pair, "=")
		pairs = append(pairs, quote(role)+": "+quote(joint))
	}
	if isModel {
		s.files.add("model", quote(f.Path), "")
		if pairs != nil {
			s.files.add("roles", flow(pairs), "")
		}
		return
	}

	keys := []string{"file: " + quote(f.Path)}
	if pairs != nil {
		keys = append(keys, "roles: "+flow(pairs))
	}
	if renames != nil {
		keys = append(keys, "rename: "+flow(renames))
	}
	s.files.add("clips.-", entry(keys), "")
}

// settleReferences refers by index to the clips whose names do not single them out.
func (s *sorter) settleReferences() {
	count := map[string]int{}
	for _, c := range s.clips {
		count[c.name]++
	}
	for i, c := range s.clips {
		c.ref = quote(c.name)
		if c.name == "" || count[c.name] > 1 {
			// A clip that is named as the number would be found in this one's place.
			// Leading zeros avoid that, and need quotes.
			digits := strconv.Itoa(i)
			c.ref = digits
			for count[digits] > 0 {
				digits = "0" + digits
				c.ref = `"` + digits + `"`
			}
		}
	}
}

// put uses a clip at a path of keys below the set, with any more keys of its own.
func (s *sorter) put(at string, c *clip, why string, keys ...string) {
	c.used = true
	s.set.add(at, c.entry(keys), why)
	s.proposal.Guesses = append(s.proposal.Guesses, Guess{
		Path: strings.TrimSuffix(at, ".-"),
		Clip: c.ref,
		Why:  why,
	})
}

// lack notes something that the character is missing.
func (s *sorter) lack(sentence string) { s.proposal.Missing = append(s.proposal.Missing, sentence) }

// putMirrored puts the mirror image of a clip at a path, if the rig allows it.
func (s *sorter) putMirrored(at string, c *clip) {
	if _, err := clips.Mirror(s.model, c.baked, ""); err != nil {
		return
	}

	name := roles.Opposite(c.name)
	for name == "" || s.has(name) {
		name += "Mirrored"
	}

	twin := &clip{name: name, ref: quote(name)}
	s.clips = append(s.clips, twin)
	s.mirrors.children = append(s.mirrors.children, &outline{key: twin.ref, value: c.ref})
	s.put(at, twin, "the mirror image of "+c.ref)
}
