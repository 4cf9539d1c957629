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
	"github.com/poise/poise/internal/printable"
)

// The exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitMisuse  = 2

	exitInterrupted = 130 // What a shell reports for Ctrl-C.
)

func main() {
	tidyUpOnSignals()
	os.Exit(execute(os.Args[1:], os.Stdout, os.Stderr))
}

// app is what every command shares.
type app struct {
	out, messages io.Writer
	model         clips.Options
	inputs        []string // The files that have been read, which no output may replace.
}

// failure marks an error in the input, as opposed to the usage.
type failure struct{ error }

// misuse marks wrong usage that only a command itself can tell.
type misuse struct{ error }

func (m misuse) Unwrap() error { return m.error }

func misusef(format string, args ...any) error { return misuse{fmt.Errorf(format, args...)} }

// execute runs a command line and returns its exit status.
func execute(args []string, out, messages io.Writer) int {
	a := &app{out: out, messages: messages}
	a.model.OnFile = a.noteInput
	root := a.rootCommand()
	root.SetArgs(args)
	if len(args) == 0 {
		root.SetOut(messages)
		_ = root.Help() // There is nowhere left to report a failure.
		return exitMisuse
	}

	command, err := root.ExecuteC()
	if err == nil {
		return exitSuccess
	}
	if failed, ok := errors.AsType[failure](err); ok {
		fmt.Fprintln(messages, printable.Error(failed.error))
		return exitFailure
	}

	message := printable.Layout(err.Error()) // Cobra lays out its suggestions.
	if errors.As(err, new(misuse)) {
		message = printable.Error(err)
	}
	fmt.Fprintf(messages, "%s\nRun '%s --help' for usage.\n", message, command.CommandPath())
	return exitMisuse
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "poise",
		Short:         "A headless character animation runtime",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetOut(a.out)
	root.SetErr(a.messages)

	readingFiles := []*cobra.Command{
		a.initialize(), a.inspect(), a.sample(), a.run(), a.render(), a.say(),
		a.bake(), a.convert(), a.compile(), a.golden(), a.explain(), a.graph(), a.bench(),
	}
	for _, c := range readingFiles {
		root.AddCommand(a.withLoadFlags(c))
	}
	root.AddCommand(a.demo(), a.mannequin())

	versionFlag(root)
	refuseUnknownTopics(root)
	return root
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
	c.Args = cobra.NoArgs
	c.RunE = func(*cobra.Command, []string) error {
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
		f := c.Flags().Lookup(name)
		if f == nil || !f.Changed {
			continue
		}
		if value := f.Value.String(); value == "0" || value == "-0" {
			return misusef("--%s must be above 0", name)
		}
	}
	return nil
}

// command makes a command that takes a number of arguments. An error from run counts as
// a failure, unless it is marked as misuse.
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
