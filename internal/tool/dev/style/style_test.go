// Package style has a test that holds the source to the habits which no linter checks.
package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/tool/dev/tree"
)

// hidesAStatement reports whether the header of an if does anything but work out
// what its condition tests.
func hidesAStatement(s *ast.IfStmt) bool {
	if s.Init == nil {
		return false
	}
	assignment, isAssignment := s.Init.(*ast.AssignStmt)
	if !isAssignment {
		return true
	}

	tested := 0
	for _, target := range assignment.Lhs {
		for n := range ast.Preorder(s.Cond) {
			if e, ok := n.(ast.Expr); ok && types.ExprString(e) == types.ExprString(target) {
				tested++
				break
			}
		}
	}
	// Of one call's results, such as a value and whether there is one, any will do.
	return tested < len(assignment.Rhs)
}

func TestWhatCountsAsHidden(t *testing.T) {
	for header, want := range map[string]bool{
		"err := f(); err != nil":     false,
		"v, ok := m[k]; ok":          false,
		"a, b := f(), g(); a < b":    false,
		"a, b := f(), g(); a < 0":    true,
		"m.initial = none; given":    true,
		"note(err); err != nil":      true,
		"count++; count > mostCount": true,
	} {
		e, err := parser.ParseExpr("func() { if " + header + " {} }")
		require.NoError(t, err)
		assert.Equal(t, want, hidesAStatement(e.(*ast.FuncLit).Body.List[0].(*ast.IfStmt)), header)
	}
}

func TestTheSource(t *testing.T) {
	root, err := tree.Root()
	require.NoError(t, err)
	paths, err := tree.Files(root, ".go")
	require.NoError(t, err)
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	require.NotEmpty(t, paths)

	positions := token.NewFileSet()
	for _, path := range paths {
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for n := range ast.Preorder(file) {
			if s, ok := n.(*ast.IfStmt); ok && hidesAStatement(s) {
				t.Errorf("%v: this header hides a statement; give that a line of its own", positions.Position(s.Pos()))
			}
			if f, ok := n.(*ast.FuncDecl); ok && f.Name.Name == "init" && f.Recv == nil {
				t.Errorf("%v: nothing is registered by init; see package backstage", positions.Position(f.Pos()))
			}
		}
	}
}
