package roles

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Bare returns a name without what exporters put before it: a namespace such as
// "mixamorig:" or "Armature|", or "mixamorig1_" where the colon was not allowed.
func Bare(name string) string {
	name = name[strings.LastIndexAny(name, ":|")+1:]
	if rest, found := strings.CutPrefix(name, "mixamorig"); found {
		return strings.TrimLeft(rest, "0123456789_")
	}
	return name
}

var otherSide = map[string]string{
	"l": "r", "L": "R", "left": "right", "Left": "Right", "LEFT": "RIGHT",
	"r": "l", "R": "L", "right": "left", "Right": "Left", "RIGHT": "LEFT",
}

// Opposite returns a name with its words for left and right exchanged.
func Opposite(name string) string {
	all := Pieces(name)
	for i, piece := range all {
		if other, sided := otherSide[piece]; sided {
			all[i] = other
		}
	}
	return strings.Join(all, "")
}

// Twists reports whether a joint is named as one that spreads a limb's twist.
func Twists(name string) bool {
	words := Words(Bare(name))
	return slices.Contains(words, "twist") || slices.Contains(words, "roll")
}

// Hand reports whether a joint is named as a hand, and nothing more. Motion capture
// calls it the finger base, where the joint that it calls the hand only twists the forearm.
func Hand(name string) bool {
	l := read(name)
	return l.bone == hand && l.doubt == 0 || strings.HasSuffix(Bare(name), "FingerBase")
}

// Words splits a name at everything but letters and at changes of case, so that
// "LHandIK_01" gives "l", "hand" and "ik".
func Words(name string) (all []string) {
	for _, piece := range Pieces(name) {
		if first, _ := utf8.DecodeRuneInString(piece); unicode.IsLetter(first) {
			all = append(all, strings.ToLower(piece))
		}
	}
	return all
}

// Pieces cuts a name into its words and what lies between them.
func Pieces(name string) (all []string) {
	letters := []rune(name)
	start := 0
	for i := 1; i < len(letters); i++ {
		before := letters[i-1]
		here := letters[i]
		lowerNext := i+1 < len(letters) && unicode.IsLower(letters[i+1])
		edgeOfLetters := unicode.IsLetter(before) != unicode.IsLetter(here)
		capital := unicode.IsUpper(here) && (unicode.IsLower(before) || lowerNext)
		if edgeOfLetters || capital {
			all = append(all, string(letters[start:i]))
			start = i
		}
	}
	return append(all, string(letters[start:]))
}
