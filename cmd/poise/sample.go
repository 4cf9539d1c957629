package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/scenario"
)

type sampled struct {
	Time   float64          `json:"time"`
	Joints []scenario.Joint `json:"joints"`
}

func (a *app) sample() *cobra.Command {
	var name string
	var times []float64
	var asJSON bool
	c := command("sample MODEL --clip C --time T[,T...]", "Print a clip's model-space poses as authored", 1, func(args []string) error {
		if !exact.Finite(times...) {
			return misusef("--time takes numbers of seconds")
		}
		model, err := a.loadModel(args[0])
		if err != nil {
			return err
		}
		a.warn(model)
		clip, err := model.Clip(name)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		pose := anim.NewPose(model.Skeleton)
		for _, t := range times {
			pose.Sample(clip, exact.Duration(t))
			line := sampled{t, scenario.Joints(pose)}
			if asJSON {
				err = jsonLines(a.out).Encode(line)
			} else {
				err = table(a.out, line.print)
			}
			if err != nil {
				return fmt.Errorf("%s: clip %q at %g s: %w", args[0], name, t, err)
			}
		}
		return nil
	})
	c.Flags().StringVar(&name, "clip", "", "the clip's `name` or index")
	c.Flags().Float64SliceVar(&times, "time", nil, "`seconds` into the clip, limited to its length")
	c.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each time, with matrices")
	return withRequired(c, "clip", "time")
}

func (s sampled) print(w io.Writer) {
	fmt.Fprintf(w, "time %g\nnode\tname\tx\ty\tz\n", s.Time)
	for _, j := range s.Joints {
		fmt.Fprintf(w, "%d\t%s\t% .4f\t% .4f\t% .4f", j.Node, j.Name, j.Matrix[12], j.Matrix[13], j.Matrix[14])
		if j.Morphs != nil {
			fmt.Fprintf(w, "\tmorphs %.3f", j.Morphs)
		}
		fmt.Fprintln(w)
	}
}
