package tests

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// goSelector matches such text as "Model.Humanoid" and "Limits.%s".
var goSelector = regexp.MustCompile(`\b[A-Za-z]+\.[A-Z][a-z]+|\b[A-Z][a-z]+\.%[sv]`)

// onlyForGo names the folders whose messages no user of files, C or JavaScript can meet.
var onlyForGo = []string{"bench", "compat", "examples", "poisetest", "dev", "testkit", "tables", "_asm", "node_modules", ".git"}

// mistakesInGo are the messages that only a mistake in Go code can bring about.
var mistakesInGo = []string{"a feature comes from feature.New, and needs a Name"}

func TestMessagesNameNoGoFields(t *testing.T) {
	var all []string
	require.NoError(t, filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(onlyForGo, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			all = append(all, phrasesIn(t, name)...)
		}
		return nil
	}))

	namingGo := slices.DeleteFunc(all, func(phrase string) bool { return !goSelector.MatchString(phrase) })
	assert.ElementsMatch(t, mistakesInGo, namingGo)
}

// phrasesIn returns a source file's strings that have several words on one line.
func phrasesIn(t *testing.T, name string) (phrases []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	require.NoError(t, err)

	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			continue
		}
		text, err := strconv.Unquote(literal.Value)
		require.NoError(t, err)
		if strings.Contains(text, " ") && !strings.Contains(strings.TrimSpace(text), "\n") {
			phrases = append(phrases, text)
		}
	}
	return phrases
}
