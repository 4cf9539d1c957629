package roles

import (
	"regexp"
	"strings"

	"github.com/poise/poise/anim"
)

// What [Find] reads in names is fixed, since stored characters depend on it. Other tools'
// names are translated into those words, and count only when roles are inferred.

// dialectWords gives the usual words for those of other tools. An empty one is filler.
var dialectWords = map[string]string{
	// Auto-Rig Pro.
	"stretch": "", "x": "",
	// Maya's riggers, and game engines.
	"lf": "l", "lft": "l", "rt": "r", "rgt": "r", "jt": "", "bnd": "", "skin": "", "skn": "", "drv": "",
	"result": "", "npc": "", "skel": "", "armature": "", "bicep": "upperarm", "clav": "clavicle",
	// Acclaim's capture files, as in the CMU library, and H-Anim.
	"lclavicle": "l clavicle", "lhumerus": "l humerus", "lradius": "l forearm", "lwrist": "l wrist",
	"lhand": "l hand", "lfemur": "l femur", "ltibia": "l tibia", "lfoot": "l foot", "ltoes": "l toes",
	"rclavicle": "r clavicle", "rhumerus": "r humerus", "rradius": "r forearm", "rwrist": "r wrist",
	"rhand": "r hand", "rfemur": "r femur", "rtibia": "r tibia", "rfoot": "r foot", "rtoes": "r toes",
	"radius": "forearm", "radiocarpal": "wrist", "talocrural": "ankle", "skullbase": "head",
	// 3ds Max's CAT.
	"palm": "hand",
}

// mikuWords translates MikuMikuDance's names, which have no spaces. Longer ones come first.
var mikuWords = strings.NewReplacer(
	"左", " l ", "右", " r ", "捩", " twist ", "ＩＫ", " ik ", "先ＥＸ", " toes ", "先EX", " toes ",
	"親指", " thumb ", "人差指", " index ", "人指", " index ", "中指", " middle ", "薬指", " ring ", "小指", " little ",
	"上半身", " spine ", "手首", " wrist ", "足首", " ankle ", "つま先", " toes ", "首", " neck ", "頭", " head ",
	"肩", " clavicle ", "腕", " upperarm ", "ひじ", " elbow ", "ひざ", " knee ", "足", " thigh ", "目", " eye ", "先", " tip ",
)

// shortName matches the short form that follows a name in Bethesda's games, as in "NPC L Calf [LClf]".
var shortName = regexp.MustCompile(`\[[^\]]*\]$`)

// translate returns a name in words that [read] knows, as far as it can.
func translate(name string) string {
	words := Words(mikuWords.Replace(shortName.ReplaceAllString(Bare(name), "")))
	for i, word := range words {
		if usual, known := dialectWords[word]; known {
			words[i] = usual
		}
	}
	return strings.Join(words, " ")
}

// newDialectFinder returns a finder that reads translated names.
func newDialectFinder(s *anim.Skeleton, barred func(anim.Joint) bool) *finder {
	f := newFinder(s, barred)
	f.stylised = true
	f.translates = true
	for j := range anim.Joint(s.Len()) {
		if f.labels[j].bone == unknown {
			f.labels[j] = read(translate(s.Name(j)))
		}
	}
	return f
}

// findByDialect is [Find] with translated names.
func findByDialect(s *anim.Skeleton, barred func(anim.Joint) bool) anim.Humanoid {
	f := newDialectFinder(s, barred)
	f.findAll()

	// Auto-Rig Pro starts a limb with its twist joint, and puts the named one half way down.
	for _, r := range []anim.Role{anim.LeftUpperArm, anim.RightUpperArm, anim.LeftUpperLeg, anim.RightUpperLeg} {
		if top := f.found.Joint(r); top != anim.NoJoint && s.Parent(top) != anim.NoJoint && Twists(s.Name(s.Parent(top))) {
			f.found.Set(r, s.Parent(top))
		}
	}

	if !f.upright() {
		return anim.Humanoid{}
	}
	return f.found
}
