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

	"github.com/spf13/cobra"

	"github.com/poise/poise"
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
		Use: "poise", Short: "A headless character animation runtime",
		SilenceUsage: true, SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&a.model.Root, "root", "", "the `folder` that a model's files must lie within (default: the model's own)")
	root.PersistentFlags().BoolVar(&a.model.TrimLeadIn, "trim-lead-in", false, "start each clip at its first key")
	root.AddCommand(a.demo(), a.initialize(), a.inspect(), a.sample(), a.run(), a.render(), a.bake(), a.golden(), a.explain(), a.graph(), a.bench(), a.mannequin())
	a.limitFlags(root)
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(messages)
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

// command makes a command that takes a number of arguments.
func command(use, short string, args int, run func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(args), RunE: func(_ *cobra.Command, args []string) error {
		err := run(args)
		if err == nil || errors.As(err, new(misuse)) {
			return err
		}
		return failure{err}
	}}
}

func withRequired(c *cobra.Command, flags ...string) *cobra.Command {
	for _, name := range flags {
		cobra.CheckErr(c.MarkFlagRequired(name))
	}
	return c
}

// loadModel loads a glTF file or the mannequin.
func (a *app) loadModel(path string) (*clips.Model, error) {
	if path == poise.MannequinModel {
		return poise.MannequinSpec().Model, nil
	}
	return clips.Load(path, a.model)
}

func (a *app) warn(m *clips.Model) {
	for _, w := range m.Warnings {
		fmt.Fprintln(a.messages, "warning:", w)
	}
}

func (a *app) mannequin() *cobra.Command {
	var output string
	c := command("mannequin -o OUT.glb", "Write the built-in mannequin and its clips as a GLB", 0, func([]string) error {
		return writeFile(output, func(w io.Writer) error { return clips.Write(w, poise.MannequinSpec().Model) })
	})
	c.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	return withRequired(c, "output")
}
