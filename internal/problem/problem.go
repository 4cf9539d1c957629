// Package problem collects everything that is wrong with a definition, each
// with the path of the key at fault, so that a file's reader can add its line.
package problem

import (
	"errors"
	"fmt"
	"strings"
)

// Problem is one fault.
type Problem struct {
	File string // Empty if the definition was written in Go.
	Line int
	Path string // Such as "set.idle[0].clip".
	Err  error
}

// Error returns "file:line: path: cause", without what is not known.
func (p Problem) Error() string {
	var pieces []string
	switch {
	case p.Line > 0:
		pieces = append(pieces, fmt.Sprintf("%s:%d", p.File, p.Line))
	case p.File != "":
		pieces = append(pieces, p.File)
	}
	if p.Path != "" {
		pieces = append(pieces, p.Path)
	}
	return strings.Join(append(pieces, p.Err.Error()), ": ")
}

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

// List is an error that prints a line for each problem.
type List []Problem

// Add adds err at a path, unless it is nil. The problems of a List are
// added one by one, with the path before their own unless they have a file.
func (l *List) Add(path string, err error) {
	var inner List
	switch {
	case err == nil:
	case errors.As(err, &inner):
		for _, p := range inner {
			if p.File == "" {
				p.Path = Join(path, p.Path)
			}
			*l = append(*l, p)
		}
	default:
		*l = append(*l, Problem{Path: path, Err: err})
	}
}

// Addf adds a message at a path.
func (l *List) Addf(path, format string, args ...any) {
	*l = append(*l, Problem{Path: path, Err: fmt.Errorf(format, args...)})
}

// Err returns the list, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string { return errors.Join(l.Unwrap()...).Error() }

// Unwrap returns the problems.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, p := range l {
		errs[i] = p
	}
	return errs
}

// Join returns the path of a key below another path.
func Join(path, key string) string {
	if path == "" || key == "" || key[0] == '[' {
		return path + key
	}
	return path + "." + key
}

// Index returns the path of an item of a list.
func Index(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }
