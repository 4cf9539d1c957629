package face

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/poise/poise/anim"
)

// morphNames finds morph targets by what their names mean, whatever their letter case,
// their prefixes, and their ways of saying left and right.
type morphNames struct {
	whole    map[string][]channelID
	endings  map[string][]channelID // What is left of names after each prefix.
	families map[string]family      // By prefix, without its digits.
	meshes   map[channelID][]anim.Joint
}

// family is the targets that share a prefix, by their last words.
type family map[string][]channelID

func newMorphNames() morphNames {
	return morphNames{
		whole:    map[string][]channelID{},
		endings:  map[string][]channelID{},
		families: map[string]family{},
		meshes:   map[channelID][]anim.Joint{},
	}
}

var (
	sides      = map[string]string{"l": "left", "r": "right", "left": "left", "right": "right"}
	copyNumber = regexp.MustCompile(`\.\d{3}$`)        // Blender's, as in "jawOpen.001".
	joinedSide = regexp.MustCompile(`(\p{Ll})([LR])$`) // As in "eyeBlinkL".
	digits     = regexp.MustCompile(`\d`)
)

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// wordsOf splits a name at its punctuation, and spells out a last "L" or "R".
func wordsOf(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), isSeparator)
	if last := len(words) - 1; last > 0 {
		words[last] = cmp.Or(sides[words[last]], words[last])
	}
	return words
}

// plainWordsOf is wordsOf with no number of a copy, and with any side as the last word.
func plainWordsOf(name string) []string {
	name = copyNumber.ReplaceAllString(name, "")
	words := wordsOf(joinedSide.ReplaceAllString(name, "${1}_$2"))
	if len(words) > 1 && sides[words[0]] != "" {
		return append(words[1:], sides[words[0]])
	}
	return words
}

// add notes that a mesh has a target.
func (n *morphNames) add(name string, id channelID, mesh anim.Joint) {
	n.meshes[id] = append(n.meshes[id], mesh)
	if len(n.meshes[id]) > 1 {
		return
	}
	key := strings.Join(wordsOf(name), "")
	n.whole[key] = append(n.whole[key], id)

	// A short ending, such as the "A" of "Brow_A", could be anything.
	const shortestEnding, mostPrefixes = 3, 8
	words := plainWordsOf(name)
	for first := range min(len(words), mostPrefixes) {
		if ending := strings.Join(words[first:], ""); len(ending) >= shortestEnding && ending != key {
			n.endings[ending] = append(n.endings[ending], id)
		}
	}

	if last := len(words) - 1; last >= 0 {
		prefix := digits.ReplaceAllString(strings.Join(words[:last], ""), "")
		if n.families[prefix] == nil {
			n.families[prefix] = family{}
		}
		n.families[prefix][words[last]] = append(n.families[prefix][words[last]], id)
	}
}

// find returns the targets of a name: on each mesh, those that match it most closely.
// A name with no side finds both, if the rig has them apart.
func (n *morphNames) find(name string) []channelID {
	key := strings.Join(wordsOf(name), "")
	plain := strings.Join(plainWordsOf(name), "")
	return n.firstOnEachMesh(
		n.whole[key],
		slices.Concat(n.whole[key+"left"], n.whole[key+"right"]),
		n.endings[plain],
		slices.Concat(n.endings[plain+"left"], n.endings[plain+"right"]),
	)
}

// firstOnEachMesh joins some choices, without the targets whose meshes an earlier choice moves.
func (n *morphNames) firstOnEachMesh(choices ...[]channelID) (found []channelID) {
	moved := map[anim.Joint]bool{}
	for _, choice := range choices {
		before := len(found)
		for _, id := range choice {
			if !slices.ContainsFunc(n.meshes[id], func(mesh anim.Joint) bool { return moved[mesh] }) {
				found = append(found, id)
			}
		}
		for _, id := range found[before:] {
			for _, mesh := range n.meshes[id] {
				moved[mesh] = true
			}
		}
	}
	return found
}

// findInSet finds a name that is too short to trust alone, such as "A", in the families that
// have all of a set, such as the vowels. Each name is given as its spellings, in lower case.
func (n *morphNames) findInSet(name []string, set [][]string) []channelID {
	var choices [][]channelID
	for _, prefix := range slices.Sorted(maps.Keys(n.families)) {
		f := n.families[prefix]
		if !slices.ContainsFunc(set, func(member []string) bool { return f.first(member) == nil }) {
			choices = append(choices, f.first(name))
		}
	}
	return n.firstOnEachMesh(choices...)
}

func (f family) first(spellings []string) []channelID {
	for _, spelling := range spellings {
		if found := f[spelling]; found != nil {
			return found
		}
	}
	return nil
}
