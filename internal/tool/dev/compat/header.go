package main

import (
	"debug/dwarf"
	"fmt"
	"os"
	"slices"

	"github.com/poise/poise/internal/tool/dev/cheader"
)

func cFacts() (facts, error) { return headerFacts(cheader.Path) }

// headerFacts describes a C header as gcc lays it out.
func headerFacts(path string) (facts, error) {
	header, err := cheader.Read(path)
	if err != nil {
		return nil, err
	}

	f := facts{}
	version := ""
	for _, m := range header.Macros {
		if m.Name == "POISE_ABI_VERSION" {
			version = m.Text
		} else {
			f.add("%s is defined as %s", m.Name, m.Text)
		}
	}
	for _, c := range header.Constants {
		f.add("%s = %v", c.Name, c.Value)
	}
	for _, call := range header.Calls {
		f.add("%s %s", call.Name, call.Type)
	}
	for _, t := range header.Types {
		f.addTypedef(t.Name, t.Type)
	}
	return f, f.addVersion(version)
}

// addVersion adds the fact that makes POISE_ABI_VERSION rise with each addition,
// and keeps those of earlier versions.
func (f facts) addVersion(version string) error {
	const format = "POISE_ABI_VERSION %v has %v facts; raise it to add any"
	var now int
	if _, err := fmt.Sscan(version, &now); err != nil {
		return fmt.Errorf("POISE_ABI_VERSION: %w", err)
	}
	f.add(format, now, len(f))

	recorded, _ := os.ReadFile("compat/c.txt") // The check reports one that is missing.
	for fact := range parseFacts(string(recorded)) {
		var earlier, count int
		if _, err := fmt.Sscanf(fact, format, &earlier, &count); err == nil && earlier < now {
			f[fact] = true
		}
	}
	return nil
}

// growsByArgument are the structs without a size, whose calls take one instead.
var growsByArgument = []string{"poise_event"}

func (f facts) addTypedef(name string, t dwarf.Type) {
	s, isStruct := t.(*dwarf.StructType)
	if !isStruct || s.Incomplete {
		f.add("%s type %s", name, t)
		return
	}

	for _, field := range s.Field {
		f.add("%s at %3d: %s %s", name, field.ByteOffset, field.Name, field.Type)
	}
	if s.Field[0].Name != "size" && !slices.Contains(growsByArgument, name) {
		f.add("%s is exactly %d bytes", name, s.ByteSize)
	}
}
