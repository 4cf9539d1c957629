package graph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/files"
	"github.com/poise/poise/internal/yamlfile"
)

// LoadOptions says where a graph's files are.
type LoadOptions struct {
	_ [0]func()

	Files fs.FS // Nil means the operating system.
	// Mods is the host's own folder of mods, which is searched as well as the
	// system's mod_paths. Empty means "mods" beside the system file, if it exists.
	Mods   string
	Limits clips.Limits // On each file.

	OnFile func(path string) // If set, it is called for the system file and for each mod's.
}

// Load reads a system file and its mods. It writes nothing. The error lists every
// problem with its file and line.
func Load(path string, o LoadOptions) (*System, error) {
	return finish(load(path, o))
}

func finish(s *System, diagnostics []Diagnostic) (*System, error) {
	if err := failure(diagnostics); err != nil {
		return nil, err
	}
	s.warnings = diagnostics
	return s, nil
}

// Check reads what [Load] does and returns every error and warning, by file and
// line. It checks the graph's shape even if the system file turns that off.
func Check(path string, o LoadOptions) []Diagnostic {
	s, diagnostics := load(path, o)
	if failure(diagnostics) == nil {
		diagnostics = append(diagnostics, s.checkShape()...)
	}
	return sorted(diagnostics)
}

// Warnings returns what is allowed in the files but probably not meant.
func (s *System) Warnings() []Diagnostic {
	list := slices.Clone(s.warnings)
	if s.validates {
		list = append(list, s.checkShape()...)
	}
	return sorted(list)
}

// loader reads files into a system. It goes on past mistakes, which it leaves
// with the files, so any index that it stores may be none until it has ended well.
type loader struct {
	*System
	finder
	limits      files.Limits
	onFile      func(path string)
	diagnostics []Diagnostic // Warnings, and the errors of files that could not be parsed.
	unknown     int          // How many names were not found.

	mods       []*mod // In the order of composition.
	modByID    map[string]*mod
	speedNames table
	speeds     []*speedProfile
	profiles   []transition // By plan, up to the last that has a name.
}

func newLoader() *loader {
	return &loader{
		System:   &System{plans: []plan{{}}, validates: true}, // Plan 0 is the built-in instant one.
		modByID:  map[string]*mod{},
		profiles: []transition{{}},
	}
}

func load(path string, o LoadOptions) (*System, []Diagnostic) {
	l := newLoader()
	l.limits = files.LimitsOf(o.Limits)
	l.onFile = o.OnFile
	l.finder = finder{files: o.Files, seen: map[string]bool{}, fail: l.unreadable}

	if system := l.parse(path); system != nil {
		l.readSystem(system, func(keys *section) (mods []*source, searched []string) {
			searched = l.findMods(keys, o.Mods)
			for _, name := range l.found {
				if s := l.parse(name); s != nil {
					mods = append(mods, s)
				}
			}
			return mods, searched
		})
	}
	return l.diagnosed()
}

// diagnosed returns the system with all that is wrong with it.
func (l *loader) diagnosed() (*System, []Diagnostic) {
	for _, s := range l.sources {
		l.diagnostics = append(l.diagnostics, s.diagnose(Error, s.Err())...)
	}

	// A step or name that could not be read would make valid steps look wrong.
	if failure(l.diagnostics) == nil && len(l.states) > 0 {
		l.diagnostics = append(l.diagnostics, l.checkSteps()...)
	}
	return l.System, sorted(l.diagnostics)
}

// unreadable adds the error of a file or folder that could not be read or parsed.
func (l *loader) unreadable(name string, err error) {
	// The diagnostic names the file, so its message need not.
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	} else if inner := errors.Unwrap(err); inner != nil && strings.HasPrefix(err.Error(), name+": ") {
		err = inner
	}

	file := &source{name: name}
	l.diagnostics = append(l.diagnostics, file.diagnose(Error, err)...)
}

// parse reads a YAML file, or reports why it cannot and returns nil.
func (l *loader) parse(name string) *source {
	files.Notify(l.onFile, name)
	var file *yamlfile.File
	data, err := files.Read(l.files, name, files.TextBytes, l.limits)
	if err == nil {
		file, err = yamlfile.ParseWithin(name, data, l.limits)
	}
	if err != nil {
		l.unreadable(name, err)
		return nil
	}

	l.inputs = append(l.inputs, name)
	return l.addSource(file)
}

func (l *loader) addSource(file *yamlfile.File) *source {
	s := &source{File: file, name: file.Name()}
	l.sources = append(l.sources, s)
	return s
}

func (l *loader) warnf(p place, format string, args ...any) {
	l.diagnostics = append(l.diagnostics, p.diagnose(Warning, fmt.Errorf(format, args...))...)
}

var systemKeys = []string{
	"initial_state", "default_transition", "transition_profiles", "mod_paths", "graph", "states", "remote_events",
}

// readSystem reads the system file and its mods. It reads each kind of thing from
// every mod before the kinds that refer to it, so routes come last.
func (l *loader) readSystem(s *source, find func(*section) (mods []*source, searched []string)) {
	keys := readSection(s, s.Root(), systemKeys)
	if !s.Root().IsMap() {
		return
	}
	l.warnOfOthers(&keys, systemKeys, "logging", "control_runtime")
	for _, key := range []string{"states", "remote_events"} {
		if _, given := keys.values[key]; given {
			l.warnf(keys.at(key), "this is ignored; states and events come from mods")
		}
	}
	l.readGraphKeys(s, keys.values["graph"])

	mods, searched := find(&keys)
	l.readMods(mods)
	if len(l.mods) == 0 {
		folders := strings.Join(searched, ", ")
		keys.at("mod_paths").failf("there is no enabled mod; searched for %s in %s", modFile, folders)
	}

	l.readProfiles(s, keys.values["transition_profiles"])
	for _, m := range l.mods {
		l.readEvents(m)
		l.readSpeeds(m)
		l.readProfiles(m.source, m.keys.values["transition_profiles"])
	}
	l.defaultPlan = required(&keys, "default_transition", &l.planNames, "transition profile")

	l.readStates()
	// With no mods, any name would be unknown, and the cause has been reported.
	if len(l.mods) > 0 || !keys.values["initial_state"].Present() {
		l.initial = required(&keys, "initial_state", &l.stateNames, "state")
	}

	for _, m := range l.mods {
		l.readRoutes(m)
	}
	l.checkRoutes()
}

// required reads a key of the system that must name something.
func required(keys *section, key string, t *table, kind string) int32 {
	name := as[string](keys.values[key])
	if name == "" {
		keys.at(key).failf("the system file needs the name of a %s here", kind)
		return none
	}
	i, err := t.find(kind, name)
	keys.at(key).fail(err)
	return i
}

func (l *loader) readGraphKeys(s *source, v value) {
	keys := struct {
		Validate bool
		Export   struct{ Dot, Mermaid string }
	}{Validate: true}
	v.Decode(&keys)

	beside := func(ref string) string {
		if ref == "" {
			return ""
		}
		return yamlfile.Beside(s.name, ref)
	}
	l.validates = keys.Validate
	l.dotPath = beside(keys.Export.Dot)
	l.mermaidPath = beside(keys.Export.Mermaid)
}

// findMods searches every root, and returns their names. A root may be missing,
// unless it is one that the host named as its own.
func (l *loader) findMods(keys *section, own string) []string {
	first := cmp.Or(own, yamlfile.Beside(keys.source.name, "mods"))
	err := l.root(first)
	excused := own == "" && errors.Is(err, fs.ErrNotExist)
	if err != nil && !excused {
		l.unreadable(first, err)
	}

	roots := []string{first}
	for _, item := range as[[]value](keys.values["mod_paths"]) {
		ref := as[string](item)
		if ref == "" {
			continue
		}
		root := yamlfile.Beside(keys.source.name, ref)
		roots = append(roots, root)
		if err := l.root(root); !errors.Is(err, fs.ErrNotExist) {
			keys.source.at(item).fail(err)
		}
	}
	return roots
}
