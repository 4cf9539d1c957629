// Package propose sorts clips into the slots of a character file, by their names
// and by what is measured in them, and writes that file with its reasons.
package propose

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/roles"
)

// File is the model's file or a file of clips.
type File struct {
	Path  string       // As the character file is to give it.
	Roles []string     // The roles that were set for it, as "role=joint".
	Clips []*anim.Clip // Baked for the model's skeleton.
}

// Guess is a clip that was put in a slot.
type Guess struct{ Slot, Clip, Why string }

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

	files, set, mirrors outline
	proposal            Proposal
}

// ErrNoClips is the error for files that have no clips at all.
var ErrNoClips = errors.New("there are no clips, and a character needs at least an idle one")

// Character proposes a character file. The first of the files is the model's own.
func Character(model *clips.Model, files []File) (*Proposal, error) {
	own := *model
	own.Clips = nil
	s := &sorter{model: &own, library: clips.NewLibrary(&own), body: measure.NewBody(model.Skeleton, model.Humanoid)}
	for i := range files {
		if err := s.addFile(&files[i], i == 0); err != nil {
			return nil, err
		}
	}
	if len(s.clips) == 0 {
		return nil, ErrNoClips
	}
	s.settleReferences()
	s.sortIdle()
	s.sortLocomotion()
	s.sortGestures()
	s.sortPointing()
	s.sortActions()
	s.proposal.Text = s.write()
	return &s.proposal, nil
}

// addFile measures a file's clips, and names them so that each can be told apart.
func (s *sorter) addFile(f *File, isModel bool) error {
	base := path.Base(strings.TrimPrefix(f.Path, "builtin:"))
	stem, prefix := strings.TrimSuffix(base, path.Ext(base)), ""
	taken := func(name string) bool {
		return slices.ContainsFunc(s.clips, func(c *clip) bool { return c.name == name })
	}
	var renames []string
	var found []*clip
	main := mainClip(f.Clips)
	for i, baked := range f.Clips {
		name, described := baked.Name(), baked.Name()
		if i == main {
			described = stem
		}
		switch {
		case isModel:
		case i == main:
			name = stem
			for n := 2; taken(name); n++ {
				name = stem + strconv.Itoa(n)
			}
			renames = append(renames, fmt.Sprintf("%d: %s", i, quote(name)))
		case taken(name):
			prefix = stem + "/"
		}
		c, err := s.describe(baked, name, described)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		found = append(found, c)
	}
	for i, c := range found {
		if i != main {
			c.name = prefix + c.name
		}
	}
	dropSharedWords(found)
	s.clips = append(s.clips, found...)

	var pairs []string
	for _, pair := range f.Roles {
		role, joint, _ := strings.Cut(pair, "=")
		pairs = append(pairs, quote(role)+": "+quote(joint))
	}
	if isModel {
		if s.files.add("model", quote(f.Path), ""); pairs != nil {
			s.files.add("roles", flow(pairs), "")
		}
		return nil
	}
	keys := []string{"file: " + quote(f.Path)}
	if pairs != nil {
		keys = append(keys, "roles: "+flow(pairs))
	}
	if prefix != "" {
		keys = append(keys, "prefix: "+quote(prefix))
	}
	if renames != nil {
		keys = append(keys, "rename: "+flow(renames))
	}
	s.files.add("clips.-", entry(keys), "")
	return nil
}

// stockNames are what exporters call an animation that nobody has named.
var stockNames = []string{
	"", "mixamocom", "mixamocomlayer", "take", "takebaselayer", "unrealtake", "unrealtakebaselayer", "animation", "anim", "action",
	"armatureaction", "scene", "default", "clip", "motion", "layer", "baselayer",
}

// mainClip returns the index of the clip that a file is named for, if its clips
// have no names of their own: the longest. Otherwise it returns -1.
func mainClip(all []*anim.Clip) int {
	main := -1
	for i, c := range all {
		if !slices.Contains(stockNames, strings.Join(roles.Words(roles.Bare(c.Name())), "")) {
			return -1
		}
		if main < 0 || c.Duration() > all[main].Duration() {
			main = i
		}
	}
	return main
}

// settleReferences refers by index to the clips whose names do not single them out.
func (s *sorter) settleReferences() {
	count := map[string]int{}
	for _, c := range s.clips {
		count[c.name]++
	}
	for i, c := range s.clips {
		if c.ref = quote(c.name); c.name == "" || count[c.name] > 1 {
			c.ref = strconv.Itoa(i)
		}
	}
}

// put gives a clip a slot, which is a path of keys below the set.
func (s *sorter) put(slot string, c *clip, why string, keys ...string) {
	c.used = true
	s.set.add(slot, entry(append([]string{"clip: " + c.ref}, keys...)), why)
	s.proposal.Guesses = append(s.proposal.Guesses, Guess{strings.TrimSuffix(slot, ".-"), c.ref, why})
}

func (s *sorter) lack(sentence string) { s.proposal.Missing = append(s.proposal.Missing, sentence) }

// putMirrored gives a slot the mirror image of a clip, if the rig allows it.
func (s *sorter) putMirrored(slot string, c *clip) {
	if _, err := clips.Mirror(s.model, c.baked, ""); err != nil {
		return
	}
	name := roles.Opposite(c.name)
	for name == "" || slices.ContainsFunc(s.clips, func(other *clip) bool { return names.Fold(other.name) == names.Fold(name) }) {
		name += "Mirrored"
	}
	twin := &clip{name: name, ref: quote(name)}
	s.clips = append(s.clips, twin)
	s.mirrors.children = append(s.mirrors.children, &outline{key: twin.ref, value: c.ref})
	s.put(slot, twin, "the mirror image of "+c.ref)
}
