// Command poise inspects, runs, renders and benchmarks characters.
//
// Results go to standard output and messages to standard error. The exit status
// is 0 for success, 1 for bad input or a failed check, and 2 for wrong usage.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise/clips"
)

func main() { os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr)) }

// app is what every command shares.
type app struct {
	out, messages io.Writer
	model         clips.Options
}

// failure marks an error in the input, as opposed to the usage.
type failure struct{ error }

// misuse marks wrong usage that only a command itself can tell.
type misuse struct{ error }

func misusef(format string, args ...any) error { return misuse{fmt.Errorf(format, args...)} }

func execute(args []string, out, messages io.Writer) int {
	a := &app{out: out, messages: messages}
	root := &cobra.Command{
		Use:           "poise",
		Short:         "A headless character animation runtime",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, c := range []*cobra.Command{a.initialize(), a.inspect(), a.sample(), a.run(), a.render(), a.bake(), a.golden(), a.explain(), a.graph(), a.bench()} {
		root.AddCommand(a.withLoadFlags(c))
	}
	root.AddCommand(a.demo(), mannequin())
	versionFlag(root)
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(messages)
	refuseUnknownTopics(root)
	if len(args) == 0 {
		root.SetOut(messages)
		_ = root.Help() // There is nowhere left to report a failure.
		return 2
	}
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if errors.As(err, new(failure)) {
		fmt.Fprintln(messages, err)
		return 1
	}
	fmt.Fprintf(messages, "%v\nRun '%s --help' for usage.\n", err, command.CommandPath())
	return 2
}

// refuseUnknownTopics makes wrong usage of what cobra's own commands would answer
// with their help and a status of 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, c := range root.Commands() {
		switch c.Name() {
		case "help":
			c.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			needsSubcommand(c)
		}
	}
}

// needsSubcommand makes a command that only groups others.
func needsSubcommand(c *cobra.Command) *cobra.Command {
	c.Args, c.RunE = cobra.NoArgs, func(*cobra.Command, []string) error {
		var all []string
		for _, sub := range c.Commands() {
			all = append(all, sub.Name())
		}
		return misusef("%s needs one of: %s", c.Name(), strings.Join(all, ", "))
	}
	return c
}

// refuseZero returns an error if one of these flags, for which 0 stands for the default, was given as 0.
func refuseZero(c *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if f := c.Flags().Lookup(name); f != nil && f.Changed && strings.TrimPrefix(f.Value.String(), "-") == "0" {
			return misusef("--%s must be above 0", name)
		}
	}
	return nil
}

// command makes a command that takes a number of arguments.
func command(use, short string, args int, run func(args []string) error) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(args),
		RunE: func(_ *cobra.Command, args []string) error {
			err := run(args)
			if err == nil || errors.As(err, new(misuse)) {
				return err
			}
			return failure{err}
		},
	}
}

func withRequired(c *cobra.Command, flags ...string) *cobra.Command {
	for _, name := range flags {
		cobra.CheckErr(c.MarkFlagRequired(name))
	}
	return c
}
