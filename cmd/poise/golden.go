package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/printable"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/golden"
)

// goldenFlags is what record and check share.
type goldenFlags struct {
	golden.Options
	file   string
	ticks  []string
	asJSON bool
}

// goldenFile is a file and the runs that belong in it.
type goldenFile struct {
	path string
	runs []golden.Run
}

func (a *app) golden() *cobra.Command {
	var g goldenFlags
	record := a.goldenCommand("record", &g, a.recordGolden,
		"Write the golden file of a scenario, a model's clips or a folder of scenarios")
	record.Flags().IntVar(&g.Every, "every", 0,
		"record a pose every so many `ticks` (default: 2.4 a second, and one in each fade)")
	check := a.goldenCommand("check", &g, a.checkGolden,
		"Compare a scenario, a model's clips or a folder of scenarios with a golden file")

	c := needsSubcommand(&cobra.Command{
		Use:   "golden record|check",
		Short: "Record golden poses, or check against them",
	})
	c.AddCommand(record, check)
	return c
}

// goldenAction records or checks one file.
type goldenAction func(goldenFile, *goldenFlags) error

// goldenCommand makes a subcommand that acts on every golden file of its input, even after one fails.
func (a *app) goldenCommand(verb string, g *goldenFlags, each goldenAction, short string) *cobra.Command {
	var c *cobra.Command
	c = command(verb+" SCENARIO|MODEL|FOLDER --file F", short, 1, func(args []string) error {
		if err := refuseZero(c, "mm", "degrees", "weight"); err != nil {
			return fmt.Errorf("%w; to allow no difference at all, use --exact", err)
		}
		if err := errors.Join(refuseZero(c, "every"), g.parseTicks(), g.Validate()); err != nil {
			return misuse{err}
		}
		g.Limits = files.LimitsOf(a.model.Limits)

		all, err := a.goldenFiles(args[0], g.file)
		if err != nil {
			return err
		}
		var errs []error
		for _, f := range all {
			errs = append(errs, each(f, g))
		}
		return errors.Join(errs...)
	})

	f := c.Flags()
	f.StringVar(&g.file, "file", "",
		"the golden `file`, or a folder with one for each scenario (default: NAME.golden beside each input)")
	f.BoolVar(&g.Exact, "exact", false, "compare bits")
	f.Float64Var(&g.Millimetres, "mm", 0, "the `millimetres` that a joint may be off (default: the file's, or 1)")
	f.Float64Var(&g.Degrees, "degrees", 0, "the `degrees` that a joint may be off (default: the file's, or 0.2)")
	f.Float64Var(&g.Weight, "weight", 0, "the `amount` that a weight may be off (default: the file's, or 0.002)")
	f.StringSliceVar(&g.ticks, "ticks", nil, "only these `ticks`, such as 30,60-90")
	f.StringSliceVar(&g.Joints, "joints", nil, "only these `joints`, by name, role or node index")
	f.BoolVar(&g.asJSON, "json", false, "print a line of JSON for each golden file")
	return c
}

// parseTicks spells out the ranges of --ticks in g.Ticks.
func (g *goldenFlags) parseTicks() error {
	const (
		most = 1 << 20
		bits = 48 // Few enough that the sums below cannot overflow.
	)
	for _, text := range g.ticks {
		first, last, isRange := strings.Cut(strings.TrimSpace(text), "-")
		if !isRange {
			last = first
		}

		from, badFrom := strconv.ParseInt(first, 10, bits)
		to, badTo := strconv.ParseInt(last, 10, bits)
		tooMany := to-from+int64(len(g.Ticks)) > most
		if badFrom != nil || badTo != nil || to < from || tooMany {
			return fmt.Errorf("--ticks takes up to %d ticks, as in 30,60-90, not %q", most, text)
		}

		for tick := from; tick <= to; tick++ {
			g.Ticks = append(g.Ticks, tick)
		}
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// goldenFiles loads the runs and deals them out to their files.
func (a *app) goldenFiles(input, file string) ([]goldenFile, error) {
	if file == standardOutput {
		return nil, misusef("--file names a file or a folder; write ./- for one that is called -")
	}
	if builtin.Has(input) && (file == "" || isFolder(file)) {
		return nil, misusef("the %s needs a --file", strings.TrimPrefix(input, "builtin:"))
	}

	runs, err := golden.Load(input, a.model)
	if err != nil {
		return nil, err
	}
	for _, warning := range golden.Warnings(runs) {
		a.warning(warning)
	}

	var path string
	namesOneFile := file != "" && !isFolder(file) && !os.IsPathSeparator(file[len(file)-1])
	switch {
	case namesOneFile:
		path = file
	case isFolder(input):
		return fileForEachRun(cmp.Or(file, input), runs)
	case file == "":
		path = golden.Beside(input)
	default:
		path = filepath.Join(file, golden.Beside(filepath.Base(input)))
	}
	return []goldenFile{{path: path, runs: runs}}, nil
}

// fileForEachRun gives each run a golden file in a folder. A run that is alone in its file has no name.
func fileForEachRun(folder string, runs []golden.Run) ([]goldenFile, error) {
	var all []goldenFile
	owners := map[string]string{}
	for _, run := range runs {
		path := filepath.Join(folder, golden.Beside(run.Name))
		if other, taken := owners[path]; taken {
			return nil, fmt.Errorf("%s and %s would share the golden file %s; rename one", other, run.Name, path)
		}
		owners[path] = run.Name

		run.Name = ""
		all = append(all, goldenFile{path: path, runs: []golden.Run{run}})
	}
	return all, nil
}

// goldenRecorded is what record prints as JSON.
type goldenRecorded struct {
	File string `json:"file"`
	golden.Counts
}

func (a *app) recordGolden(f goldenFile, g *goldenFlags) error {
	if err := a.refuseInput(f.path); err != nil {
		return fmt.Errorf("not a golden file: %w", err)
	}
	if err := a.refuseInput(golden.PictureOf(f.path)); err != nil {
		return err
	}
	counts, err := golden.Record(f.path, f.runs, g.Options)
	if err != nil {
		return err
	}

	if g.asJSON {
		return jsonLines(a.out).Encode(goldenRecorded{File: f.path, Counts: counts})
	}
	_, err = fmt.Fprintf(a.out, "%s: recorded %v\n", printable.Text(f.path), counts)
	return err
}

func (a *app) checkGolden(f goldenFile, g *goldenFlags) error {
	if err := a.refuseInput(golden.PictureOf(f.path)); err != nil {
		return err
	}
	report, err := golden.Check(f.path, f.runs, g.Options)
	switch {
	case errors.Is(err, golden.ErrMissing):
		return fmt.Errorf("%w; make it with poise golden record", err)
	case err != nil:
		return err
	case g.asJSON:
		err = jsonLines(a.out).Encode(report)
	default:
		_, err = fmt.Fprintln(a.out, report)
	}

	if err == nil && !report.Passed {
		return fmt.Errorf("%s: the check failed; if the change is meant, run poise golden record", f.path)
	}
	return err
}
