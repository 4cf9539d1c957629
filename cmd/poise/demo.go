package main

import (
	_ "embed"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/scenario"
)

//go:embed demo.scenario.yaml
var demoScenario []byte

func (a *app) demo() *cobra.Command {
	var p picture
	c := command("demo", "Play a conversation through all six layers and write demo.gif", 0, func([]string) error {
		if err := a.checkPicture(&p); err != nil {
			return err
		}
		s, err := scenario.Parse("demo.scenario.yaml", demoScenario, scenario.Options{Model: a.model})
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
