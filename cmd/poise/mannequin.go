package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
)

func (a *app) mannequin() *cobra.Command {
	var output string
	c := command("mannequin -o OUT.glb", "Write the built-in mannequin and its clips as a GLB", 0, func([]string) error {
		if err := a.refuseTerminal(output); err != nil {
			return err
		}

		var file bytes.Buffer
		if err := clips.Write(&file, poise.MannequinSpec().Model); err != nil {
			return err
		}
		return a.writeWithBackup(output, file.Bytes())
	})
	c.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or - for standard output")
	return withRequired(c, "output")
}
