package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/bake"
)

func (a *app) bake() *cobra.Command {
	var output string
	var rate int
	c := command("bake SCENARIO -o OUT.glb", "Write the model with a run, root motion included, as its only animation", 1, func(args []string) error {
		if ext := strings.ToLower(filepath.Ext(output)); ext != "" && ext != ".glb" && ext != ".vrm" {
			return misusef("the output must be a .glb or a .vrm, not %q", output)
		}
		s, err := a.loadScenario(args[0], rate)
		if err != nil {
			return err
		}
		if sameFile(s.Definition.Model().File, output) {
			return fmt.Errorf("%s is the model itself, whose clips would be lost; write to another file", output)
		}
		if old, err := a.readReplaced(output); err != nil {
			return err
		} else if bake.HasOwnClips(old) {
			return fmt.Errorf("%s has clips that poise did not bake, which would be lost; write to another file, or remove it first", output)
		}
		run := s.Start()
		take := bake.NewTake(run.Character)
		if err := run.Play(func() error { return take.Add(run.Elapsed(), run.Pose()) }); err != nil {
			return err
		}
		name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])), ".scenario")
		file, warnings, err := take.Encode(name, a.model)
		if err != nil {
			return err
		}
		for _, w := range warnings {
			fmt.Fprintln(a.messages, "warning:", w)
		}
		return writeFile(output, func(w io.Writer) error { _, err := w.Write(file); return err })
	})
	c.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	rateFlag(c, &rate)
	return withRequired(c, "output")
}
