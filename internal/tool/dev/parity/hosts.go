package main

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// host is a language other than Go.
type host struct {
	title string
	file  string // In the folder hosts.
	// declared returns a test of whether the host has a name.
	declared func(root fs.FS) (func(name string) bool, error)
}

var hosts = []host{
	{title: "C", file: "c.txt", declared: declaredInC},
	{title: "C#", file: "csharp.txt", declared: declaredInCSharp},
	{title: "JavaScript", file: "javascript.txt", declared: declaredInJavaScript},
}

const (
	hostsFolder = "internal/tool/dev/parity/hosts/"
	keyPrefix   = "key:"
)

// declaredInC knows the header's calls, and its structs' fields as STRUCT.FIELD.
func declaredInC(root fs.FS) (func(string) bool, error) {
	header, err := fs.ReadFile(root, "cmd/libpoise/poise.h")
	code := regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(string(header), "")

	return func(name string) bool {
		pattern := `[ *]` + name + `\(`
		if owner, field, isField := strings.Cut(name, "."); isField {
			pattern = `struct ` + owner + ` \{[^}]*\b` + field + `\b`
		}
		found, _ := regexp.MatchString(pattern, code)
		return found
	}, err
}

// read returns the host's names for each of Go's, or else all that is wrong with its file.
func (h *host) read(root fs.FS, goNames []string) (map[string][]string, error) {
	text, err := fs.ReadFile(root, hostsFolder+h.file)
	if err != nil {
		return nil, err
	}
	has, err := h.declared(root)
	if err != nil {
		return nil, err
	}

	var faults []error
	fault := func(format string, args ...any) {
		faults = append(faults, fmt.Errorf("%s: %s", h.file, fmt.Sprintf(format, args...)))
	}

	keys := commandKeys()
	given := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		goName := words[0]
		if !slices.Contains(goNames, goName) || given[goName] != nil {
			fault("%s is not one of Go's names, or comes twice", goName)
		}

		for _, name := range words[1:] {
			key, isKey := strings.CutPrefix(name, keyPrefix)
			if isKey && !slices.Contains(keys, key) || !isKey && !has(name) {
				fault("%s has no %s", h.title, name)
			}
			given[goName] = append(given[goName], name)
		}
	}

	for _, name := range goNames {
		if given[name] == nil {
			fault("nothing stands for %s", name)
		}
	}
	return given, errors.Join(faults...)
}
