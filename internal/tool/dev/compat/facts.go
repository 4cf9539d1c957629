package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// facts is a set of lines, each true of the product and relied on by its users.
// They are worded so that a compatible change only adds lines, or loosens one
// that ends in "from LEAST to MOST" or "requires NAME...".
type facts map[string]bool

func (f facts) add(format string, args ...any) { f[fmt.Sprintf(format, args...)] = true }

// requires adds the names that a user must give, to which none may be added.
func (f facts) requires(subject string, names []string) {
	sorted := slices.Sorted(slices.Values(names))
	fact := subject + " requires " + strings.Join(sorted, " ")
	f[strings.TrimSpace(fact)] = true
}

func parseFacts(text string) facts {
	f := facts{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			f[line] = true
		}
	}
	return f
}

// implies reports whether a fact is among these, or a looser one is.
func (f facts) implies(fact string) bool {
	if f[fact] {
		return true
	}
	for other := range f {
		if widens(other, fact) || requiresLess(other, fact) {
			return true
		}
	}
	return false
}

// widens reports whether two facts are ranges of one subject, and the new holds the old.
func widens(now, before string) bool {
	span := func(fact string) (subject string, least, most float64, ok bool) {
		subject, ends, _ := strings.Cut(fact, " from ")
		first, second, _ := strings.Cut(ends, " to ")
		least, leastErr := strconv.ParseFloat(first, 64)
		most, mostErr := strconv.ParseFloat(second, 64)
		return subject, least, most, leastErr == nil && mostErr == nil
	}

	subject, least, most, ok := span(now)
	oldSubject, oldLeast, oldMost, oldOK := span(before)
	return ok && oldOK && subject == oldSubject && least <= oldLeast && most >= oldMost
}

// requiresLess reports whether two facts are what one subject requires, and the new adds nothing.
func requiresLess(now, before string) bool {
	subject, names, ok := strings.Cut(now, " requires")
	oldSubject, oldNames, oldOK := strings.Cut(before, " requires")
	if !ok || !oldOK || subject != oldSubject {
		return false
	}
	isNew := func(name string) bool { return !slices.Contains(strings.Fields(oldNames), name) }
	return !slices.ContainsFunc(strings.Fields(names), isNew)
}

// check compares the facts with a record. If add is set and nothing has been
// broken, it brings the record up to date.
func (f facts) check(path string, add bool) error {
	text, err := os.ReadFile(path)
	starting := add && errors.Is(err, fs.ErrNotExist)
	if err != nil && !starting {
		return err
	}

	recorded := parseFacts(string(text))
	all := slices.Sorted(maps.Keys(f))
	broken := slices.DeleteFunc(slices.Sorted(maps.Keys(recorded)), f.implies)
	added := slices.DeleteFunc(slices.Clone(all), func(fact string) bool { return recorded[fact] })
	switch {
	case len(broken) > 0:
		return fmt.Errorf("this change is incompatible; see docs/compatibility.md\n%s%s",
			list("no longer: ", broken), list("new:       ", added))
	case len(added) == 0:
		return nil
	case !add:
		return fmt.Errorf("these additions are compatible; run .ci/compat record to promise them\n%s", list("", added))
	}
	return os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644)
}

func list(label string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("  " + label + line + "\n")
	}
	return text.String()
}

// output runs a program and returns what it prints.
func output(program string, args ...string) (string, error) {
	text, err := exec.Command(program, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, exit.Stderr)
	}
	return string(text), err
}
