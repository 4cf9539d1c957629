package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
)

func mannequin() *cobra.Command {
	var output string
	c := command("mannequin -o OUT.glb", "Write the built-in mannequin and its clips as a GLB", 0, func([]string) error {
		return writeFile(output, func(w io.Writer) error { return clips.Write(w, poise.MannequinSpec().Model) })
	})
	c.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	return withRequired(c, "output")
}
