package main

import (
	_ "embed"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/scenario"
)

//go:embed demo.scenario.yaml
var demoScenario []byte

func (a *app) demo() *cobra.Command {
	var p picture
	c := command("demo", "Play a conversation through all six layers and write demo.gif", 0, func([]string) error {
		if err := p.check(); err != nil {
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

		fmt.Fprintln(a.messages, "wrote", p.output)
		return table(a.out, sum.print)
	})
	c.Flags().StringVarP(&p.output, "output", "o", "demo.gif", "the .gif or .png `file` to write")
	return c
}
