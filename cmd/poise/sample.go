package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/scenario"
)

type sampled struct {
	Time   float64          `json:"time"`
	Joints []scenario.Joint `json:"joints"`
}

func (a *app) sample() *cobra.Command {
	var name string
	var times []float64
	var asJSON bool
	var onto string
	var ownRoles, ontoRoles []string
	c := command("sample MODEL --clip C --time T[,T...] [--onto OTHER]", "Print a clip's model-space poses, as authored or retargeted", 1, func(args []string) error {
		if !exact.Finite(times...) {
			return misusef("--time takes numbers of seconds")
		}
		if onto == "" && len(ownRoles)+len(ontoRoles) > 0 {
			return misusef("--roles and --onto-roles need --onto")
		}
		model, err := a.loadWithRoles(args[0], "--roles", ownRoles)
		if err != nil {
			return err
		}
		clip, err := model.Clip(name)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if onto != "" {
			target, err := a.loadWithRoles(onto, "--onto-roles", ontoRoles)
			if err != nil {
				return err
			}
			model.Clips = []*anim.Clip{clip}
			moved, err := clips.Retarget(model, target)
			if err != nil {
				return fmt.Errorf("%s onto %s: %w", args[0], onto, adviseFlags(err, "--roles", "--onto-roles"))
			}
			model = target
			clip = moved[0]
		}
		pose := anim.NewPose(model.Skeleton)
		for _, t := range times {
			pose.Sample(clip, exact.Duration(t))
			line := sampled{Time: t, Joints: scenario.Joints(pose)}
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
	c.Flags().StringVar(&onto, "onto", "", "another `model` to retarget the clip to")
	c.Flags().StringSliceVar(&ownRoles, "roles", nil, "`role=joint` pairs for the clip's own rig")
	c.Flags().StringSliceVar(&ontoRoles, "onto-roles", nil, "`role=joint` pairs for the other model")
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
