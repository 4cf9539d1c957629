package roles

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/poise/poise/anim"
)

// part is the body part that a name mentions. Some words mean different joints
// on different rigs; the hierarchy settles those.
type part uint8

const (
	unknown part = iota
	helper       // A control, target, twist or leaf, which never takes a role.
	hips
	spine
	neck
	head
	collar
	shoulder // The collar bone, or the upper arm if the elbow comes next.
	upperArm
	lowerArm
	hand
	hip // With a side: the upper leg, if nothing else is.
	upperLeg
	leg // Either half of the leg.
	lowerLeg
	ankle
	foot // The toes, if it follows an ankle.
	toes
)

var centreParts = map[string]part{
	"hips": hips, "hip": hips, "pelvis": hips,
	"spine": spine, "neck": neck, "necklower": neck, "neckupper": neck, "head": head,
}

var sideParts = map[string]part{
	"clavicle": collar, "collar": collar, "collarbone": collar, "scapula": collar,
	"shoulder": shoulder, "shldr": shoulder,
	"upperarm": upperArm, "armupper": upperArm, "uparm": upperArm, "arm": upperArm, "humerus": upperArm,
	"lowerarm": lowerArm, "armlower": lowerArm, "lowarm": lowerArm, "forearm": lowerArm, "elbow": lowerArm,
	"hand": hand, "wrist": hand,
	"hip": hip, "upperleg": upperLeg, "legupper": upperLeg, "upleg": upperLeg, "thigh": upperLeg, "femur": upperLeg,
	"leg": leg, "lowerleg": lowerLeg, "leglower": lowerLeg, "lowleg": lowerLeg,
	"calf": lowerLeg, "shin": lowerLeg, "knee": lowerLeg, "tibia": lowerLeg,
	"ankle": ankle, "foot": foot, "toe": toes, "toes": toes, "ball": toes,
}

var (
	helperWords = []string{
		"ik", "fk", "ctrl", "ctl", "control", "controller", "pole", "target", "mch", "vis", "tweak", "helper", "socket",
		"twist", "roll", "end", "nub", "leaf", "tip", "sec", "adj", "assimp",
	}
	// fillerWords are what tools put around the name of a body part.
	fillerWords = []string{"mixamorig", "def", "bip", "j", "c", "b", "m", "cc", "base", "bend", "bone", "bn", "joint", "jnt", "bind"}
)

// label is what a joint's name says.
type label struct {
	part part
	side anim.Side // Left for a part that has no side.
	// doubt counts the words that were not understood. Where several joints could
	// take a role, "head" wins over "Knight_Head", and "DEF-hand.L" over "ORG-hand.L".
	doubt int
}

func (l label) is(p part, side anim.Side) bool { return l.part == p && l.side == side }

// read finds the body part at the end of a name, once its namespace, side,
// numbers and filler are set aside.
func read(name string) label {
	const longestPart = 2 // In words, as in "upper_arm".

	var l label
	var kept []string
	parts := centreParts
	for _, word := range Words(Bare(name)) {
		if side, rest, found := cutSide(word); found {
			l.side = side
			parts = sideParts
			word = rest
		}
		if slices.Contains(helperWords, word) {
			return label{part: helper}
		}
		if word != "" && !slices.Contains(fillerWords, word) {
			kept = append(kept, word)
		}
	}
	for l.doubt = max(len(kept)-longestPart, 0); l.doubt < len(kept); l.doubt++ {
		l.part = parts[strings.Join(kept[l.doubt:], "")]
		if l.part != unknown {
			return l
		}
	}
	return label{}
}

func cutSide(word string) (side anim.Side, rest string, found bool) {
	for _, side := range []anim.Side{anim.Left, anim.Right} {
		if word == side.String()[:1] {
			return side, "", true
		}
		if rest, found := strings.CutPrefix(word, side.String()); found {
			return side, rest, true
		}
	}
	return 0, word, false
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
		if unicode.IsLetter(before) != unicode.IsLetter(here) || unicode.IsUpper(here) && (unicode.IsLower(before) || lowerNext) {
			all = append(all, string(letters[start:i]))
			start = i
		}
	}
	return append(all, string(letters[start:]))
}
