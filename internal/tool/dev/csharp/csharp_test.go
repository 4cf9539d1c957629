//go:build linux && cgo

package main

import (
	"debug/dwarf"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/dev/cheader"
	"github.com/poise/poise/internal/tool/dev/tree"
)

var (
	root   = testtools.Must(tree.Root())
	header = testtools.Must(cheader.Read(filepath.Join(root, cheader.Path)))
)

func TestWhatIsGeneratedIsCurrent(t *testing.T) {
	for path, generate := range generators {
		stored := testtools.Must(os.ReadFile(filepath.Join(root, bindingFolder, path)))
		assert.Equal(t, generate(header), string(stored), "go run ./internal/tool/dev/csharp")
	}
}

func TestTheBindingUsesAllOfTheHeader(t *testing.T) {
	used := map[string]bool{}
	for _, path := range testtools.Must(tree.Files(filepath.Join(root, bindingFolder, "Poise"), ".cs")) {
		if strings.HasSuffix(path, ".g.cs") {
			continue
		}
		for _, word := range regexp.MustCompile(`\w+`).FindAllString(string(testtools.Must(os.ReadFile(path))), -1) {
			used[word] = true
		}
	}

	var unused []string
	note := func(name, word string) {
		if !used[word] {
			unused = append(unused, name)
		}
	}
	for _, call := range header.Calls {
		if !used[call.Name+"_by_id"] && !used[call.Name+"_id"] { // The binding always has the id.
			note(call.Name, call.Name)
		}
	}
	for _, c := range header.Constants {
		note(c.Name, c.Name)
	}
	for _, d := range header.Types {
		s, isStruct := d.Type.(*dwarf.StructType)
		if !isStruct || publicStructs[d.Name] != "" {
			continue
		}
		for _, field := range s.Field {
			if field.Name != "reserved" && !used[field.Name+"_0"] {
				note(d.Name+"."+field.Name, field.Name)
			}
		}
	}
	assert.Empty(t, unused)
}
