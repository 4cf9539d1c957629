package golden

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/internal/yamlfile"
)

// Load returns the runs of a scenario, of a model's clips, or of every scenario
// in and below a folder. Those of a folder are named by their paths within it.
func Load(path string, o clips.Options) ([]Run, error) {
	if builtin.Has(path) {
		return LoadModel(path, o)
	}

	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return loadFolder(path, o)
	case info.Mode().IsRegular() && isModel(path):
		return LoadModel(path, o)
	}
	run, err := LoadScenario(path, scenario.Options{Model: o})
	return []Run{run}, err
}

// LoadModel returns a run for a model's rest pose, and one for each of its clips as authored.
func LoadModel(path string, o clips.Options) ([]Run, error) {
	if builtin.Has(path) {
		return clipRuns(builtin.Model(path)), nil
	}
	o.Meshes = true // For the picture.
	model, err := clips.Load(path, o)
	if err != nil {
		return nil, err
	}
	return clipRuns(model), nil
}

// LoadScenario returns the run of a scenario file, which can be played once.
func LoadScenario(path string, o scenario.Options) (Run, error) {
	o.Model.Meshes = true
	s, err := scenario.Load(path, o)
	if err != nil {
		return Run{}, err
	}
	return scenarioRun(s), nil
}

func scenarioRun(s *scenario.Scenario) Run {
	run := s.Start()
	driven := Drive(run.Character, func(observe func(time.Duration)) error {
		return run.Play(func() error {
			observe(run.Elapsed())
			return nil
		})
	})
	driven.warnings = s.Warnings()
	return driven
}

func loadFolder(folder string, o clips.Options) (runs []Run, err error) {
	var problems problem.List
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		if err != nil {
			return fmt.Errorf("%s: %w", folder, err)
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() || !isScenario(path, files.LimitsOf(o.Limits)) {
			return nil
		}

		run, err := LoadScenario(path, scenario.Options{Model: o})
		problems.Add("", err)
		run.Name = name
		runs = append(runs, run)
		return nil
	})
	problems.Add("", err)
	if len(runs) == 0 && err == nil {
		problems.Addf("", "%s: there is no scenario in this folder", folder)
	}
	return runs, problems.Err()
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// isModel leaves a file that cannot be read for its loader to report.
func isModel(path string) bool {
	if hasExtension(path, ".glb", ".gltf", ".vrm", ".vrma") {
		return true
	}

	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()

	const enough = 1 << 20 // Bytes in which to recognize a model.
	start, _ := io.ReadAll(io.LimitReader(file, enough))
	return files.IsModel(start)
}

// isScenario tells scenarios from the other files of a folder. YAML that cannot
// be read counts, so that a damaged scenario is reported and not passed over.
func isScenario(path string, limits files.Limits) bool {
	if !hasExtension(path, ".yaml", ".yml", ".json") {
		return false
	}
	if hasExtension(strings.TrimSuffix(path, filepath.Ext(path)), ".scenario") {
		return true
	}

	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := files.Read(nil, path, files.TextBytes, limits)
	if err != nil {
		return !hasExtension(path, ".json")
	}
	file, err := yamlfile.ParseWithin(path, data, limits)
	if err != nil {
		return !hasExtension(path, ".json")
	}

	return slices.ContainsFunc(file.Root().Pairs(), func(p yamlfile.Pair) bool {
		return strings.EqualFold(p.Key, "duration") || strings.EqualFold(p.Key, "script")
	})
}

// Beside returns the usual name of the golden file for a scenario or a model:
// "wave.golden" for "wave.scenario.yaml".
func Beside(path string) string {
	path = strings.TrimSuffix(path, filepath.Ext(path))
	if hasExtension(path, ".scenario") {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + ".golden"
}

// Warnings returns what loading the runs warned of, each thing once.
func Warnings(runs []Run) (all []string) {
	seen := map[string]bool{}
	for i, run := range runs {
		warnings := slices.Clone(run.warnings)
		if i == 0 || run.model != runs[i-1].model {
			for _, w := range run.model.Warnings {
				warnings = append(warnings, w.String())
			}
		}
		for _, w := range warnings {
			if !seen[w] {
				seen[w] = true
				all = append(all, w)
			}
		}
	}
	return all
}
