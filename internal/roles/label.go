package roles

import (
	"slices"
	"strings"

	"github.com/poise/poise/anim"
)

// bone is the bone of a body that a name mentions. Some words mean different joints
// on different rigs; the hierarchy settles those.
type bone uint8

const (
	unknown bone = iota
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
	eye
	jaw
)

var centreBones = map[string]bone{
	"hips": hips, "hip": hips, "pelvis": hips,
	"spine": spine, "neck": neck, "necklower": neck, "neckupper": neck, "head": head,
	"jaw": jaw, "lowerjaw": jaw, "jawroot": jaw,
}

var sideBones = map[string]bone{
	"clavicle": collar, "collar": collar, "collarbone": collar, "scapula": collar,
	"shoulder": shoulder, "shldr": shoulder,
	"upperarm": upperArm, "armupper": upperArm, "uparm": upperArm, "arm": upperArm, "humerus": upperArm,
	"lowerarm": lowerArm, "armlower": lowerArm, "lowarm": lowerArm, "forearm": lowerArm, "elbow": lowerArm,
	"hand": hand, "wrist": hand,
	"hip": hip, "upperleg": upperLeg, "legupper": upperLeg, "upleg": upperLeg, "thigh": upperLeg, "femur": upperLeg,
	"leg": leg, "lowerleg": lowerLeg, "leglower": lowerLeg, "lowleg": lowerLeg,
	"calf": lowerLeg, "shin": lowerLeg, "knee": lowerLeg, "tibia": lowerLeg,
	"ankle": ankle, "foot": foot, "toe": toes, "toes": toes, "ball": toes,
	"eye": eye, "eyeball": eye, "faceeye": eye,
}

var (
	helperWords = []string{
		"ik", "fk", "ctrl", "ctl", "control", "controller", "pole", "target", "mch", "vis", "tweak", "helper", "socket",
		"twist", "roll", "end", "nub", "leaf", "tip", "sec", "adj", "assimp",
	}
	// fillerWords are what tools put around the name of a bone.
	fillerWords = []string{
		"mixamorig", "def", "bip", "j", "c", "b", "m", "cc", "base", "bend", "bone", "bn", "joint", "jnt", "bind",
	}
)

// label is what a joint's name says.
type label struct {
	bone bone
	side anim.Side // Left for a bone that has no side.
	// doubt counts the words that were not understood. Where several joints could
	// take a role, "head" wins over "Knight_Head", and "DEF-hand.L" over "ORG-hand.L".
	doubt int
}

// is reports whether the label names one of some bones, on a side.
func (l label) is(side anim.Side, bones ...bone) bool {
	return l.side == side && slices.Contains(bones, l.bone)
}

// read finds the bone at the end of a name, once its namespace, side,
// numbers and filler are set aside.
func read(name string) label {
	const longestBone = 2 // In words, as in "upper_arm".

	var l label
	var kept []string
	bones := centreBones
	for _, word := range Words(Bare(name)) {
		if side, rest, found := cutSide(word); found {
			l.side = side
			bones = sideBones
			word = rest
		}
		if slices.Contains(helperWords, word) {
			return label{bone: helper}
		}
		if word != "" && !slices.Contains(fillerWords, word) {
			kept = append(kept, word)
		}
	}

	// The longest ending that names a bone wins, and the words before it are the doubt.
	for first := max(len(kept)-longestBone, 0); first < len(kept); first++ {
		l.bone = bones[strings.Join(kept[first:], "")]
		if l.bone != unknown {
			l.doubt = first
			return l
		}
	}
	return label{}
}

// cutSide takes the side off a word such as "l", "left" or "leftarm".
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
