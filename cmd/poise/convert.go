package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/measure"
	"github.com/poise/poise/internal/roles"
	"github.com/poise/poise/internal/tool/bake"
)

// convertCommand is poise convert, with its flags.
type convertCommand struct {
	*app
	output                string
	only                  []string
	modelRoles, clipRoles []string
}

func (a *app) convert() *cobra.Command {
	v := &convertCommand{app: a}
	const short = "Write a model with clips from any files, or a character's, as one GLB"
	c := command("convert MODEL|CHARACTER [CLIPS...] -o OUT.glb", short, 1, v.execute)
	c.Args = cobra.MinimumNArgs(1)

	f := c.Flags()
	f.StringVarP(&v.output, "output", "o", "", "the `file` to write, or - for standard output")
	f.StringArrayVar(&v.only, "clip", nil, "write only the clip with this `name` or index; repeat it for more")
	f.StringSliceVar(&v.modelRoles, "roles", nil, "`role=joint` pairs for the model")
	f.StringSliceVar(&v.clipRoles, "clip-roles", nil, "`role=joint` pairs for the rig of the files of clips")
	return withRequired(c, "output")
}

func (v *convertCommand) execute(paths []string) error {
	if err := v.checkModelOutput(v.output); err != nil {
		return err
	}
	model, err := v.load(paths[0], paths[1:])
	if err != nil {
		return err
	}
	if err := v.keepChosen(model); err != nil {
		return fmt.Errorf("--clip: %w", err)
	}
	if len(model.Clips) == 0 {
		return fmt.Errorf("%s: there are no clips to write; give their files after it", paths[0])
	}

	file, warnings, err := bake.Convert(model, v.model)
	if err != nil {
		return err
	}
	for _, w := range warnings {
		v.warning(w)
	}
	if err := v.writeWithBackup(v.output, file); err != nil {
		return err
	}
	return table(v.reportBeside(v.output), func(w io.Writer) { v.report(w, model) })
}

// load returns a model of the caller's own, with all the clips.
func (v *convertCommand) load(path string, clipFiles []string) (*clips.Model, error) {
	isCharacter, err := v.isCharacterFile(path)
	switch {
	case err != nil:
		return nil, err
	case !isCharacter:
		return v.gather(path, clipFiles)
	case len(clipFiles)+len(v.modelRoles)+len(v.clipRoles) > 0:
		return nil, misusef("%s is a character file, which names its own clips and roles", path)
	}

	model, err := backstage.OfType((*poise.Definition)(nil)).LoadModel(path, poise.LoadOptions{Model: v.model})
	if err != nil {
		return nil, err
	}
	v.warn(model)
	return model, recentreTakes(model)
}

// recentreTakes does what a character would, for the players that cannot.
func recentreTakes(m *clips.Model) error {
	body := measure.NewBody(m.Skeleton, m.Humanoid)
	for i, c := range m.Clips {
		if !c.Rooting().Take {
			continue
		}
		recentred, err := body.Recentre(c)
		if err != nil {
			return fmt.Errorf("clip %q: %w", c.Name(), err)
		}
		m.Clips[i] = recentred
	}
	return nil
}

// gather returns a model with the clips of some files retargeted to it, after its own.
func (v *convertCommand) gather(path string, clipFiles []string) (*clips.Model, error) {
	model, err := v.loadWithRoles(path, "--roles", v.modelRoles)
	if err != nil {
		return nil, err
	}
	model.Clips = slices.Clone(model.Clips)

	for _, file := range clipFiles {
		source, err := v.loadWithRoles(file, "--clip-roles", v.clipRoles)
		if err != nil {
			return nil, err
		}
		if len(source.Clips) == 0 {
			return nil, fmt.Errorf("%s: this file has no clips; if it is the model, give it first", file)
		}

		more, err := clips.Retarget(source, model)
		if err != nil {
			return nil, fmt.Errorf("%s onto %s: %w", file, path, adviseFlags(err, "--clip-roles", "--roles"))
		}
		addClips(model, more, files.Stem(strings.TrimPrefix(file, "builtin:")))
	}
	return model, nil
}

// addClips gives each of a file's clips a name of its own, since players find clips by
// name. One that has none, or only its exporter's, is named after the file.
func addClips(m *clips.Model, more []*anim.Clip, stem string) {
	taken := map[string]bool{}
	for _, c := range m.Clips {
		taken[c.Name()] = true
	}

	main := roles.MainClip(more)
	for i, c := range more {
		wanted := c.Name()
		if i == main || wanted == "" {
			wanted = stem
		}
		name := wanted
		for n := 2; taken[name]; n++ {
			name = fmt.Sprint(wanted, "_", n)
		}
		taken[name] = true
		m.Clips = append(m.Clips, c.WithName(name))
	}
}

// keepChosen leaves a model with the clips that --clip names, if it was given.
func (v *convertCommand) keepChosen(m *clips.Model) error {
	if len(v.only) == 0 {
		return nil
	}

	var chosen []*anim.Clip
	for _, name := range v.only {
		c, err := m.Clip(name)
		if err != nil {
			return err
		}
		if !slices.Contains(chosen, c) {
			chosen = append(chosen, c)
		}
	}
	m.Clips = chosen
	return nil
}

func (v *convertCommand) report(w io.Writer, m *clips.Model) {
	printf(w, "index\tclip\tseconds\tmarkers\n")
	for i, c := range m.Clips {
		printf(w, "%d\t%s\t%.3f\t%d\n", i, c.Name(), exact.Seconds(c.Duration()), len(c.Markers()))
	}
	if !isStandardOutput(v.output) {
		printf(w, "\nWrote %s\n", v.output)
	}
}
