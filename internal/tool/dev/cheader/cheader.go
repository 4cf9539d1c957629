// Package cheader reads what poise.h declares, as gcc lays it out. It compiles a file
// that has a pointer to each call, and reads the debugging data of that.
package cheader

import (
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Path is where the header is, from the top of the repository.
const Path = "cmd/libpoise/poise.h"

// Header is all that a header names with "poise_" or "POISE_", in its order.
type Header struct {
	Macros    []Macro
	Constants []Constant
	Types     []Declaration
	Calls     []Declaration // The Type of each is a *dwarf.FuncType.
}

// Macro is a #define, with the text that it stands for.
type Macro struct{ Name, Text string }

// Constant is a member of an enum.
type Constant struct {
	Name  string
	Value int64
}

// Declaration is a typedef or a call.
type Declaration struct {
	Name       string
	Type       dwarf.Type
	Parameters []string // Their names, for a call or a pointer to a function.
}

var (
	macro    = regexp.MustCompile(`(?m)^#define (POISE_\S+) (.+)$`)
	call     = regexp.MustCompile(`\b(poise_\w+)\s*\([^*]`)
	function = regexp.MustCompile(`\b(poise_\w+)\)?\s*\(([^*)][^)]*)\)`)
	lastWord = regexp.MustCompile(`(\w+)\s*(?:,|$)`)
)

// Read reads the header at a path. It needs gcc, and a system whose objects are ELF.
func Read(path string) (*Header, error) {
	text, err := gcc("-E", "-P", "-dD", "-x", "c", path)
	if err != nil {
		return nil, err
	}

	h := &Header{}
	for _, m := range macro.FindAllStringSubmatch(text, -1) {
		h.Macros = append(h.Macros, Macro{Name: m[1], Text: m[2]})
	}

	program := ""
	for _, m := range call.FindAllStringSubmatch(text, -1) {
		program += fmt.Sprintf("__typeof__(%[1]s) *call_%[1]s;\n", m[1])
	}
	data, err := compile(path, program)
	if err != nil {
		return nil, err
	}
	return h, h.addAll(data, parameterNames(text))
}

// parameterNames finds, for each function, what debugging data leaves out.
func parameterNames(text string) map[string][]string {
	names := map[string][]string{}
	for _, f := range function.FindAllStringSubmatch(text, -1) {
		for _, word := range lastWord.FindAllStringSubmatch(f[2], -1) {
			if word[1] != "void" {
				names[f[1]] = append(names[f[1]], word[1])
			}
		}
	}
	return names
}

// compile returns the debugging data of a program that includes a header.
func compile(header, program string) (*dwarf.Data, error) {
	folder, err := os.MkdirTemp("", "cheader")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)

	input := filepath.Join(folder, "calls.c")
	object := filepath.Join(folder, "calls.o")
	if err := os.WriteFile(input, []byte(program), 0o600); err != nil {
		return nil, err
	}
	_, err = gcc("-c", "-g", "-fno-eliminate-unused-debug-types", "-include", header, input, "-o", object)
	if err != nil {
		return nil, err
	}

	file, err := elf.Open(object)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.DWARF()
}

func (h *Header) addAll(data *dwarf.Data, parameters map[string][]string) error {
	reader := data.Reader()
	for {
		entry, err := reader.Next()
		if entry == nil {
			return err
		}

		name, _ := entry.Val(dwarf.AttrName).(string)
		name, isCall := strings.CutPrefix(name, "call_")
		if entry.Tag == dwarf.TagEnumerator && strings.HasPrefix(name, "POISE_") {
			h.Constants = append(h.Constants, Constant{Name: name, Value: entry.Val(dwarf.AttrConstValue).(int64)})
		}
		if !strings.HasPrefix(name, "poise_") || !isCall && entry.Tag != dwarf.TagTypedef {
			continue
		}

		d := Declaration{Name: name, Parameters: parameters[name]}
		if d.Type, err = data.Type(entry.Val(dwarf.AttrType).(dwarf.Offset)); err != nil {
			return err
		}
		if isCall {
			d.Type = d.Type.(*dwarf.PtrType).Type
			h.Calls = append(h.Calls, d)
		} else {
			h.Types = append(h.Types, d)
		}
	}
}

func gcc(args ...string) (string, error) {
	text, err := exec.Command("gcc", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("gcc %s: %w\n%s", strings.Join(args, " "), err, exit.Stderr)
	}
	return string(text), err
}
