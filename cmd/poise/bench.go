package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/internal/names"
)

type benchReport struct {
	Workload   string `json:"workload"`
	Characters int    `json:"characters"`
	Ticks      int    `json:"ticks"`
	Threads    int    `json:"threads"`
	bench.Result
}

func (a *app) bench() *cobra.Command {
	var r benchReport
	var model, character string
	var asJSON bool
	c := command("bench", "Time a workload, and say how many characters fit in a frame", 0, func([]string) error {
		if r.Workload == "" && character != "" {
			r.Workload = "tick"
		}
		r.Workload = cmp.Or(r.Workload, "seven")
		if err := r.check(model); err != nil {
			return err
		}
		o := bench.Options{Workload: r.Workload, Characters: r.Characters, Threads: r.Threads}
		var err error
		if model != "" {
			o.Model, err = a.loadModel(model)
		} else if character != "" {
			o.Character, err = poise.LoadWith(character, poise.LoadOptions{Model: a.model})
		}
		if err != nil {
			return err
		}
		b, err := bench.New(o)
		if err != nil {
			return err
		}
		defer b.Close()
		r.Result = b.Run(r.Ticks)
		if asJSON {
			return jsonLines(a.out).Encode(r)
		}
		return table(a.out, r.print)
	})
	f := c.Flags()
	f.StringVar(&r.Workload, "workload", "", "one of "+strings.Join(bench.Workloads(), ", ")+" (default: tick with --character, else seven)")
	f.StringVar(&model, "model", "", "a glTF `file` for workloads one and seven (default: the mannequin)")
	f.StringVar(&character, "character", "", "a character `file`")
	f.IntVar(&r.Characters, "characters", 1000, "how many characters")
	f.IntVar(&r.Ticks, "ticks", 600, "how many ticks")
	f.IntVar(&r.Threads, "threads", 1, "how many threads")
	f.BoolVar(&asJSON, "json", false, "print JSON")
	c.MarkFlagsMutuallyExclusive("model", "character")
	return c
}

func (r *benchReport) check(model string) error {
	const mostCharacters = 1_000_000
	workload := names.Index(r.Workload, bench.Workloads())
	switch {
	case workload < 0:
		return misuse{names.Unknown("workload", r.Workload, bench.Workloads())}
	case workload > 1 && model != "":
		return misusef("workload %s runs whole characters: give --character, not --model", r.Workload)
	case r.Characters < 1 || r.Characters > mostCharacters || r.Ticks < 1 || r.Threads < 1:
		return misusef("--characters must be from 1 to %d, and --ticks and --threads at least 1", mostCharacters)
	}
	r.Workload = bench.Workloads()[workload]
	return nil
}

func (r *benchReport) print(w io.Writer) {
	fmt.Fprintf(w, "workload\t%s\ncharacters\t%d\nticks\t%d\nthreads\t%d\n", r.Workload, r.Characters, r.Ticks, r.Threads)
	fmt.Fprintf(w, "nsPerCharacterTick\t%.0f\nallocsPerTick\t%g\nkernel\t%s\nclipBytes\t%d\nstateBytes\t%d\n",
		r.NsPerCharacterTick, r.AllocsPerTick, r.Kernel, r.ClipBytes, r.StateBytes)
	fmt.Fprintf(w, "derivedClipBytes\t%d\noutputBytes\t%d\np99TickNs\t%.0f\ncollections\t%d\n", r.DerivedClipBytes, r.OutputBytes, r.P99TickNs, r.Collections)
	if r.LeftOut != nil {
		fmt.Fprintf(w, "leftOut\t%s\n", strings.Join(r.LeftOut, ", "))
	}
	fmt.Fprintf(w, "\nAbout %d such characters fill a 60 Hz frame, or %d take a tenth of one.\n", r.PerFrame, r.PerFrame/10)
}
