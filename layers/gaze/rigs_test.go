package gaze_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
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
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/motion"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
	"github.com/poise/poise/layers/head"
)

type object = map[string]any

// bust is a small VRM avatar whose head is 1.5 m up.
type bust struct {
	old       bool   // Whether it is of VRM 0.x, and so faces -Z.
	eyeJoints bool   // They are 6 cm apart, 10 cm above the head's.
	targets   string // The names of its morph targets.
	keys      object // More of its extension.
}

func (b bust) model(t *testing.T) *clips.Model {
	left := 0.03
	if b.old {
		left = -left
	}
	nodes := []object{
		{"translation": []float64{0, 1, 0}, "children": []int{1, 6, 7}},
		{"translation": []float64{0, 0.2, 0}, "children": []int{2}},
		{"translation": []float64{0, 0.3, 0}, "children": []int{3, 4}},
		{"translation": []float64{left, 0.1, 0}, "rotation": []float64{0.5, 0.5, 0.5, 0.5}},
		{"translation": []float64{-left, 0.1, 0}},
		{"mesh": 0},
		{"translation": []float64{3 * left, -0.1, 0}},
		{"translation": []float64{-3 * left, -0.1, 0}},
	}
	bones := map[int]string{0: "hips", 1: "spine", 2: "head", 6: "leftUpperLeg", 7: "rightUpperLeg"}
	if b.eyeJoints {
		bones[3] = "leftEye"
		bones[4] = "rightEye"
	}

	byName := object{}
	var listed []object
	for node, bone := range bones {
		byName[bone] = object{"node": node}
		listed = append(listed, object{"bone": bone, "node": node})
	}
	extension := object{"humanoid": object{"humanBones": byName}}
	name := "VRMC_vrm"
	if b.old {
		extension = object{"humanoid": object{"humanBones": listed}}
		name = "VRM"
	}
	maps.Copy(extension, b.keys)

	targets := strings.Fields(b.targets + " spare")
	primitive := object{"attributes": object{}, "targets": slices.Repeat([]object{{}}, len(targets))}
	model, err := clips.Decode(testtools.Must(json.Marshal(object{
		"asset":      object{"version": "2.0"},
		"nodes":      nodes,
		"meshes":     []object{{"primitives": []object{primitive}, "extras": object{"targetNames": targets}}},
		"extensions": object{name: extension},
	})), clips.Options{})
	require.NoError(t, err)
	return model
}

// actor returns a character whose head the gaze cannot turn, so the eyes have it all to do.
func (b bust) actor(t *testing.T) *actor.Actor {
	config := gaze.DefaultConfig()
	config.Head.Yaw = 0
	config.Head.Pitch = 0
	config.Torso.Yaw = 0
	config.Step.Enabled = false

	model := b.model(t)
	def, err := poise.Define(poise.Spec{
		Model:    model,
		Clips:    []*anim.Clip{testtools.Must(anim.Bake(model.Skeleton, anim.Animation{Name: "Still", Duration: time.Second}))},
		Set:      &layers.Set{Idle: []layers.Variant{{Clip: "Still"}}},
		Features: []*feature.Feature{gaze.New(config), face.New(face.DefaultConfig())},
	})
	require.NoError(t, err)
	return actor.New(t, def, 1)
}

// lookFrom settles a character on a point that is a metre from another, at a bearing.
func lookFrom(a *actor.Actor, from mgl32.Vec3, yaw, pitch float64) {
	look(a, from.Add(actor.Towards(yaw, pitch)))
	a.Run(0.5)
}

func assertMorphs(t *testing.T, a *actor.Actor, targets string, want map[string]float64) {
	t.Helper()
	for name := range strings.FieldsSeq(targets) {
		assert.InDelta(t, want[name], a.Morph(name), 0.002, name)
	}
}

const arkit = `eyeLookInLeft eyeLookOutLeft eyeLookUpLeft eyeLookDownLeft eyeBlinkLeft
	eyeLookInRight eyeLookOutRight eyeLookUpRight eyeLookDownRight eyeBlinkRight`

func TestEyesByARKitShapes(t *testing.T) {
	a := bust{targets: arkit}.actor(t)

	look(a, actor.Towards(21, 11).Mul(1e4))
	a.Run(0.5)
	assertMorphs(t, a, arkit, map[string]float64{
		"eyeLookOutLeft": 0.6, "eyeLookInRight": 0.6, "eyeLookUpLeft": 0.5, "eyeLookUpRight": 0.5,
	})

	// ARKit's shapes lower the lids themselves.
	look(a, actor.Towards(-50, -7).Mul(1e4))
	a.Run(0.5)
	assertMorphs(t, a, arkit, map[string]float64{
		"eyeLookInLeft": 1, "eyeLookOutRight": 1, "eyeLookDownLeft": 0.25, "eyeLookDownRight": 0.25,
	})

	look(a, mgl32.Vec3{0, 1.57, 0.4})
	a.Run(0.5)
	assert.InDelta(t, 5.3/35, a.Morph("eyeLookInLeft"), 0.02, "they converge")
	assert.InDelta(t, a.Morph("eyeLookInLeft"), a.Morph("eyeLookInRight"), 1e-4)
}

func TestJointsAreUsedBeforeShapes(t *testing.T) {
	a := bust{targets: arkit, eyeJoints: true}.actor(t)
	target := mgl32.Vec3{0.3, 1.8, 1}
	look(a, target)
	a.Run(0.5)
	assert.Less(t, eyesMiss(a, target), 0.01)
	assertMorphs(t, a, arkit, nil)
}

// lookAtKeys returns a look-at whose offset is 8 cm up and 5 cm forwards, with the outputs of
// its inner, outer, down and up maps. Each has an input of 40°.
func lookAtKeys(old, byExpression bool, outputs [4]float64) object {
	directions := []string{"lookLeft", "lookRight", "lookDown", "lookUp"}
	ranges := []string{"HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"}

	if old {
		firstPerson := object{"lookAtTypeName": "Bone", "firstPersonBoneOffset": object{"x": 0, "y": 0.08, "z": 0.05}}
		if byExpression {
			firstPerson["lookAtTypeName"] = "BlendShape"
		}
		var groups []object
		for i, name := range directions {
			firstPerson["lookAt"+ranges[i]] = object{"xRange": 40, "yRange": outputs[i]}
			groups = append(groups, object{"presetName": strings.ToLower(name), "binds": []object{{"mesh": 0, "index": i, "weight": 100}}})
		}
		return object{"firstPerson": firstPerson, "blendShapeMaster": object{"blendShapeGroups": groups}}
	}

	lookAt := object{"type": "bone", "offsetFromHeadBone": []float64{0, 0.08, 0.05}}
	if byExpression {
		lookAt["type"] = "expression"
	}
	presets := object{}
	for i, name := range directions {
		lookAt["rangeMap"+ranges[i]] = object{"inputMaxValue": 40, "outputScale": outputs[i]}
		presets[name] = object{"morphTargetBinds": []object{{"node": 5, "index": i, "weight": 1}}}
	}
	return object{"lookAt": lookAt, "expressions": object{"preset": presets}}
}

func TestEyesByAVRMsLookAt(t *testing.T) {
	const targets = "l r d u"
	offset := mgl32.Vec3{0, 1.58, 0.05}

	for _, old := range []bool{false, true} {
		t.Run(fmt.Sprint("by bone, old=", old), func(t *testing.T) {
			a := bust{old: old, eyeJoints: true, targets: targets, keys: lookAtKeys(old, false, [4]float64{8, 12, 16, 4})}.actor(t)
			eyes := func() []float64 {
				left := a.Facing(anim.LeftEye)
				right := a.Facing(anim.RightEye)
				return []float64{left.Yaw(), right.Yaw(), left.Pitch(), right.Pitch()}
			}

			lookFrom(a, offset, 20, 10)
			assert.InDeltaSlice(t, []float64{6, 4, 1, 1}, eyes(), 0.01)
			lookFrom(a, offset, -60, -30)
			assert.InDeltaSlice(t, []float64{-8, -12, -12, -12}, eyes(), 0.01)
			assertMorphs(t, a, targets, nil)
		})

		t.Run(fmt.Sprint("by expression, old=", old), func(t *testing.T) {
			a := bust{old: old, eyeJoints: true, targets: targets, keys: lookAtKeys(old, true, [4]float64{0.1, 0.8, 2, 0.4})}.actor(t)
			lookFrom(a, offset, 20, 10)
			assertMorphs(t, a, targets, map[string]float64{"l": 0.4, "u": 0.1})
			lookFrom(a, offset, -60, -30)
			assertMorphs(t, a, targets, map[string]float64{"r": 0.8, "d": 1})
			assert.InDelta(t, 0, a.Facing(anim.LeftEye).Yaw(), 0.01)

			// A host's materials get the same weights.
			shown := maps.Collect(actor.Layer[*face.Layer](a).Expressions())
			assert.InDeltaMapValues(t, map[string]float32{"lookRight": 0.8, "lookDown": 1}, shown, 0.002)
		})
	}
}

func TestAFaultyLookAtIsLeftOutWithAWarning(t *testing.T) {
	b := bust{eyeJoints: true, keys: object{"lookAt": object{"rangeMapVerticalUp": object{"outputScale": "ten"}}}}
	warnings := b.model(t).Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, fmt.Sprint(warnings[0]), "lookAt.rangeMapVerticalUp.outputScale")

	a := b.actor(t)
	lookFrom(a, mgl32.Vec3{0, 1.6, 0}, 20, 10)
	assert.Less(t, eyesMiss(a, targetOf(a)), 0.01)
}

func TestOddRangeMapsGiveFiniteEyes(t *testing.T) {
	for _, byExpression := range []bool{false, true} {
		keys := lookAtKeys(false, byExpression, [4]float64{0, -5, 1e30, 0})
		keys["lookAt"].(object)["rangeMapHorizontalOuter"].(object)["inputMaxValue"] = 0
		a := bust{eyeJoints: true, targets: "l r d u", keys: keys}.actor(t)
		for _, angle := range []float64{-30, 0, 30} {
			lookFrom(a, mgl32.Vec3{0, 1.58, 0.05}, angle, angle)
			sum := a.Facing(anim.LeftEye).Yaw() + a.Morph("l") + a.Morph("r") + a.Morph("d") + a.Morph("u")
			assert.Less(t, math.Abs(sum), 40.0)
		}
	}
}

func TestLidsFollowThePitchOfTheEyes(t *testing.T) {
	const targets = "eyeBlinkLeft eyeBlinkRight eyeWideLeft eyeWideRight"
	a := bust{eyeJoints: true, targets: targets}.actor(t)

	// A lid is taken to turn 45° to shut, and 30° to open wide.
	lookFrom(a, mgl32.Vec3{0, 1.6, 0}, 0, -20)
	assertMorphs(t, a, targets, map[string]float64{"eyeBlinkLeft": 0.6 * 20 / 45, "eyeBlinkRight": 0.6 * 20 / 45})
	lookFrom(a, mgl32.Vec3{0, 1.6, 0}, 0, 15)
	assertMorphs(t, a, targets, map[string]float64{"eyeWideLeft": 0.6 * 15 / 30, "eyeWideRight": 0.6 * 15 / 30})

	lookFrom(a, mgl32.Vec3{0, 1.6, 0}, 0, -20)
	actor.Give(a, face.Express{Expression: map[string]float32{"blink": 1}})
	a.Run(0.5)
	assertMorphs(t, a, targets, map[string]float64{"eyeBlinkLeft": 1, "eyeBlinkRight": 1})
}

func TestWithNoEyesTheHeadLooks(t *testing.T) {
	spec := poise.MannequinSpec()
	spec.Features = poise.Presence()
	spec.Set.Idle = []layers.Variant{{Clip: "Idle"}}
	a := actor.New(t, testtools.Must(poise.Define(spec)), 1)

	for _, target := range []mgl32.Vec3{around(8, 0), around(-45, 20), around(70, -10)} {
		look(a, target)
		a.Run(1.2)
		assert.Less(t, a.Miss(anim.Head, target), 3.0)
	}
}

func reportOf(def *poise.Definition, name string) layers.Feature {
	report := def.Features()
	return report[slices.IndexFunc(report, func(f layers.Feature) bool { return f.Name == name })]
}

func TestTheReportSaysWhatMoves(t *testing.T) {
	for want, b := range map[string]bust{
		"by their joints":  {eyeJoints: true},
		"by morph targets": {targets: arkit},
		"the head alone":   {},
	} {
		assert.Contains(t, reportOf(b.actor(t).Definition(), "gaze").Detail, want)
	}
}

func TestARigWithNoRolesRunsAndSaysWhatItLacks(t *testing.T) {
	skeleton := testtools.Must(anim.NewSkeleton([]anim.Node{{Name: "stone", Parent: -1, Rest: anim.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}}}))
	def, err := poise.Define(poise.Spec{
		Model:    &clips.Model{Skeleton: skeleton},
		Clips:    []*anim.Clip{testtools.Must(anim.Bake(skeleton, anim.Animation{Name: "Still", Duration: time.Second}))},
		Set:      &layers.Set{Idle: []layers.Variant{{Clip: "Still"}}},
		Features: poise.Presence(),
	})
	require.NoError(t, err)
	for _, name := range []string{"gaze", "head", "breath"} {
		assert.Equal(t, layers.StatusLacking, reportOf(def, name).Status, name)
		assert.Equal(t, layers.StatusWorking, reportOf(poise.Guide(), name).Status, name)
	}

	a := actor.New(t, def, 1)
	look(a, around(150, 0))
	actor.Give(a, head.Make{Head: head.Nod})
	a.Run(2, func() { require.Empty(t, a.Plan().Goals) })
	assert.Zero(t, a.Root().Yaw)
}

func TestAHostMayScaleTheCharacter(t *testing.T) {
	a := actor.New(t, still(), 1)
	require.NoError(t, a.Report(layers.Host{Position: mgl32.Vec3{5, 1, 0}, Yaw: 0.4, Scale: 3}))
	a.Converse(mgl32.Vec3{5, 1, 4}, layers.Speaking)
	a.Run(2)
	assert.Less(t, eyesMiss(a, mgl32.Vec3{5, 1 + 3*eyeLevel().Y(), 4}), 0.1)
}

// tour plays a conversation, standing and then walking, and returns the motion report's gaze for each.
func tour(t *testing.T, def *poise.Definition) (standing, walking motion.Figure) {
	a := actor.New(t, def, 3)
	height := a.Place(anim.Head).Y()

	observer := motion.New(a.Character, nil)
	for _, target := range []mgl32.Vec3{{2, height, 2}, {-2, height, 1}, {0, height + 1, 2}, {0.2, height - 0.4, 0.8}} {
		look(a, target)
		a.Run(2, observer.Observe)
	}
	actor.Give(a, gaze.Stop{StopLooking: true})
	for _, state := range []layers.Dialogue{layers.Listening, layers.Thinking, layers.Speaking} {
		a.Converse(mgl32.Vec3{0.6, height, 2}, state)
		a.Run(3, observer.Observe)
	}
	standing = observer.Report().Gaze

	observer = motion.New(a.Character, nil)
	a.Converse(mgl32.Vec3{4, height, 12}, layers.Speaking)
	a.Go(layers.GaitWalk, mgl32.Vec3{0, 0, 50})
	a.Run(3, observer.Observe)
	a.ClearPartner()
	a.Go(layers.GaitJog, mgl32.Vec3{0, 0, 50})
	a.Run(3, observer.Observe)
	return standing, observer.Report().Gaze
}

func assertTour(t *testing.T, def *poise.Definition, limit float64) {
	standing, walking := tour(t, def)
	t.Logf("%.3f° standing and %.3f° walking", standing.Value, walking.Value)
	for _, figure := range []motion.Figure{standing, walking} {
		assert.True(t, figure.Measured())
		assert.Less(t, figure.Value, limit, "at tick %d", figure.Tick)
	}
}

func TestTheGuideMeetsItsTargets(t *testing.T) { assertTour(t, poise.Guide(), 1) }

func TestTheGuideMeetsItsIdleLooksForMinutes(t *testing.T) {
	a := actor.New(t, alive(), 1)
	a.Stepper.Rate = 10
	observer := motion.New(a.Character, nil)
	a.Run(300, observer.Observe)
	assert.Less(t, observer.Report().Gaze.Value, 1.0, "at tick %d", observer.Report().Gaze.Tick)
}

func TestTheMotionReportSeesEyesThatMiss(t *testing.T) {
	// A nod this large takes the eyes past their limit.
	config := head.DefaultConfig()
	config.Nod.Angle = 32
	a := lookingAhead(t, actor.Still(gaze.New(gaze.DefaultConfig()), head.New(config)))
	observer := motion.New(a.Character, nil)
	a.Run(1.5, observer.Observe)
	actor.Give(a, head.Make{Head: head.Nod})
	a.Run(1, observer.Observe)
	assert.InDelta(t, 32-22, observer.Report().Gaze.Value, 0.5)
}

func TestRealRigsMeetTheirTargets(t *testing.T) {
	// With no eyes, clips may take the head 8° off in each direction.
	const withEyes, headAlone = 1, 8 * math.Sqrt2
	for name, limit := range map[string]float64{
		"faces/Godette_vrm_v4.vrm":                         withEyes,
		"faces/makehuman_arkit_oculus.glb":                 withEyes,
		"faces/valid_AIAN_F_1_Casual.glb":                  withEyes,
		"faces/cool_loops.vrm":                             headAlone,
		"vrm/VRMC_vrm_expressions_isBinary_Overridden.vrm": headAlone,
		"mesh2motion/human-male.glb":                       headAlone,
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			text := fmt.Sprintf(`{model: %q, clips: [builtin:mannequin], presence: {}, set: {
				idle: [Idle, IdleShift], locomotion: {walk: Walk, jog: Jog}, talk: Talk, listen: Listen, think: Think}}`,
				testassets.Path(t, "assets/"+name))
			path := filepath.Join(t.TempDir(), "c.yaml")
			require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
			def, err := poise.Load(path)
			require.NoError(t, err)

			assert.Equal(t, limit == withEyes, strings.Contains(reportOf(def, "gaze").Detail, "and the eyes"))
			assertTour(t, def, limit)
		})
	}
}
