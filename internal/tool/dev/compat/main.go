// Command compat holds the repository to the records in the folder compat, of
// what releases have promised. .ci/compat builds what it needs and runs it.
//
//	compat [-record] [-poise BINARY] [-csharp FILE] [NAME...]
//
// A record is a sorted list of facts, one a line. It fails on a fact that no longer
// holds, and on a new one until -record has added it. That flag removes nothing.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/poise/poise/internal/tool/dev/tree"
)

func main() {
	log.SetFlags(0)
	add := flag.Bool("record", false, "add new facts to the records")
	binary := flag.String("poise", "poise", "the built command line")
	csharp := flag.String("csharp", "", "a file of the C# binding's facts, as .ci/dotnet lists them")
	flag.Parse()
	if err := run(*add, *binary, *csharp, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(add bool, binary, csharp string, only []string) error {
	root, err := tree.Root()
	if err != nil {
		return err
	}
	if err := os.Chdir(root); err != nil {
		return err
	}

	surfaces := map[string]func() (facts, error){
		"go":           goFacts,
		"c":            cFacts,
		"typescript":   typeScriptFacts,
		"command-line": func() (facts, error) { return commandFacts(binary) },
		"yaml":         yamlFacts,
		"json":         jsonFacts,
		"fixtures":     fixtureFacts,
	}
	if csharp != "" {
		surfaces["csharp"] = func() (facts, error) {
			text, err := os.ReadFile(csharp)
			return parseFacts(string(text)), err
		}
	}
	if len(only) == 0 {
		only = slices.Sorted(maps.Keys(surfaces))
	}

	var faults []error
	for _, name := range only {
		if surfaces[name] == nil {
			return fmt.Errorf("there is no record %q", name)
		}

		path := "compat/" + name + ".txt"
		now, err := surfaces[name]()
		if len(now) > 0 { // A fault in one fact should not hide the others.
			err = errors.Join(err, now.check(path, add && err == nil))
		} else if err == nil {
			err = errors.New("nothing was found to record")
		}

		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", path, err))
		} else {
			fmt.Printf("%s: %d facts hold\n", path, len(now))
		}
	}
	return errors.Join(faults...)
}
