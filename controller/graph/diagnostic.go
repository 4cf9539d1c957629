package graph

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
)

// Severity says whether a diagnostic stops a load.
type Severity uint8

// The severities.
const (
	Warning Severity = iota
	Error
)

// String returns "warning" or "error".
func (s Severity) String() string { return names.Of(s, []string{"warning", "error"}) }

// Diagnostic is one thing wrong, or probably wrong, with a graph's files.
type Diagnostic struct {
	_ struct{}

	Severity Severity
	File     string
	Line     int    // Zero if the file could not be read.
	Name     string // The full name of the state, event or profile at fault, or else its mod's id, if any.
	Path     string // Of the key, such as "routes[2].to".
	Err      error
}

// String returns the diagnostic as one line, as a compiler would print it.
func (d Diagnostic) String() string {
	inner := problem.Problem{Path: d.Path, Err: d.Err}
	return problem.Problem{File: d.File, Line: d.Line, Path: d.Severity.String(), Err: inner}.Error()
}

// sorted orders diagnostics by file and line.
func sorted(list []Diagnostic) []Diagnostic {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return list
}

// failure returns the errors among some diagnostics, or nil.
func failure(list []Diagnostic) error {
	var problems problem.List
	for _, d := range list {
		if d.Severity == Error {
			problems = append(problems, problem.Problem{File: d.File, Line: d.Line, Path: d.Path, Err: d.Err})
		}
	}
	return problems.Err()
}

// source is a system file or a mod's.
type source struct {
	*yamlfile.File
	name string
	id   string // The mod's.
}

// diagnose turns problems that have their lines into diagnostics.
func (s *source) diagnose(severity Severity, err error) (list []Diagnostic) {
	var problems problem.List
	problems.Add("", err)
	for _, p := range problems {
		list = append(list, Diagnostic{
			Severity: severity,
			File:     cmp.Or(p.File, s.name),
			Line:     p.Line,
			Name:     s.subject(p.Path),
			Path:     p.Path,
			Err:      p.Err,
		})
	}
	return list
}

// namingKeys are the top-level keys of a file whose entries have names.
var namingKeys = []string{"states", "events", "speed_profiles", "transition_profiles"}

// subject returns the name of what a key belongs to.
func (s *source) subject(path string) string {
	section, rest, _ := strings.Cut(path, ".")
	name, _, _ := strings.Cut(rest, ".")
	if name == "" || names.Index(section, namingKeys) < 0 {
		return s.id
	}
	return s.qualify(name)
}

// qualify returns the full name of something in this file.
func (s *source) qualify(name string) string {
	if s.id == "" || strings.Contains(name, "/") {
		return name
	}
	return s.id + "/" + name
}

// place is a key in a file.
type place struct {
	source *source
	path   string
}

func (s *source) at(v yamlfile.Value) place { return place{source: s, path: v.Path()} }

func (p place) below(key string) place {
	return place{source: p.source, path: problem.Join(p.path, key)}
}

// fail adds an error to the file's, unless it is nil. It serves only while loading.
func (p place) fail(err error) { p.source.Add(p.path, err) }

func (p place) failf(format string, args ...any) { p.fail(fmt.Errorf(format, args...)) }

// diagnose returns an error as diagnostics, and changes nothing.
func (p place) diagnose(severity Severity, err error) []Diagnostic {
	return p.source.diagnose(severity, p.source.Locate(p.path, err))
}

// where returns the file and line, for a message about another key.
func (p place) where() string {
	d := p.diagnose(Error, errors.ErrUnsupported)[0] // Any error would do: only its line is wanted.
	return fmt.Sprintf("%s:%d", d.File, d.Line)
}
