// Package escape makes names safe inside the quoted strings and labels of diagrams.
package escape

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/poise/poise/internal/printable"
)

var (
	dot     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`, "\r", "", "\x00", "")
	oneLine = strings.NewReplacer("\n", " ", "\r", "")
)

// DOT escapes text for Graphviz.
func DOT(text string) string {
	var out strings.Builder
	for _, r := range dot.Replace(text) {
		if printable.Acts(r) {
			// Graphviz shows the escape as it is written, once its backslash is doubled.
			out.WriteString(`\` + printable.Text(string(r)))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Mermaid escapes text for Mermaid, which reads a label as Markdown, and takes any
// line that has "direction LR" or the like for a statement.
func Mermaid(text string) string {
	var out strings.Builder
	runes := []rune(oneLine.Replace(text))
	for i, r := range runes {
		switch {
		case r == '"':
			out.WriteString("#quot;")
		case printable.Acts(r) || isMarkup(runes, i):
			fmt.Fprintf(&out, "#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isMarkup reports whether Mermaid would take a rune, where it stands, for more than text.
func isMarkup(runes []rune, i int) bool {
	r := runes[i]
	switch {
	case r == '_': // It is emphasis, except inside a word.
		return !inWord(runes, i-1) || !inWord(runes, i+1)
	case r == '(': // After a bracket, it makes a link.
		return i > 0 && runes[i-1] == ']'
	case unicode.IsSpace(r):
		const keyword = "direction"
		before := runes[max(i-len(keyword), 0):i]
		return strings.EqualFold(string(before), keyword)
	}
	return strings.ContainsRune("#;:<>{}%&\\*`~$", r)
}

// inWord reports whether there is a letter or a digit at an index.
func inWord(runes []rune, i int) bool {
	if i < 0 || i >= len(runes) {
		return false
	}
	return unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i])
}
