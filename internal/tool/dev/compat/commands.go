package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	subcommandLine = regexp.MustCompile(`(?m)^  (\S+)`)
	flagLine       = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  .*?(?: \(default ([^\n]*)\))?$`)
	requiredLine   = regexp.MustCompile(`(?m)^(--[\w-]+)`)
	flagInUsage    = regexp.MustCompile(` \[[^]]*\]| -\S+ \S+`)
)

// commandFacts describes a program's commands and flags by asking it for help.
func commandFacts(binary string, command ...string) (facts, error) {
	help, err := output(binary, append(slices.Clone(command), "--help")...)
	if err != nil {
		return nil, err
	}

	f := facts{}
	name := strings.Join(append([]string{"poise"}, command...), " ")
	f.addFlags(name, section(help, "Flags")+"\n"+section(help, "Global Flags"))

	subcommands := subcommandLine.FindAllStringSubmatch(section(help, "Available Commands"), -1)
	if subcommands == nil {
		required, err := requiredInputs(binary, command, section(help, "Usage"))
		f.requires(name, required)
		return f, err
	}

	for _, m := range subcommands {
		subcommand := m[1]
		if subcommand == "help" || subcommand == "completion" { // Cobra's own.
			continue
		}
		below, err := commandFacts(binary, append(slices.Clone(command), subcommand)...)
		if err != nil {
			return nil, err
		}
		maps.Copy(f, below)
	}
	return f, nil
}

// section returns the paragraph of a command's help that is under a title.
func section(help, title string) string {
	_, rest, _ := strings.Cut("\n"+help, "\n"+title+":\n")
	text, _, _ := strings.Cut(rest, "\n\n")
	return text
}

// addFlags describes the flags that a command's help lists.
func (f facts) addFlags(command, listing string) {
	for _, m := range flagLine.FindAllStringSubmatch(listing, -1) {
		short := m[1]
		flag := command + " " + m[2]
		placeholder := m[3]
		byDefault := m[4]

		if placeholder == "" {
			f.add("%s is a switch", flag)
		} else {
			f.add("%s takes a value", flag)
		}
		if short != "" {
			f.add("%s is also %s", flag, short)
		}
		if byDefault != "" && byDefault != "[]" {
			f.add("%s has the default %s", flag, byDefault)
		}
	}
}

// requiredInputs returns the flags and arguments that a command cannot do without.
func requiredInputs(binary string, command []string, usage string) ([]string, error) {
	// With nothing typed, Cobra completes the flags that are required.
	completions, err := output(binary, slices.Concat([]string{"__complete"}, command, []string{""})...)
	required := requiredLine.FindAllString(completions, -1)

	// Without its flags and what is optional, the usage is the program, the command and the arguments.
	words := strings.Fields(flagInUsage.ReplaceAllString(usage, ""))
	for i := range len(words) - 1 - len(command) {
		required = append(required, fmt.Sprint("argument", i+1))
	}
	return required, err
}
