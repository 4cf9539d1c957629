package main

import (
	"embed"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/render"
	"github.com/poise/poise/internal/tool/scenario"
)

// demoFiles has the demo's scenario, and the timing of its lines.
//
//go:embed demo
var demoFiles embed.FS

const demoScenario = "demo/demo.scenario.yaml"

func (a *app) demo() *cobra.Command {
	p := picture{view: render.View{Portrait: true, Yaw: 25, Pitch: 6, Width: 360, Height: 320}}
	c := command("demo", "Have the guide show you round, and write demo.gif", 0, func([]string) error {
		if err := a.checkPicture(&p); err != nil {
			return err
		}
		text, err := demoFiles.ReadFile(demoScenario)
		if err != nil {
			return err
		}
		s, err := scenario.Parse(demoScenario, text, scenario.Options{Model: a.model, Speech: demoFiles})
		if err != nil {
			return err
		}

		run := s.Start()
		sum := newSummary(run)
		if err := a.draw(run, &p, sum.add); err != nil {
			return err
		}

		if !isStandardOutput(p.output) {
			printf(a.messages, "wrote %s\n", p.output)
		}
		return table(a.reportBeside(p.output), sum.print)
	})
	c.Flags().StringVarP(&p.output, "output", "o", "demo.gif", "the .gif or .png `file` to write, or - for standard output")
	formatFlag(c, &p)
	return c
}
