// Package escape makes names safe inside the quoted strings and labels of diagrams.
package escape

import "strings"

var (
	dot     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`, "\r", "", "\x00", "")
	mermaid = strings.NewReplacer(`"`, "#quot;", "#", "#35;", ";", "#59;", ":", "#58;", "<", "#60;", ">", "#62;",
		"{", "#123;", "}", "#125;", "%", "#37;", "\n", " ", "\r", "")
)

// DOT escapes text for Graphviz.
func DOT(text string) string { return dot.Replace(text) }

// Mermaid escapes text for Mermaid.
func Mermaid(text string) string { return mermaid.Replace(text) }
