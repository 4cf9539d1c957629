package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/tool/dev/tree"
)

const printedTypes = `package p
type Mode int
func (Mode) MarshalText() ([]byte, error) { return nil, nil }
type counts struct{ Runs int 'json:"runs"' }
type Out struct {
	counts
	Mode   Mode                  'json:"mode"'
	At     *[3]float32           'json:"at,omitempty"'
	Ports  map[string][]struct{ On bool 'json:"on"' } 'json:"ports,omitzero"'
	Hidden string                'json:"-"'
	depth  int
}`

// describeOut describes the type Out of some source, in which apostrophes stand for backquotes.
func describeOut(t *testing.T, text string) jsonDescriber {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", strings.ReplaceAll(text, "'", "`"), 0)
	require.NoError(t, err)
	pkg, err := new(types.Config).Check("p", positions, []*ast.File{file}, nil)
	require.NoError(t, err)

	d := jsonDescriber{facts: facts{}}
	d.value("out ", pkg.Scope().Lookup("Out").Type())
	return d
}

func TestJSONIsDescribedAsItIsEncoded(t *testing.T) {
	assert.ElementsMatch(t, []string{
		"out is an object",
		"out .runs is an integer", "out .runs is always there",
		"out .mode is a string", "out .mode is always there",
		"out .at is a list of 3", "out .at[] is a number",
		"out .ports is an object", "out .ports.* is a list", "out .ports.*[] is an object",
		"out .ports.*[].on is a boolean", "out .ports.*[].on is always there",
	}, slices.Collect(maps.Keys(describeOut(t, printedTypes).facts)))

	own := strings.Replace(printedTypes, "MarshalText", "MarshalJSON", 1)
	assert.ErrorContains(t, describeOut(t, own).err, "p.Mode writes its own JSON")
}

func TestAFieldOfJSONCannotBeDroppedOrRetyped(t *testing.T) {
	record := filepath.Join(t.TempDir(), "json.txt")
	require.NoError(t, describeOut(t, printedTypes).facts.check(record, true))
	after := func(old, changed string) error {
		return describeOut(t, strings.Replace(printedTypes, old, changed, 1)).facts.check(record, true)
	}

	assert.ErrorContains(t, after("\tcounts\n", ""), "no longer: out .runs is an integer")
	assert.ErrorContains(t, after(`"runs"`, `"count"`), "no longer: out .runs is an integer")
	assert.ErrorContains(t, after("Runs int", "Runs float64"), "no longer: out .runs is an integer")
	assert.ErrorContains(t, after("Runs int", "Runs *int"), "no longer: out .runs is an integer")
	assert.ErrorContains(t, after(`"runs"`, `"runs,string"`), "no longer: out .runs is an integer")
	assert.ErrorContains(t, after(`"runs"`, `"runs,omitempty"`), "no longer: out .runs is always there")
	assert.ErrorContains(t, after("[3]", "[4]"), "no longer: out .at is a list of 3")
	assert.ErrorContains(t, after("MarshalText", "Text"), "no longer: out .mode is a string")
	assert.NoError(t, after("depth", "Depth"))
}

func TestTheRecordedJSONStillHolds(t *testing.T) {
	root, err := tree.Root()
	require.NoError(t, err)
	text, err := os.ReadFile(filepath.Join(root, "compat", "json.txt"))
	require.NoError(t, err)
	now, err := jsonFacts()
	require.NoError(t, err)

	recorded := parseFacts(string(text))
	assert.Contains(t, recorded, "trace .root.position is a list of 3")
	assert.Empty(t, slices.DeleteFunc(slices.Sorted(maps.Keys(recorded)), now.implies))
}
