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

// sampled is a clip's pose at a time in seconds.
type sampled struct {
	Time   float64          `json:"time"`
	Joints []scenario.Joint `json:"joints"`
}

// sampleCommand is poise sample, with its flags.
type sampleCommand struct {
	*app
	clip                string
	times               []float64
	asJSON              bool
	onto                string
	ownRoles, ontoRoles []string
}

func (a *app) sample() *cobra.Command {
	s := &sampleCommand{app: a}
	const short = "Print a clip's model-space poses, as authored or retargeted"
	c := command("sample MODEL --clip C --time T[,T...] [--onto OTHER]", short, 1, s.execute)

	f := c.Flags()
	f.StringVar(&s.clip, "clip", "", "the clip's `name` or index")
	f.Float64SliceVar(&s.times, "time", nil, "`seconds` into the clip, limited to its length")
	f.BoolVar(&s.asJSON, "json", false, "print a line of JSON for each time, with matrices")
	f.StringVar(&s.onto, "onto", "", "another `model` to retarget the clip to")
	f.StringSliceVar(&s.ownRoles, "roles", nil, "`role=joint` pairs for the clip's own rig")
	f.StringSliceVar(&s.ontoRoles, "onto-roles", nil, "`role=joint` pairs for the other model")
	return withRequired(c, "clip", "time")
}

func (s *sampleCommand) execute(args []string) error {
	path := args[0]
	if !exact.Finite(s.times...) {
		return misusef("--time takes numbers of seconds")
	}
	if s.onto == "" && len(s.ownRoles)+len(s.ontoRoles) > 0 {
		return misusef("--roles and --onto-roles need --onto")
	}
	skeleton, clip, err := s.load(path)
	if err != nil {
		return err
	}

	pose := anim.NewPose(skeleton)
	for _, t := range s.times {
		pose.Sample(clip, exact.Duration(t))
		line := sampled{Time: t, Joints: scenario.Joints(pose)}
		if s.asJSON {
			err = jsonLines(s.out).Encode(line)
		} else {
			err = table(s.out, line.print)
		}
		if err != nil {
			return fmt.Errorf("%s: clip %q at %g s: %w", path, s.clip, t, err)
		}
	}
	return nil
}

// load returns the clip, retargeted if that was asked for, and the skeleton that it moves.
func (s *sampleCommand) load(path string) (*anim.Skeleton, *anim.Clip, error) {
	model, err := s.loadWithRoles(path, "--roles", s.ownRoles)
	if err != nil {
		return nil, nil, err
	}
	clip, err := model.Clip(s.clip)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	if s.onto == "" {
		return model.Skeleton, clip, nil
	}

	target, err := s.loadWithRoles(s.onto, "--onto-roles", s.ontoRoles)
	if err != nil {
		return nil, nil, err
	}
	model.Clips = []*anim.Clip{clip}
	moved, err := clips.Retarget(model, target)
	if err != nil {
		return nil, nil, fmt.Errorf("%s onto %s: %w", path, s.onto, adviseFlags(err, "--roles", "--onto-roles"))
	}
	return target.Skeleton, moved[0], nil
}

func (s sampled) print(w io.Writer) {
	printf(w, "time %g\nnode\tname\tx\ty\tz\n", s.Time)
	for _, j := range s.Joints {
		printf(w, "%d\t%s\t% .4f\t% .4f\t% .4f", j.Node, j.Name, j.Matrix[12], j.Matrix[13], j.Matrix[14])
		if j.Morphs != nil {
			printf(w, "\tmorphs %.3f", j.Morphs)
		}
		fmt.Fprintln(w)
	}
}
