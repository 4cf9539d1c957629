package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/files"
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
	c := needsSubcommand(&cobra.Command{
		Use:   "golden record|check",
		Short: "Record golden poses, or check against them",
	})
	var g goldenFlags
	record := a.goldenCommand("record", "Write the golden file of a scenario, a model's clips or a folder of scenarios", &g, a.recordGolden)
	record.Flags().IntVar(&g.Every, "every", 0, "record a pose every so many `ticks` (default: 2.4 a second, and one in each fade)")
	c.AddCommand(record, a.goldenCommand("check", "Compare a scenario, a model's clips or a folder of scenarios with a golden file", &g, a.checkGolden))
	return c
}

func (a *app) goldenCommand(verb, short string, g *goldenFlags, each func(goldenFile, *goldenFlags) error) *cobra.Command {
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
	f.StringVar(&g.file, "file", "", "the golden `file`, or a folder with one for each scenario (default: NAME.golden beside each input)")
	f.BoolVar(&g.Exact, "exact", false, "compare bits")
	f.Float64Var(&g.Millimetres, "mm", 0, "the `millimetres` that a joint may be off (default: the file's, or 1)")
	f.Float64Var(&g.Degrees, "degrees", 0, "the `degrees` that a joint may be off (default: the file's, or 0.2)")
	f.Float64Var(&g.Weight, "weight", 0, "the `amount` that a weight may be off (default: the file's, or 0.002)")
	f.StringSliceVar(&g.ticks, "ticks", nil, "only these `ticks`, such as 30,60-90")
	f.StringSliceVar(&g.Joints, "joints", nil, "only these `joints`, by name, role or node index")
	f.BoolVar(&g.asJSON, "json", false, "print a line of JSON for each golden file")
	return c
}

func (g *goldenFlags) parseTicks() error {
	const most = 1 << 20
	for _, text := range g.ticks {
		first, last, isRange := strings.Cut(strings.TrimSpace(text), "-")
		if !isRange {
			last = first
		}
		from, err := strconv.ParseInt(first, 10, 48)
		to, err2 := strconv.ParseInt(last, 10, 48)
		if err != nil || err2 != nil || to < from || to-from+int64(len(g.Ticks)) > most {
			return fmt.Errorf("--ticks takes up to %d ticks, as in 30,60-90, not %q", most, text)
		}
		for ; from <= to; from++ {
			g.Ticks = append(g.Ticks, from)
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
	if input == poise.MannequinModel && (file == "" || isFolder(file)) {
		return nil, misusef("the mannequin needs a --file")
	}
	runs, err := golden.Load(input, a.model)
	if err != nil {
		return nil, err
	}
	for _, warning := range golden.Warnings(runs) {
		fmt.Fprintln(a.messages, "warning:", warning)
	}
	switch {
	case file != "" && !isFolder(file) && !os.IsPathSeparator(file[len(file)-1]):
		return []goldenFile{{path: file, runs: runs}}, nil
	case !isFolder(input) && file == "":
		return []goldenFile{{path: golden.Beside(input), runs: runs}}, nil
	case !isFolder(input):
		return []goldenFile{{path: filepath.Join(file, golden.Beside(filepath.Base(input))), runs: runs}}, nil
	case file == "":
		file = input
	}
	var all []goldenFile
	owners := map[string]string{}
	for _, run := range runs {
		path := filepath.Join(file, golden.Beside(run.Name))
		if other, taken := owners[path]; taken {
			return nil, fmt.Errorf("%s and %s would share the golden file %s; rename one", other, run.Name, path)
		}
		owners[path] = run.Name
		run.Name = ""
		all = append(all, goldenFile{path: path, runs: []golden.Run{run}})
	}
	return all, nil
}

func (a *app) recordGolden(f goldenFile, g *goldenFlags) error {
	counts, err := golden.Record(f.path, f.runs, g.Options)
	if err != nil {
		return err
	}
	if g.asJSON {
		return jsonLines(a.out).Encode(struct {
			File string `json:"file"`
			golden.Counts
		}{File: f.path, Counts: counts})
	}
	_, err = fmt.Fprintf(a.out, "%s: recorded %v\n", f.path, counts)
	return err
}

func (a *app) checkGolden(f goldenFile, g *goldenFlags) error {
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
