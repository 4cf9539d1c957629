package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/tool/dev/source"
)

type verdict int

const (
	same verdict = iota
	addition
	breakage
)

// change replaces a piece of text.
type change struct {
	old, new string
	want     verdict
}

// judge records the facts of a text, and checks each change against that record.
func judge(t *testing.T, text string, factsOf func(string) facts, changes []change) {
	for _, c := range changes {
		require.Contains(t, text, c.old)
		path := filepath.Join(t.TempDir(), "record.txt")
		require.Error(t, factsOf(text).check(path, false), "a record may not be missing")
		require.NoError(t, factsOf(text).check(path, true))
		after := factsOf(strings.Replace(text, c.old, c.new, 1))
		switch err := after.check(path, false); c.want {
		case same:
			assert.NoError(t, err, c)
		case addition:
			assert.ErrorContains(t, err, "additions are compatible", c)
			assert.NoError(t, after.check(path, true), c)
			assert.NoError(t, after.check(path, false), c)
		case breakage:
			assert.ErrorContains(t, err, "incompatible", c)
			assert.ErrorContains(t, after.check(path, true), "incompatible", c)
			stored, _ := os.ReadFile(path)
			assert.Equal(t, factsOf(text), parseFacts(string(stored)), c)
		}
	}
}

func describe(t *testing.T, text, closed string) *api {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", "package p\n"+text, 0)
	require.NoError(t, err)
	pkg, err := new(types.Config).Check(source.Module+"/p", positions, []*ast.File{file}, nil)
	require.NoError(t, err)
	a := newAPI(closed)
	a.describe(pkg)
	return a
}

func TestGo(t *testing.T) {
	const text = `
type Options struct { _ struct{}; Rate int; inner }
type inner struct { Deep int }
func (inner) Promoted() {}
type Span struct { From, To int }
type Layer interface { Tick(dt int) }
type Step interface { step() }
func (Span) step() {}
type Gait uint8
const ( Walk Gait = iota; Jog )
func (g Gait) Name() string { return "" }
func Load(path string) (*hidden, error) { return nil, nil }
type hidden struct { n int }
func (*hidden) Close() {}
type Key[T any] struct { _ struct{}; Value T }
`
	judge(t, text, func(text string) facts { return describe(t, text, "p.Span").facts }, []change{
		{"path string", "name string", same},
		{"n int", "n, m int", same},
		{"Rate int", "Rate, Seed int", addition},
		{"Jog )", "Jog; Run )", addition},
		{"func Load", "func New() {}\nfunc Load", addition},
		{"Rate int", "Rate int64", breakage},
		{"Rate int", "Rate int; Tags []string", breakage},
		{"Deep int", "deep int", breakage},
		{"Promoted", "promoted", breakage},
		{"From, To int", "From, To, By int", breakage},
		{"From, To int", "To, From int", breakage},
		{"Tick(dt int)", "Tick(dt int); Stop()", breakage},
		{"Tick(dt int)", "Tick(dt int); seal()", breakage},
		{"func (Span) step() {}", "", breakage},
		{"Jog )", "Run; Jog )", breakage},
		{"(g Gait)", "(g *Gait)", breakage},
		{"path string", "path string, more ...int", breakage},
		{"Close()", "Shut()", breakage},
		{"T any", "T comparable", breakage},
	})

	assert.NoError(t, describe(t, text, "# A comment.\np.Span").err())
	assert.ErrorContains(t, describe(t, text, "").err(), "p.Span needs a first field _")
	assert.ErrorContains(t, describe(t, text, "p.Span\np.Options").err(), "p.Options is in compat/closed.txt")
}

func TestYAML(t *testing.T) {
	const text = `{"required": ["clip"], "properties": {
		"clip": {"type": "string"}, "gait": {"enum": ["walk", "jog"]}, "speed": {"type": "number"},
		"weight": {"type": "number", "minimum": 0, "maximum": 1, "default": 0.5, "description": "Some."}}}`
	judge(t, text, func(text string) facts {
		f, s := facts{}, new(schema)
		require.NoError(t, json.Unmarshal([]byte(text), s))
		f.addSchema("action", s)
		return f
	}, []change{
		{"Some.", "Other.", same},
		{`"jog"`, `"jog", "run"`, addition},
		{`"maximum": 1`, `"maximum": 2`, addition},
		{`["clip"]`, `[]`, addition},
		{`{"type": "string"}`, `{"anyOf": [{"type": "string"}, {"type": "boolean"}]}`, addition},
		{`"gait"`, `"pace"`, breakage},
		{`, "jog"`, ``, breakage},
		{`"maximum": 1`, `"maximum": 0.9`, breakage},
		{`{"type": "number"}`, `{"type": "number", "minimum": 0}`, breakage},
		{`0.5`, `0.6`, breakage},
		{`["clip"]`, `["clip", "gait"]`, breakage},
	})
}
