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
	section := func(title string) string {
		_, rest, _ := strings.Cut("\n"+help, "\n"+title+":\n")
		text, _, _ := strings.Cut(rest, "\n\n")
		return text
	}
	f := facts{}
	name := strings.Join(append([]string{"poise"}, command...), " ")
	for _, m := range flagLine.FindAllStringSubmatch(section("Flags")+"\n"+section("Global Flags"), -1) {
		flag := name + " " + m[2]
		if m[3] == "" {
			f.add("%s is a switch", flag)
		} else {
			f.add("%s takes a value", flag)
		}
		if m[1] != "" {
			f.add("%s is also %s", flag, m[1])
		}
		if m[4] != "" && m[4] != "[]" {
			f.add("%s has the default %s", flag, m[4])
		}
	}
	subcommands := subcommandLine.FindAllStringSubmatch(section("Available Commands"), -1)
	for _, m := range subcommands {
		if m[1] == "help" || m[1] == "completion" { // Cobra's own.
			continue
		}
		below, err := commandFacts(binary, append(slices.Clone(command), m[1])...)
		if err != nil {
			return nil, err
		}
		maps.Copy(f, below)
	}
	if subcommands != nil {
		return f, nil
	}
	// With nothing typed, Cobra completes the flags that are required.
	completions, err := output(binary, slices.Concat([]string{"__complete"}, command, []string{""})...)
	required := requiredLine.FindAllString(completions, -1)
	for i := range len(strings.Fields(flagInUsage.ReplaceAllString(section("Usage"), ""))) - 1 - len(command) {
		required = append(required, fmt.Sprint("argument", i+1))
	}
	f.requires(name, required)
	return f, err
}
