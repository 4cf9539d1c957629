package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/scenario"
)

func (a *app) run() *cobra.Command {
	var trace string
	var poses bool
	var rate int
	c := command("run SCENARIO", "Run a scenario, print a summary and check its limits", 1, func(args []string) error {
		if poses && trace == "" {
			return misusef("--poses goes with --trace")
		}
		if sameFile(args[0], trace) {
			return misusef("%s is the scenario itself; --trace names the file to write", trace)
		}
		s, err := a.loadScenario(args[0], rate)
		if err != nil {
			return err
		}
		run := s.Start()
		sum := newSummary(run)
		traced := func(w io.Writer) error {
			lines := jsonLines(w)
			return run.Play(func() error {
				sum.add()
				return lines.Encode(run.Line(poses))
			})
		}
		switch trace {
		case "":
			err = run.Play(func() error { sum.add(); return nil })
		case "-":
			err = buffered(a.out, traced)
		default:
			err = writeFile(trace, traced)
		}
		if err == nil && trace != "-" {
			err = table(a.out, sum.print)
		}
		if err != nil {
			return err
		}
		for _, key := range s.Limits.Untested(run.Motion()) {
			fmt.Fprintf(a.messages, "warning: the limit %s was not tested: the run gave nothing to measure\n", key)
		}
		return run.CheckLimits()
	})
	c.Flags().StringVar(&trace, "trace", "", "write a line of JSON for each tick to this `file`; - prints only that")
	c.Flags().BoolVar(&poses, "poses", false, "add every joint to the trace")
	rateFlag(c, &rate)
	return c
}

// rateFlag adds --rate, which stays 0 unless it is given.
func rateFlag(c *cobra.Command, rate *int) {
	c.Flags().IntVar(rate, "rate", 0, "ticks a second, instead of the scenario's")
	c.PreRunE = func(c *cobra.Command, _ []string) error {
		if err := scenario.CheckRate(*rate); err != nil && c.Flags().Changed("rate") {
			return misusef("--rate: %w", err)
		}
		return nil
	}
}

func (a *app) loadScenario(path string, rate int) (*scenario.Scenario, error) {
	s, err := scenario.Load(path, scenario.Options{Model: a.model})
	if err != nil {
		return nil, err
	}
	a.warn(s.Definition.Model())
	for _, message := range s.Warnings() {
		fmt.Fprintln(a.messages, "warning:", message)
	}
	if rate != 0 {
		return s, s.SetRate(rate)
	}
	return s, nil
}
