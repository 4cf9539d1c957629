package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime/pprof"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/bench"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
)

type benchReport struct {
	Workload   string `json:"workload"`
	Characters int    `json:"characters"`
	Ticks      int    `json:"ticks"`
	Threads    int    `json:"threads"`
	bench.Result
}

// benchCommand is poise bench. The flags that it reports are kept in the report.
type benchCommand struct {
	*app
	report                   benchReport
	modelFile, characterFile string
	profileFile              string
	compression              anim.Compression
	asJSON                   bool
}

func (a *app) bench() *cobra.Command {
	b := &benchCommand{app: a}
	c := command("bench", "Time a workload, and say how many characters fit in a frame", 0, b.execute)

	workloads := strings.Join(bench.Workloads(), ", ")
	f := c.Flags()
	f.StringVar(&b.report.Workload, "workload", "", "one of "+workloads+" (default: tick with --character, else seven)")
	f.StringVar(&b.modelFile, "model", "", "a glTF `file` for workloads one and seven (default: the mannequin)")
	f.StringVar(&b.characterFile, "character", "", "a character `file`")
	f.IntVar(&b.report.Characters, "characters", 1000, "how many characters")
	f.IntVar(&b.report.Ticks, "ticks", 600, "how many ticks")
	f.IntVar(&b.report.Threads, "threads", 1, "how many threads")
	f.Float64Var(&b.compression.Error, "compression", 0, "compress the clips, moving the skin by at most this many `millimetres`")
	f.StringVar(&b.profileFile, "cpuprofile", "", "write a profile of the ticks, for go tool pprof, to this `file`")
	f.BoolVar(&b.asJSON, "json", false, "print JSON")
	c.MarkFlagsMutuallyExclusive("model", "character")
	return c
}

func (b *benchCommand) execute([]string) error {
	r := &b.report
	if r.Workload == "" && b.characterFile != "" {
		r.Workload = "tick"
	}
	r.Workload = cmp.Or(r.Workload, "seven")
	if err := r.check(b.modelFile); err != nil {
		return err
	}
	if fault, found := errors.AsType[problem.Problem](b.compression.Validate()); found {
		return misusef("--compression: %v", fault.Err)
	}

	o := bench.Options{Workload: r.Workload, Characters: r.Characters, Threads: r.Threads, Compression: b.compression}
	var err error
	if b.modelFile != "" {
		o.Model, err = b.loadModel(b.modelFile)
	} else if b.characterFile != "" {
		options := poise.LoadOptions{Model: b.model, Features: r.features(), Compression: b.compression}
		o.Character, err = poise.LoadWith(b.characterFile, options)
	}
	if err != nil {
		return err
	}

	workload, err := bench.New(o)
	if err != nil {
		return err
	}
	defer workload.Close()
	if err := b.measure(workload); err != nil {
		return err
	}

	out := b.reportBeside(b.profileFile)
	if b.asJSON {
		return jsonLines(out).Encode(r)
	}
	return table(out, r.print)
}

// measure runs the workload, under the profiler if a profile is wanted. Loading is left out of both.
func (b *benchCommand) measure(workload *bench.Bench) error {
	r := &b.report
	if b.profileFile == "" {
		r.Result = workload.Run(r.Ticks)
		return nil
	}

	if err := b.refuseTerminal(b.profileFile); err != nil {
		return err
	}
	return b.writeFile(b.profileFile, func(w io.Writer) error {
		// The profiler would drop an error in writing.
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return err
		}
		r.Result = workload.Run(r.Ticks)
		pprof.StopCPUProfile()

		_, err := profile.WriteTo(w)
		return err
	})
}

// features returns those that the workload turns on in a character file.
func (r *benchReport) features() []*feature.Feature {
	if r.Workload == "alive" {
		return poise.Presence()
	}
	return nil
}

// check refuses flags that make no sense, and gives the workload its usual spelling.
func (r *benchReport) check(model string) error {
	const mostCharacters = 1_000_000
	workload := names.Index(r.Workload, bench.Workloads())
	wholeCharacters := workload > 1 // The first two, one and seven, only blend clips.
	switch {
	case workload < 0:
		return misuse{names.Unknown("workload", r.Workload, bench.Workloads())}
	case wholeCharacters && model != "":
		return misusef("workload %s runs whole characters: give --character, not --model", r.Workload)
	case r.Characters < 1 || r.Characters > mostCharacters || r.Ticks < 1 || r.Threads < 1:
		return misusef("--characters must be from 1 to %d, and --ticks and --threads at least 1", mostCharacters)
	}
	r.Workload = bench.Workloads()[workload]
	return nil
}

func (r *benchReport) print(w io.Writer) {
	printf(w, "workload\t%s\n", r.Workload)
	printf(w, "characters\t%d\n", r.Characters)
	printf(w, "ticks\t%d\n", r.Ticks)
	printf(w, "threads\t%d\n", r.Threads)
	printf(w, "nsPerCharacterTick\t%.0f\n", r.NsPerCharacterTick)
	printf(w, "allocsPerTick\t%g\n", r.AllocsPerTick)
	printf(w, "kernel\t%s\n", r.Kernel)
	printf(w, "clipBytes\t%d\n", r.ClipBytes)
	printf(w, "stateBytes\t%d\n", r.StateBytes)
	printf(w, "derivedClipBytes\t%d\n", r.DerivedClipBytes)
	printf(w, "outputBytes\t%d\n", r.OutputBytes)
	printf(w, "p99TickNs\t%.0f\n", r.P99TickNs)
	printf(w, "collections\t%d\n", r.Collections)
	if r.LeftOut != nil {
		printf(w, "leftOut\t%s\n", strings.Join(r.LeftOut, ", "))
	}

	printf(w, "\nAbout %d such characters fill a 60 Hz frame, or %d take a tenth of one.\n",
		r.PerFrame, r.PerFrame/10)
}
