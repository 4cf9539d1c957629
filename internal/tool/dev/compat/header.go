package main

import (
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	cCall  = regexp.MustCompile(`\b(poise_\w+)\s*\([^*]`)
	cMacro = regexp.MustCompile(`(?m)^#define (POISE_\S+) (.+)$`)
)

func cFacts() (facts, error) { return headerFacts("cmd/libpoise/poise.h") }

// headerFacts describes a C header as gcc lays it out, from the debugging data
// of a file that declares a pointer to each call.
func headerFacts(header string) (facts, error) {
	text, err := output("gcc", "-E", "-P", "-dD", "-x", "c", header)
	if err != nil {
		return nil, err
	}

	f := facts{}
	version := ""
	for _, m := range cMacro.FindAllStringSubmatch(text, -1) {
		name := m[1]
		value := m[2]
		if name == "POISE_ABI_VERSION" {
			version = value
		} else {
			f.add("%s is defined as %s", name, value)
		}
	}

	program := ""
	for _, m := range cCall.FindAllStringSubmatch(text, -1) {
		program += fmt.Sprintf("__typeof__(%[1]s) *call_%[1]s;\n", m[1])
	}
	if err := f.addCompiled(header, program); err != nil {
		return nil, err
	}
	return f, f.addVersion(version)
}

// addCompiled compiles a program with a header, and adds what its debugging data declares.
func (f facts) addCompiled(header, program string) error {
	folder, err := os.MkdirTemp("", "compat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	input := filepath.Join(folder, "calls.c")
	object := filepath.Join(folder, "calls.o")
	if err := os.WriteFile(input, []byte(program), 0o600); err != nil {
		return err
	}
	_, err = output("gcc", "-c", "-g", "-fno-eliminate-unused-debug-types", "-include", header, input, "-o", object)
	if err != nil {
		return err
	}
	return f.addObject(object)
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

func (f facts) addObject(path string) error {
	file, err := elf.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := file.DWARF()
	if err != nil {
		return err
	}

	reader := data.Reader()
	for {
		entry, err := reader.Next()
		if entry == nil {
			return err
		}

		name, _ := entry.Val(dwarf.AttrName).(string)
		name, isCall := strings.CutPrefix(name, "call_")
		if entry.Tag == dwarf.TagEnumerator && strings.HasPrefix(name, "POISE_") {
			f.add("%s = %v", name, entry.Val(dwarf.AttrConstValue))
		} else if (isCall || entry.Tag == dwarf.TagTypedef) && strings.HasPrefix(name, "poise_") {
			t, err := data.Type(entry.Val(dwarf.AttrType).(dwarf.Offset))
			if err != nil {
				return err
			}
			f.addDeclaration(name, t, isCall)
		}
	}
}

// growsByArgument are the structs without a size, whose calls take one instead.
var growsByArgument = []string{"poise_event"}

func (f facts) addDeclaration(name string, t dwarf.Type, isCall bool) {
	s, isStruct := t.(*dwarf.StructType)
	switch {
	case isCall:
		f.add("%s %s", name, t.(*dwarf.PtrType).Type)
	case !isStruct || s.Incomplete:
		f.add("%s type %s", name, t)
	default:
		for _, field := range s.Field {
			f.add("%s at %3d: %s %s", name, field.ByteOffset, field.Name, field.Type)
		}
		if s.Field[0].Name != "size" && !slices.Contains(growsByArgument, name) {
			f.add("%s is exactly %d bytes", name, s.ByteSize)
		}
	}
}
