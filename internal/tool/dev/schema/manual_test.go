package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// elsewhere are the shapes of a character file that other pages describe.
var elsewhere = map[string]bool{"controller": true, "conversation": true}

// TestTheReferenceIsComplete requires docs/characters.md to name every key of a
// character file, and to have just the schema's rows for the config.
func TestTheReferenceIsComplete(t *testing.T) {
	var schema node
	require.NoError(t, json.Unmarshal(read(t, root, "schemas", "character.schema.json"), &schema))
	page, seen, rows := string(read(t, root, "docs", "characters.md")), map[string]bool{}, []string{}

	// The keys for takes, presence, games and compression have pages of their own.
	pages := page
	for _, name := range []string{"takes", "presence", "gaze", "lips", "springs", "states", "moving", "feet", "hands", "physics", "props", "compression"} {
		text, _ := os.ReadFile(filepath.Join(root, "docs", name+".md"))
		pages += string(text)
	}

	var visit func(shape string, n *node)
	visit = func(shape string, n *node) {
		if name, ok := strings.CutPrefix(n.Ref, "#/definitions/"); ok && !seen[name] && !elsewhere[name] {
			seen[name] = true
			visit(name, schema.Definitions[name])
		}
		for key, value := range n.Properties {
			if !strings.HasPrefix(shape, "config") {
				assert.True(t, strings.Contains(pages, "`"+key+"`"), "the manual lacks the key %s of %s", key, shape)
			} else if value.Default != nil {
				path := strings.TrimPrefix(shape+"."+key, "config.")
				rows = append(rows, fmt.Sprintf("| `%s` | %v | %s | %s |", path, value.Default, values(value), value.Description))
			}
			visit(shape, value)
		}
		for _, form := range n.AnyOf {
			visit(shape, form)
		}
		if n.Items != nil {
			visit(shape, n.Items)
		}
		if others, ok := n.Others.(map[string]any); ok {
			var value node
			text, _ := json.Marshal(others)
			require.NoError(t, json.Unmarshal(text, &value))
			visit(shape, &value)
		}
	}
	visit("character", &schema)
	require.True(t, seen["action"] && seen["marker"] && seen["config.talk"])

	_, table, _ := strings.Cut(page, "| Key | Default | Values | Meaning |\n|---|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	assert.ElementsMatch(t, rows, strings.Split(table, "\n"), "list A is the schema's, and B the page's")
}

func values(n *node) string {
	if n.Maximum != nil && *n.Maximum < 1e6 {
		return fmt.Sprintf("%g–%g", *n.Minimum, *n.Maximum)
	} else if n.Minimum != nil && *n.Minimum > 0 {
		return fmt.Sprintf("from %g", *n.Minimum)
	}
	var words []string
	for _, word := range n.Enum {
		words = append(words, fmt.Sprintf("`%v`", word))
	}
	return strings.Join(words, ", ")
}
