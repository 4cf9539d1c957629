package face_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/face"
)

func TestChannelsAreBoundInEveryScheme(t *testing.T) {
	vowels := avatar(map[string]string{"aa": `{"binds": [0, 1]}`, "ee": `{"binds": [1, 0.8]}`, "ou": `{"binds": [2, 1]}`})
	for name, c := range map[string]struct {
		model   []byte
		channel string
		want    weights
	}{
		"Oculus, across meshes":   {head(nil, "viseme_aa viseme_PP", "VISEME_AA"), "aa", weights{"viseme_aa": 1, "VISEME_AA'": 1}},
		"VRChat, with a prefix":   {head(nil, "blendShape1.vrc_v_ou vrc.v_aa"), "U", weights{"blendShape1.vrc_v_ou": 1}},
		"VRChat, with a dot":      {head(nil, "vrc.v_aa"), "aa", weights{"vrc.v_aa": 1}},
		"ARKit":                   {head(nil, "jawOpen mouthFunnel mouthPucker mouthLeft"), "U", weights{"jawOpen": 0.12, "mouthFunnel": 0.3, "mouthPucker": 0.85}},
		"ARKit's lips are shut":   {head(nil, "jawOpen mouthFunnel mouthPress_L mouthPress_R"), "PP", weights{"mouthPress_L": 0.5, "mouthPress_R": 0.5}},
		"ARKit's sides":           {head(nil, "Face.EyeBlink_L Face.EyeBlink_R eyeWideLeft"), "blink", weights{"Face.EyeBlink_L": 1, "Face.EyeBlink_R": 1}},
		"ARKit looks left":        {head(nil, "eyeLookOutLeft eyeLookInLeft eyeLookInRight"), "lookLeft", weights{"eyeLookOutLeft": 1, "eyeLookInRight": 1}},
		"ARKit's smile":           {head(nil, "mouthSmileLeft mouthSmileRight jawOpen"), "happy", weights{"mouthSmileLeft": 0.8, "mouthSmileRight": 0.8}},
		"a VRM vowel":             {head(vowels, "x y z"), "E", weights{"y": 0.8}},
		"the nearest vowel":       {head(vowels, "x y z"), "RR", weights{"z": 0.6}},
		"five vowels shut for P":  {head(vowels, "x y z"), "PP", weights{}},
		"VRoid's names":           {head(nil, "Fcl_MTH_A Fcl_MTH_O Fcl_BRW_A"), "aa", weights{"Fcl_MTH_A": 1}},
		"vowels with a prefix":    {head(nil, "shape1.A shape2.I shape3.U shape4.E shape5.O"), "U", weights{"shape3.U": 1}},
		"VRM's names for vowels":  {head(nil, "mouth_aa mouth_ih mouth_ou mouth_ee mouth_oh"), "I", weights{"mouth_ih": 1}},
		"letters, but no vowels":  {head(nil, "Brow_A Brow_B Brow_E Brow_O"), "aa", weights{}},
		"Oculus, with no prefix":  {head(nil, "PP FF aa oh ou"), "U", weights{"ou": 1}},
		"Oculus, numbered":        {head(nil, "VI_01_PP VI_02_FF VI_05_KK VI_10_aa"), "kk", weights{"VI_05_KK": 1}},
		"a prefix on one mesh":    {head(nil, "viseme_aa old.viseme_aa", "Teeth.viseme_aa"), "aa", weights{"viseme_aa": 1, "Teeth.viseme_aa'": 1}},
		"Blender's copies":        {head(nil, "viseme_aa", "viseme_aa.001"), "aa", weights{"viseme_aa": 1, "viseme_aa.001'": 1}},
		"a side's letter":         {head(nil, "eyeBlinkL eyeBlinkR"), "blinkLeft", weights{"eyeBlinkL": 1}},
		"the side first":          {head(nil, "L_eyeBlink R_eyeBlink"), "blinkRight", weights{"R_eyeBlink": 1}},
		"VRoid's whole face":      {head(nil, "Fcl_ALL_Angry Fcl_BRW_Angry Fcl_MTH_Angry"), "angry", weights{"Fcl_ALL_Angry": 1}},
		"VRoid's joy":             {head(nil, "Fcl_ALL_Joy Fcl_EYE_Joy"), "happy", weights{"Fcl_ALL_Joy": 1}},
		"a mouth that only opens": {head(nil, "mouthOpen"), "O", weights{"mouthOpen": 0.7}},
		"a mouth apart":           {head(nil, "happy happyMouth unhappy"), "happy", weights{"happy": 1, "happyMouth": 1}},
		"any morph":               {head(nil, "Ears_Up other"), "earsUp", weights{"Ears_Up": 1}},
		"one that the rig lacks":  {head(nil, "other"), "afraid", weights{}},
	} {
		t.Run(name, func(t *testing.T) {
			assertWeights(t, c.want, expressing(t, wearing(t, c.model, ""), weights{c.channel: 1}))
		})
	}
}

func TestBindingsAddAndCorrect(t *testing.T) {
	model := head(nil, "own.AH own.OO own.shutL own.shutR viseme_aa viseme_FF", "teeth.AH")
	c := wearing(t, model, "bindings: {aa: {own.AH: 0.9, teeth.AH: 0.5}, U: own.OO, FF: [], blinkLeft: shutL, blinkRight: shutR, coo: [own.OO, shutL]}")
	for channel, want := range map[string]weights{
		"aa":    {"own.AH": 0.9, "teeth.AH'": 0.5},
		"CH":    {"own.OO": 0.5},
		"FF":    {},
		"blink": {"own.shutL": 1, "own.shutR": 1},
		"coo":   {"own.OO": 1, "own.shutL": 1},
	} {
		assertWeights(t, want, expressing(t, c, weights{channel: 1}), channel)
	}
}

func TestBindingsTakeOtherSchemesNamesForChannels(t *testing.T) {
	c := wearing(t, head(nil, "w x y z"), "bindings: {A: w, viseme_PP: x, ou: y, eyeBlinkLeft: z}")
	for channel, morph := range map[string]string{"aa": "w", "PP": "x", "U": "y", "blink": "z"} {
		assertWeights(t, weights{morph: 1}, expressing(t, c, weights{channel: 1}), channel)
	}
}

func TestNeutralIsAnExpressionOnEveryRig(t *testing.T) {
	c := wearing(t, head(nil, "sad"), "")
	assertWeights(t, weights{"sad": 1}, expressing(t, c, weights{"sad": 1}))
	assertWeights(t, weights{}, expressing(t, c, weights{"neutral": 1}))
}

func TestBadBindingsNameTheirPlace(t *testing.T) {
	for binding, want := range map[string]string{
		"aa: mouthOpne":        `c.yaml:6: presence.face.bindings.aa.mouthOpne: unknown morph target "mouthOpne"; the closest is "mouthOpen"`,
		"aa: {mouthOpen: -1}":  "c.yaml:6: presence.face.bindings.aa.mouthOpen: -1 is out of range",
		"aa: {mouthOpen: lot}": "c.yaml:6: presence.face.bindings.aa.mouthOpen: ",
	} {
		_, err := define(head(nil, "mouthOpen"), "presence:\n  face:\n    bindings:\n      "+binding)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheReportSaysWhatIsLacking(t *testing.T) {
	lines := map[string]string{}
	for _, f := range wearing(t, head(nil, "viseme_aa sad"), "").Definition().Features() {
		lines[f.Name] = f.Status.String() + ": " + f.Detail
	}
	assert.Contains(t, lines["mouth"], "working: it speaks by Oculus visemes")
	assert.Contains(t, lines["lids"], "lacking: needs")
	assert.Contains(t, lines["expressions"], "working: sad; not happy, angry")
}

func TestAJawJointOpensOnAFaceWithNoMorphs(t *testing.T) {
	spec := poise.MannequinSpec()
	own := spec.Model.Skeleton
	var nodes []anim.Node
	for j := range anim.Joint(own.Len()) {
		nodes = append(nodes, anim.Node{Name: own.Name(j), Parent: int(own.Parent(j)), Rest: own.Rest(j)})
	}
	// The jaw's own axes are not the model's.
	hinge := anim.Identity()
	hinge.Rotation = mgl32.QuatRotate(1, mgl32.Vec3{0, 0, 1})
	chin := anim.Identity()
	chin.Translation = mgl32.Vec3{0, 0, 0.1}
	nodes = append(nodes,
		anim.Node{Name: "jaw", Parent: int(spec.Model.Humanoid.Joint(anim.Head)), Rest: hinge},
		anim.Node{Name: "chin", Parent: len(nodes), Rest: chin})

	s := testtools.Must(anim.NewSkeleton(nodes))
	still := testtools.Must(anim.Bake(s, anim.Animation{Name: "Still", Duration: time.Second}))
	def, err := poise.Define(poise.Spec{
		Model:    &clips.Model{Skeleton: s, Humanoid: clips.FindRoles(s), Clips: []*anim.Clip{still}},
		Set:      &layers.Set{Idle: []layers.Variant{{Clip: "Still"}}, Actions: map[string]layers.Action{"freeze": {Clip: "Still", Loop: layers.LoopHold}}},
		Features: []*feature.Feature{face.New(face.DefaultConfig())},
	})
	require.NoError(t, err)

	c := def.New(1)
	testtools.Must(c.Play("freeze", layers.PlayOptions{}))
	expressing(t, c, weights{"aa": 1})
	line := c.Pose().Position(testtools.Must(s.Find("chin"))).Sub(c.Pose().Position(testtools.Must(s.Find("jaw"))))
	assert.InDelta(t, -14, math.Asin(float64(line.Normalize().Y()))*180/math.Pi, 0.1)
}

func TestRealFacesAreBound(t *testing.T) {
	for file, want := range map[string]weights{
		"Godette_vrm_v4.vrm":         {"ah": 1, "blink_left": 1, "blink_right": 1},
		"cool_loops.vrm":             {"blendShape1.vrc_v_aa": 1, "blendShape16.vrc_blink": 1},
		"makehuman_arkit_oculus.glb": {"viseme_aa": 1, "eyeBlinkLeft": 1, "eyeBlinkRight": 1},
	} {
		m := testtools.Must(clips.Load(testassets.Path(t, "assets/faces/"+file), clips.Options{}))
		still := testtools.Must(anim.Bake(m.Skeleton, anim.Animation{Name: "Still"}))
		c := testtools.Must(poise.Define(poise.Spec{
			Model: m, Clips: []*anim.Clip{still}, Set: &layers.Set{Idle: []layers.Variant{{Clip: "Still"}}},
			Features: []*feature.Feature{face.New(face.DefaultConfig())},
		})).New(1)

		got := weights{}
		for name, weight := range expressing(t, c, weights{"aa": 1, "blink": 1}) {
			got[strings.TrimRight(name, "'")] = weight
		}
		assertWeights(t, want, got, file)
	}
}

func TestAPartOutsideItsGroupIsToldWhereItGoes(t *testing.T) {
	_, err := define(head(nil, "mouthOpen"), "presence:\nface: {fade: 1}")
	assert.EqualError(t, err, "c.yaml:4: face: this key goes under presence")
}
