package clips_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
)

// rigDocument makes nodes from text such as "hips(spine, {thigh.%(shin.%)})".
// What is in braces comes twice, with "%" as "L" then "R" and "#" as "Left" then
// "Right". A name that ends in "*" holds a mesh.
func rigDocument(rig string) *document {
	rig = regexp.MustCompile(`\{[^}]*\}`).ReplaceAllStringFunc(rig, func(limb string) string {
		limb = strings.Trim(limb, "{}")
		return onSide(limb, anim.Left) + "," + onSide(limb, anim.Right)
	})
	d := &document{}
	d.set("asset.version", `"2.0"`)
	d.set("meshes", "[{}]")
	var parents []int
	last := 0
	for _, token := range regexp.MustCompile(`[()]|[^(),\s][^(),]*`).FindAllString(rig, -1) {
		switch name, isMesh := strings.CutSuffix(token, "*"); token {
		case "(":
			parents = append(parents, last)
		case ")":
			parents = parents[:len(parents)-1]
		default:
			if last = d.set("nodes[+].name", strconv.Quote(name)); isMesh {
				d.set(fmt.Sprintf("nodes[%d].mesh", last), "0")
			}
			if len(parents) > 0 {
				d.set(fmt.Sprintf("nodes[%d].children[+]", parents[len(parents)-1]), strconv.Itoa(last))
			}
		}
	}
	return d
}

func onSide(text string, side anim.Side) string {
	name := [...]string{"Left", "Right"}[side]
	return strings.NewReplacer("%", name[:1], "#", name, "~", strings.ToLower(name[:1]), "^", strings.ToLower(name)).Replace(text)
}

// assertRoles takes the names of the joints from hips to head, then from
// shoulder to toes for either side, with "-" for none.
func assertRoles(t *testing.T, m *clips.Model, torso, limbs string) {
	t.Helper()
	var got []string
	for r := range anim.RightToes + 1 {
		if j := m.Humanoid.Joint(r); j == anim.NoJoint {
			got = append(got, "-")
		} else {
			got = append(got, m.Skeleton.Name(j))
		}
	}
	assert.Equal(t, torso+","+onSide(limbs, anim.Left)+","+onSide(limbs, anim.Right), strings.Join(got, ","))
}

type scheme struct{ name, rig, torso, limbs string }

func mixamo(prefix string) scheme {
	with := func(text string) string { return strings.ReplaceAll(text, "@", prefix) }
	return scheme{"Mixamo " + prefix,
		with(`Armature(@Hips(@Spine(@Spine1(@Spine2(@Neck(@Head(@HeadTop_End)), {@#Shoulder(@#Arm(@#ForeArm(@#Hand(@#HandIndex1))))}))),
			{@#UpLeg(@#Leg(@#Foot(@#ToeBase(@#Toe_End))))}))`),
		with("@Hips,@Spine,@Spine1,@Spine2,@Neck,@Head"), with("@#Shoulder,@#Arm,@#ForeArm,@#Hand,@#UpLeg,@#Leg,@#Foot,@#ToeBase")}
}

const (
	plainArms  = "{upperarm.~(lowerarm.~(hand.~))}"
	plainLegs  = "{upperleg.~(lowerleg.~(foot.~))}"
	plainLimbs = "-,upperarm.~,lowerarm.~,hand.~,upperleg.~,lowerleg.~,foot.~,-"
	noTorso    = "-,-,-,-,-,-"
	noLimbs    = "-,-,-,-,-,-,-,-"
)

var schemes = []scheme{
	mixamo(""), mixamo("mixamorig:"), mixamo("mixamorig1_"), mixamo("mixamorig"), mixamo("Armature|"), mixamo("Character1_"),
	{"Unreal", `root(ik_foot_root({ik_foot_~}), pelvis(spine_01(spine_02(spine_03(spine_04(spine_05(neck_01(neck_02(head)),
		{clavicle_~(upperarm_~(upperarm_twist_01_~, lowerarm_~(lowerarm_twist_01_~, wrist_inner_~, hand_~)))}))))),
		{thigh_~(thigh_twist_01_~, calf_~(foot_~(ball_~)))}))`,
		"pelvis,spine_01,spine_03,spine_05,neck_01,head", "clavicle_~,upperarm_~,lowerarm_~,hand_~,thigh_~,calf_~,foot_~,ball_~"},
	{"Rigify", `root(DEF-spine({DEF-pelvis.%}, DEF-spine.001(DEF-spine.002(DEF-spine.003(DEF-spine.004(DEF-spine.005(DEF-spine.006)),
		{DEF-shoulder.%(ORG-upper_arm.%(ORG-forearm.%(ORG-hand.%)), DEF-upper_arm.%(DEF-upper_arm.%.001(DEF-forearm.%(DEF-forearm.%.001(DEF-hand.%)))))}))),
		{MCH-thigh_ik.%(MCH-shin_ik.%(foot_ik.%)), DEF-thigh.%(DEF-thigh.%.001(DEF-shin.%(DEF-shin.%.001(DEF-foot.%(DEF-toe.%)))))}))`,
		"DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.006",
		"DEF-shoulder.%,DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%,DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%"},
	{"VRoid", `Root(J_Bip_C_Hips(J_Bip_C_Spine(J_Bip_C_Chest(J_Bip_C_UpperChest({J_Sec_%_Bust1}, J_Bip_C_Neck(J_Bip_C_Head),
		{J_Bip_%_Shoulder(J_Bip_%_UpperArm(J_Bip_%_LowerArm(J_Bip_%_Hand)))}))), {J_Bip_%_UpperLeg(J_Bip_%_LowerLeg(J_Bip_%_Foot(J_Bip_%_ToeBase)))}))`,
		"J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_UpperChest,J_Bip_C_Neck,J_Bip_C_Head",
		"J_Bip_%_Shoulder,J_Bip_%_UpperArm,J_Bip_%_LowerArm,J_Bip_%_Hand,J_Bip_%_UpperLeg,J_Bip_%_LowerLeg,J_Bip_%_Foot,J_Bip_%_ToeBase"},
	{"Biped", `Bip01(Bip01 Footsteps, Bip01 Pelvis(Bip01 Spine({Bip01 % Thigh(Bip01 % Calf(Bip01 % Foot(Bip01 % Toe0(Bip01 % Toe0Nub))))},
		Bip01 Spine1(Bip01 Spine2(Bip01 Neck(Bip01 Head(Bip01 HeadNub), {Bip01 % Clavicle(Bip01 % UpperArm(Bip01 % Forearm(Bip01 % Hand)))}))))))`,
		"Bip01 Pelvis,Bip01 Spine1,Bip01 Spine2,-,Bip01 Neck,Bip01 Head",
		"Bip01 % Clavicle,Bip01 % UpperArm,Bip01 % Forearm,Bip01 % Hand,Bip01 % Thigh,Bip01 % Calf,Bip01 % Foot,Bip01 % Toe0"},
	{"VRM names", `hips(spine(chest(upperChest(neck(head), {^Shoulder(^UpperArm(^LowerArm(^Hand)))}))), {^UpperLeg(^LowerLeg(^Foot(^Toes)))})`,
		"hips,spine,chest,upperChest,neck,head", "^Shoulder,^UpperArm,^LowerArm,^Hand,^UpperLeg,^LowerLeg,^Foot,^Toes"},
	{"named for joints", `pelvis(spine1(neck(head), {^_collar(^_shoulder(^_elbow(^_wrist(^_hand))))}), {^_hip(^_knee(^_ankle(^_foot)))})`,
		"pelvis,spine1,-,-,neck,head", "^_collar,^_shoulder,^_elbow,^_wrist,^_hip,^_knee,^_ankle,^_foot"},
	{"pelvis below the hips", "Hip(Pelvis(" + plainLegs + "), Waist(Spine01(head, " + plainArms + ")))", "Hip,Waist,Spine01,-,-,head", plainLimbs},
	{"props and meshes", "hips(spine(Head*, Hat_Head, head, " + plainArms + "), " + plainLegs + ")", "hips,spine,-,-,-,head", plainLimbs},
	{"arms on the hips", "hips(" + plainArms + ", " + plainLegs + ")", "hips,-,-,-,-,-", plainLimbs},
	{"no legs", "hips(spine(head, " + plainArms + "))", "hips,spine,-,-,-,head", "-,upperarm.~,lowerarm.~,hand.~,-,-,-,-"},
	{"no arms", "hips(spine(neck(head)), " + plainLegs + ")", "hips,spine,-,-,neck,head", "-,-,-,-,upperleg.~,lowerleg.~,foot.~,-"},
	{"limbs out of order", "hips(spine(head, {hand.~(lowerarm.~(upperarm.~))}), {upperleg.~, lowerleg.~, foot.~})", noTorso, noLimbs},
	{"sides crossed", "hips(spine(upperarm.l(lowerarm.r(hand.l))))", noTorso, noLimbs},
	{"a snake", "hips(spine(neck(head)))", noTorso, noLimbs},
}

func TestRolesOfNamingSchemes(t *testing.T) {
	for _, s := range schemes {
		t.Run(s.name, func(t *testing.T) { assertRoles(t, rigDocument(s.rig).load(t), s.torso, s.limbs) })
	}
}

func TestOnlyAnUprightRigHasRoles(t *testing.T) {
	for name, c := range map[string]struct {
		spine, shin string
		want        bool
	}{
		"standing": {"[0,1,0]", "[0,-1,0]", true}, "sitting": {"[0,1,0]", "[0,0,1]", true},
		"Z up": {"[0,0,1]", "[0,0,-1]", true}, "on all fours": {"[0,0.2,1]", "[0,-1,0]", false},
	} {
		d := rigDocument("hips(" + plainLegs + ", spine(head, " + plainArms + "))")
		d.set("nodes[2].translation", c.shin)
		d.set("nodes[5].translation", c.shin)
		d.set("nodes[7].translation", c.spine)
		h := clips.FindRoles(d.load(t).Skeleton)
		assert.Equal(t, c.want, h.HasLegs(), name)
		assert.Equal(t, c.want, h != anim.Humanoid{}, name)
	}
}

func TestRolesOfRealRigs(t *testing.T) {
	for _, s := range []scheme{
		{rig: testassets.Quaternius, torso: "DEF-hips,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-neck,DEF-head",
			limbs: "DEF-shoulder.%,DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%,DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%"},
		{rig: testassets.Knight, torso: "hips,spine,chest,-,-,head", limbs: "-,upperarm.~,lowerarm.~,wrist.~,upperleg.~,lowerleg.~,foot.~,toes.~"},
		{rig: "assets/mesh2motion/human-male.glb", torso: "pelvis,spine_01,spine_02,spine_03,neck_01,head",
			limbs: "clavicle_~,upperarm_~,lowerarm_~,hand_~,thigh_~,calf_~,foot_~,ball_~"},
		{rig: "assets/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm", torso: "Hips,Spine,Chest,UpperChest,Neck,Head",
			limbs: "Shoulder.%,UpperArm.%,LowerArm.%,Hand.%,UpperLeg.%,LowerLeg.%,Foot.%,Toes.%"},
		{rig: "assets/vrm/test.vrma", torso: "hips,spine,chest,-,neck,head", limbs: "^Shoulder,^UpperArm,^LowerArm,^Hand,^UpperLeg,^LowerLeg,^Foot,^Toes"},
		{rig: testassets.Fox, torso: noTorso, limbs: noLimbs},
		{rig: "assets/khronos/Fox.glb", torso: noTorso, limbs: noLimbs},
	} {
		t.Run(s.rig, func(t *testing.T) {
			m := asset(t, s.rig)
			assertRoles(t, m, s.torso, s.limbs)
			assert.Equal(t, m.Humanoid, clips.FindRoles(m.Skeleton))
		})
	}
}

func TestDeclaredRoles(t *testing.T) {
	const bones = ".humanoid.humanBones"
	torso := func(want string) check {
		return func(t *testing.T, m *clips.Model) { assertRoles(t, m, want, noLimbs) }
	}
	both, onlyHips := torso("root,-,-,-,-,tip"), torso("root,-,-,-,-,-")
	keyed := `{"hips":{"node":0},"head":{"node":1},"tail":{"node":1}}`
	runCases(t, []loadCase{
		{name: "VRM 0", set: []string{"extensions.VRM" + bones, `[{"bone":"head","node":1}, {"bone":[]}, {"bone":"hips","node":0}]`}, check: both},
		{name: "VRM 1", set: []string{"extensions.VRMC_vrm" + bones, keyed}, check: both},
		{name: "VRMA", set: []string{"extensions.VRMC_vrm_animation" + bones, keyed}, check: both},
		{name: "no such node", set: []string{"extensions.VRMC_vrm" + bones, `{"hips":{"node":0},"head":{"node":9}}`},
			warns: []string{"extensions.VRMC_vrm" + bones + ".head.node: there is no nodes[9]: the length is 2; the head role is left out"}, check: onlyHips},
		{name: "upside down", set: []string{"extensions.VRMC_vrm" + bones, `{"hips":{"node":1},"leftHand":{"node":0}}`},
			warns: []string{"extensions.VRMC_vrm" + bones + ".leftHand.node: node 0 is not below the hips"}, check: torso("tip,-,-,-,-,-")},
		{name: "malformed", set: []string{"extensions.VRM", "7"}, warns: []string{"extensions.VRM: want an object"}, check: torso(noTorso)},
	})
}

func TestRolesOfFingers(t *testing.T) {
	// Each wants the joints in the order of their roles, from the thumb on.
	for rig, want := range map[string]string{
		"#HandThumb1(#HandThumb2(#HandThumb3(#HandThumb4))), #InHandIndex(#HandIndex1(#HandIndex2)), #HandPinky1": "#HandThumb1 #HandThumb2 #HandThumb3 #HandIndex1 #HandIndex2 #HandPinky1",
		"index_metacarpal_~(index_01_~(index_02_~(index_03_~(index_04_leaf_~)))), Ring*":                          "index_01_~ index_02_~ index_03_~",
		"DEF-palm.01.%(DEF-f_index.01.%(DEF-f_index.02.%), DEF-thumb.01.%)":                                       "DEF-thumb.01.% DEF-f_index.01.% DEF-f_index.02.%",
		"Bip01 % Finger4(Bip01 % Finger41(Bip01 % Finger4Nub)), Bip01 % Finger0(Bip01 % Finger01)":                "Bip01 % Finger0 Bip01 % Finger01 Bip01 % Finger4 Bip01 % Finger41",
		"J_Bip_%_Little1(J_Bip_%_Little2), J_Bip_%_Middle1":                                                       "J_Bip_%_Middle1 J_Bip_%_Little1 J_Bip_%_Little2",
	} {
		m := rigDocument("hips(spine({upperarm.~(lowerarm.~(hand.~(" + rig + ")))}), " + plainLegs + ")").load(t)
		for side := range anim.Side(2) {
			var got []string
			for r := anim.LeftThumbMetacarpal; r <= anim.LeftLittleDistal; r++ {
				if m.Humanoid.Has(r.On(side)) {
					got = append(got, m.Skeleton.Name(m.Humanoid.Joint(r.On(side))))
				}
			}
			assert.Equal(t, onSide(want, side), strings.Join(got, " "))
		}
	}
}

func TestTheThumbOfVRM0IsRenamed(t *testing.T) {
	d := rigDocument("a(b(c(d)))")
	d.set("extensions.VRM.humanoid.humanBones", `[{"bone":"hips","node":0}, {"bone":"leftThumbProximal","node":1},
		{"bone":"leftThumbIntermediate","node":2}, {"bone":"leftThumbDistal","node":3}]`)
	h := d.load(t).Humanoid
	assert.Equal(t, []anim.Joint{1, 2, 3}, []anim.Joint{h.Joint(anim.LeftThumbMetacarpal), h.Joint(anim.LeftThumbProximal), h.Joint(anim.LeftThumbDistal)})
}
