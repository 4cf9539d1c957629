// Package escape makes names safe inside the quoted strings and labels of diagrams.
package escape

import (
	"fmt"
	"strings"
	"unicode"
)

var (
	dot     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`, "\r", "", "\x00", "")
	oneLine = strings.NewReplacer("\n", " ", "\r", "")
)

// DOT escapes text for Graphviz.
func DOT(text string) string { return dot.Replace(text) }

// Mermaid escapes text for Mermaid, which reads a label as Markdown, and takes any
// line that has "direction LR" or the like for a statement.
func Mermaid(text string) string {
	var out strings.Builder
	runes := []rune(oneLine.Replace(text))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case r == '"':
			out.WriteString("#quot;")
		case strings.ContainsRune("#;:<>{}%&\\*`~$", r),
			r == '_' && (!inWord(i-1) || !inWord(i+1)),
			r == '(' && i > 0 && runes[i-1] == ']',
			unicode.IsSpace(r) && strings.EqualFold(string(runes[max(i-len("direction"), 0):i]), "direction"):
			fmt.Fprintf(&out, "#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
