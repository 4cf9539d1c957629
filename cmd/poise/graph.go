package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
)

func (a *app) graph() *cobra.Command {
	sub := func(use, short string, run func(path string, def *controller.Definition) error) *cobra.Command {
		return command(use+" FILE", short, 1, func(args []string) error {
			def, err := poise.LoadWith(args[0], poise.LoadOptions{Model: a.model})
			if err != nil {
				return err
			}
			if def.Controller() == nil {
				return fmt.Errorf("%s: the character has no controller", args[0])
			}
			return run(args[0], def.Controller())
		})
	}
	diagram := func(draw func(*controller.Definition) string) func(string, *controller.Definition) error {
		return func(_ string, def *controller.Definition) error {
			_, err := io.WriteString(a.out, draw(def))
			return err
		}
	}
	var strict bool
	check := sub("check", "List unreachable states and events that nothing handles", func(path string, def *controller.Definition) error {
		findings := def.Check()
		for _, f := range findings {
			fmt.Fprintf(a.out, "%s: warning: controller.%v\n", path, f)
		}
		if len(findings) == 0 {
			fmt.Fprintf(a.out, "%s: no findings\n", path)
		} else if strict {
			return fmt.Errorf("%s: the check failed", path)
		}
		return nil
	})
	check.Flags().BoolVar(&strict, "strict", false, "exit with 1 if there is anything to list")

	c := command("graph", "Check or draw a character's controller", 0, func([]string) error {
		return misusef("graph needs check, dot or mermaid")
	})
	c.AddCommand(check,
		sub("dot", "Print the states for Graphviz", diagram((*controller.Definition).DOT)),
		sub("mermaid", "Print the states as a Mermaid diagram", diagram((*controller.Definition).Mermaid)))
	return c
}
