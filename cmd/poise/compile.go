package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/files"
)

// compileCommand is poise compile, with its flags.
type compileCommand struct {
	*app
	output string
	meshes bool
}

func (a *app) compile() *cobra.Command {
	k := &compileCommand{app: a}
	const short = "Write a character as one file that loads at once, without glTF or YAML"
	c := command("compile CHARACTER -o OUT.poise", short, 1, k.execute)

	f := c.Flags()
	f.StringVarP(&k.output, "output", "o", "", "the `file` to write, or - for standard output")
	f.BoolVar(&k.meshes, "meshes", false, "keep the model's meshes and textures, for poise render and other hosts that draw them")
	return withRequired(c, "output")
}

func (k *compileCommand) execute(args []string) error {
	if !isStandardOutput(k.output) && filepath.Ext(k.output) != "" && !files.HasCompiledExtension(k.output) {
		return misusef("the output must be a .poise, not %q", k.output)
	}
	if err := k.refuseTerminal(k.output); err != nil {
		return err
	}

	o := poise.LoadOptions{Model: k.model}
	o.Model.Meshes = k.meshes
	o.Model.Appearance = k.meshes
	data, err := poise.Compile(args[0], o)
	if err != nil {
		return err
	}
	d, err := poise.LoadCompiled(data, o)
	if err != nil {
		return err
	}

	k.warn(d.Model())
	if err := k.writeBytes(k.output, data); err != nil {
		return err
	}
	if !isStandardOutput(k.output) {
		m := d.Model()
		printf(k.out, "Wrote %s: %d joints, %d clips, %d meshes, %d bytes\n", k.output, m.Skeleton.Len(), len(m.Clips), len(m.Meshes), len(data))
	}
	return nil
}
