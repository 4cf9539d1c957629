package face

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// morphNames finds morph targets by what their names mean, whatever their letter case,
// their prefixes, and their ways of saying left and right.
type morphNames struct {
	whole   map[string][]channelID
	endings map[string][]channelID // What is left of names after each prefix.
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// wordsOf splits a name at its punctuation, and spells out a last "L" or "R".
func wordsOf(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), isSeparator)
	if last := len(words) - 1; last > 0 {
		words[last] = cmp.Or(map[string]string{"l": "left", "r": "right"}[words[last]], words[last])
	}
	return words
}

func (n *morphNames) add(name string, id channelID) {
	if n.whole == nil {
		n.whole = map[string][]channelID{}
		n.endings = map[string][]channelID{}
	}
	words := wordsOf(name)
	key := strings.Join(words, "")
	n.whole[key] = append(n.whole[key], id)

	// A short ending, such as the "A" of "Brow_A", could be anything.
	const shortestEnding, mostPrefixes = 3, 8
	for first := 1; first < min(len(words), mostPrefixes); first++ {
		if ending := strings.Join(words[first:], ""); len(ending) >= shortestEnding {
			n.endings[ending] = append(n.endings[ending], id)
		}
	}
}

// find returns the targets of a name. A name with no side finds both, if the rig has them apart.
func (n *morphNames) find(name string) []channelID {
	key := strings.Join(wordsOf(name), "")
	for _, among := range []map[string][]channelID{n.whole, n.endings} {
		if found := among[key]; found != nil {
			return found
		}
		if found := slices.Concat(among[key+"left"], among[key+"right"]); len(found) > 0 {
			return found
		}
	}
	return nil
}
