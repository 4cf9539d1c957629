package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/tool/scenario"
)

// runCommand is poise run, with its flags.
type runCommand struct {
	*app
	trace string // A file, "-" for standard output, or empty for no trace.
	poses bool
	rate  int
}

func (a *app) run() *cobra.Command {
	r := &runCommand{app: a}
	c := command("run SCENARIO", "Run a scenario, print a summary and check its limits", 1, r.execute)
	c.Flags().StringVar(&r.trace, "trace", "", "write a line of JSON for each tick to this `file`; - prints only that")
	c.Flags().BoolVar(&r.poses, "poses", false, "add every joint to the trace")
	rateFlag(c, &r.rate)
	return c
}

func (r *runCommand) execute(args []string) error {
	path := args[0]
	if r.poses && r.trace == "" {
		return misusef("--poses goes with --trace")
	}
	if r.trace != standardOutput && sameFile(path, r.trace) {
		return misusef("%s is the scenario itself; --trace names the file to write", r.trace)
	}
	s, err := r.loadScenario(path, r.rate)
	if err != nil {
		return err
	}
	if err := r.refuseInput(r.trace); err != nil {
		return misuse{err}
	}

	run := s.Start()
	sum := newSummary(run)
	if err := r.play(run, sum); err != nil {
		return err
	}
	if r.trace != standardOutput {
		if err := table(r.out, sum.print); err != nil {
			return err
		}
	}

	for _, key := range s.Limits.Untested(run.Motion()) {
		fmt.Fprintf(r.messages, "warning: the limit %s was not tested: the run gave nothing to measure\n", key)
	}
	return run.CheckLimits()
}

// play adds every tick to the summary, and to the trace if there is one.
func (r *runCommand) play(run *scenario.Run, sum *summary) error {
	if r.trace == "" {
		return run.Play(func() error {
			sum.add()
			return nil
		})
	}

	traced := func(w io.Writer) error {
		lines := jsonLines(w)
		return run.Play(func() error {
			sum.add()
			return lines.Encode(run.Line(r.poses))
		})
	}
	return r.writeFile(r.trace, traced)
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

// loadScenario loads a scenario and prints its warnings. A rate of 0 keeps the scenario's own.
func (a *app) loadScenario(path string, rate int) (*scenario.Scenario, error) {
	s, err := scenario.Load(path, scenario.Options{Model: a.model})
	if err != nil {
		return nil, err
	}

	a.warn(s.Definition.Model())
	for _, message := range s.Warnings() {
		a.warning(message)
	}

	if rate != 0 {
		return s, s.SetRate(rate)
	}
	return s, nil
}
