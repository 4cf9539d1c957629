package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/bake"
	"github.com/poise/poise/internal/tool/scenario"
)

// bakeCommand is poise bake, with its flags.
type bakeCommand struct {
	*app
	output string
	rate   int
}

func (a *app) bake() *cobra.Command {
	b := &bakeCommand{app: a}
	const short = "Write the model with a run, root motion included, as its only animation"
	c := command("bake SCENARIO -o OUT.glb", short, 1, b.execute)
	c.Flags().StringVarP(&b.output, "output", "o", "", "the `file` to write, or - for standard output")
	rateFlag(c, &b.rate)
	return withRequired(c, "output")
}

func (b *bakeCommand) execute(args []string) error {
	path := args[0]
	if err := b.checkModelOutput(b.output); err != nil {
		return err
	}
	s, err := b.loadScenario(path, b.rate)
	if err != nil {
		return err
	}
	return b.write(s, animationName(path))
}

// write plays a scenario, and writes it as an animation with a name.
func (b *bakeCommand) write(s *scenario.Scenario, name string) error {
	if err := b.refuseToLoseClips(s.Definition.Model().File); err != nil {
		return err
	}

	run := s.Start()
	animation := bake.NewAnimation(run.Character)
	if err := run.Play(func() error { return animation.Add(run.Elapsed(), run.Pose()) }); err != nil {
		return err
	}

	file, warnings, err := animation.Encode(name, b.model)
	if err != nil {
		return err
	}
	for _, w := range warnings {
		b.warning(w)
	}
	return b.writeBytes(b.output, file)
}

// checkModelOutput returns an error unless a path is fit for a GLB.
func (a *app) checkModelOutput(path string) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != "" && ext != ".glb" && ext != ".vrm" {
		return misusef("the output must be a .glb or a .vrm, not %q", path)
	}
	return a.refuseTerminal(path)
}

// refuseToLoseClips returns an error if the output would replace clips that were authored.
func (b *bakeCommand) refuseToLoseClips(modelFile string) error {
	if sameFile(modelFile, b.output) {
		return fmt.Errorf("%s is the model itself, whose clips would be lost; write to another file", b.output)
	}

	old, err := b.readReplaced(b.output)
	if err != nil {
		return err
	}
	if bake.HasOwnClips(old) {
		return fmt.Errorf("%s has clips that poise did not bake, which would be lost; "+
			"write to another file, or remove it first", b.output)
	}
	return nil
}

// animationName returns "wave" for "tests/wave.scenario.yaml".
func animationName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return strings.TrimSuffix(name, ".scenario")
}
