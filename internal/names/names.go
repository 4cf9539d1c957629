// Package names compares the names that people type and suggests close ones.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// AppendFolded appends name in lower case, without spaces, dashes and underscores.
func AppendFolded(dst []byte, name string) []byte {
	for _, r := range name {
		if r != '-' && r != '_' && !unicode.IsSpace(r) {
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	return dst
}

// Fold returns name as [AppendFolded] writes it.
func Fold(name string) string { return string(AppendFolded(nil, name)) }

// Index returns the position of the first valid name that folds like name, or -1.
func Index(name string, valid []string) int {
	want := Fold(name)
	for i, v := range valid {
		if Fold(v) == want {
			return i
		}
	}
	return -1
}

// Closest returns the valid name most like name, or "" if there are none.
func Closest(name string, valid []string) string {
	const (
		longest   = 128 // Keeps the comparison quick on absurd input.
		unrelated = 4   // How many times more an edit counts unless the valid name contains this one.
	)
	want := Fold(name)
	want = want[:min(len(want), longest)]

	best := ""
	bestScore := 0
	for i, v := range valid {
		folded := Fold(v)
		score := unrelated * levenshtein.ComputeDistance(want, folded[:min(len(folded), longest)])
		if len(want) > 2 && strings.Contains(folded, want) {
			score /= unrelated // "walk" is nearer to "Walk_Loop" than to "Roll".
		}
		if i == 0 || score < bestScore {
			best = v
			bestScore = score
		}
	}
	return best
}

// Unknown returns the error for a name that is not among the valid ones of its
// kind, such as "clip".
func Unknown(kind, name string, valid []string) error {
	switch {
	case len(valid) == 0:
		return fmt.Errorf("unknown %s %q; there are none", kind, name)
	case name == "":
		return fmt.Errorf("no %s is named; give one, such as %q", kind, valid[0])
	}
	return fmt.Errorf("unknown %s %q; the closest is %q", kind, name, Closest(name, valid))
}

// Parse sets *dst to the position of text among the names of an enumeration.
func Parse[T ~uint8](dst *T, kind string, text []byte, valid []string) error {
	i := Index(string(text), valid)
	if i < 0 {
		return Unknown(kind, string(text), valid)
	}
	*dst = T(i)
	return nil
}

// Of returns the name of an enumerated value, or its number if it has none.
func Of[T ~uint8](v T, valid []string) string {
	if int(v) < len(valid) {
		return valid[v]
	}
	return fmt.Sprint(uint8(v))
}

// Count returns a number with its noun, such as "1 joint" or "2 joints".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
