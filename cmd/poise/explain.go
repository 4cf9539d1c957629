package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/tool/golden"
)

func (a *app) explain() *cobra.Command {
	var at float64
	var joint string
	var asJSON bool
	var rate int
	c := command("explain SCENARIO --at T --joint J", "Say which ports, clips and IK goals put a joint where it is", 1, func(args []string) error {
		if at < 0 || !exact.Finite(at) {
			return misusef("--at takes a number of seconds from 0 up")
		}
		s, err := a.loadScenario(args[0], rate)
		if err != nil {
			return err
		}
		j, err := golden.FindJoint(s.Definition.Model(), joint)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		run := s.Start()
		tick := int64(0)
		reached := errors.New("reached")
		err = run.Play(func() error {
			tick++
			if run.Elapsed()+time.Microsecond >= exact.Duration(at) {
				return reached
			}
			return nil
		})
		now := exact.Seconds(run.Elapsed())
		if err == nil {
			return fmt.Errorf("%s: the run ends at %g s, before %g s", args[0], now, at)
		} else if !errors.Is(err, reached) {
			return err
		}
		x, err := run.Character.Explain(j)
		if err != nil {
			return err
		}
		if asJSON {
			return jsonLines(a.out).Encode(explanationJSON(tick, now, &x))
		}
		_, err = fmt.Fprintf(a.out, "joint %q at tick %d (%.3f s) is at %.3f in model space\n\n%v", x.Joint, tick, now, x.Position[:], x)
		return err
	})
	c.Flags().Float64Var(&at, "at", 0, "the time in `seconds`; the first tick to reach it is explained")
	c.Flags().StringVar(&joint, "joint", "", "the joint's `name`, role or node index")
	c.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON")
	rateFlag(c, &rate)
	return withRequired(c, "at", "joint")
}

// explained is a [poise.Explanation] in seconds and degrees.
type explained struct {
	Tick     int64           `json:"tick"`
	Time     float64         `json:"time"`
	Joint    string          `json:"joint"`
	Position mgl32.Vec3      `json:"position"`
	Clips    []explainedClip `json:"clips"`
	Rest     float32         `json:"rest"`
	Goals    []explainedGoal `json:"goals"`
}

type explainedClip struct {
	Port     string           `json:"port"`
	Clip     string           `json:"clip"`
	Time     float64          `json:"time"`
	Rank     anim.Rank        `json:"rank"`
	Additive bool             `json:"additive"`
	Desired  float32          `json:"desired"`
	Mask     float32          `json:"mask"`
	Share    float32          `json:"share"`
	TakenBy  []explainedShare `json:"takenBy"`
}

type explainedShare struct {
	Port  string  `json:"port"`
	Share float32 `json:"share"`
}

type explainedGoal struct {
	Port   string  `json:"port"`
	Kind   string  `json:"kind"`
	Joint  string  `json:"joint"`
	Weight float32 `json:"weight"`
	Moved  float32 `json:"moved"`
	Turned float32 `json:"turned"`
}

func explanationJSON(tick int64, now float64, x *poise.Explanation) explained {
	out := explained{
		Tick:     tick,
		Time:     now,
		Joint:    x.Joint,
		Position: x.Position,
		Clips:    []explainedClip{},
		Rest:     x.Rest,
		Goals:    []explainedGoal{},
	}
	for _, p := range x.Clips {
		takers := []explainedShare{}
		for _, t := range p.TakenBy {
			takers = append(takers, explainedShare{Port: t.Port, Share: t.Share})
		}
		out.Clips = append(out.Clips, explainedClip{
			Port:     p.Port,
			Clip:     p.Clip,
			Time:     exact.Seconds(p.Time),
			Rank:     p.Rank,
			Additive: p.Additive,
			Desired:  p.Desired,
			Mask:     p.Mask,
			Share:    p.Share,
			TakenBy:  takers,
		})
	}
	for _, g := range x.Goals {
		g.Turned = float32(exact.Degrees(float64(g.Turned)))
		out.Goals = append(out.Goals, explainedGoal{
			Port:   g.Port,
			Kind:   g.Kind,
			Joint:  g.Joint,
			Weight: g.Weight,
			Moved:  g.Moved,
			Turned: g.Turned,
		})
	}
	return out
}
