package clips_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/mannequin"
)

// renamedMannequin returns the mannequin and its walk, loaded from a file in which its joints have other names.
func renamedMannequin(t *testing.T, rename func(j anim.Joint, name string) string) *clips.Model {
	t.Helper()
	own := mannequin.Model()
	var nodes []anim.Node
	for j := range anim.Joint(own.Skeleton.Len()) {
		name := rename(j, own.Skeleton.Name(j))
		nodes = append(nodes, anim.Node{Name: name, Parent: int(own.Skeleton.Parent(j)), Rest: own.Skeleton.Rest(j)})
	}
	s := testtools.Must(anim.NewSkeleton(nodes))
	walk := testtools.Must(anim.Bake(s, testtools.Must(own.Clip("Walk")).Animation()))

	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, &clips.Model{Skeleton: s, Clips: []*anim.Clip{walk}}))
	return testtools.Must(clips.Decode(file.Bytes(), clips.Options{}))
}

func numbered(j anim.Joint, _ string) string { return fmt.Sprintf("Bone.%03d", j) }

func TestRolesAreInferredOnlyOnRequestOrToBorrowClips(t *testing.T) {
	want := mannequin.Model().Humanoid
	m := renamedMannequin(t, numbered)
	assert.Zero(t, m.Humanoid)
	assert.Zero(t, clips.NewLibrary(m).Model().Humanoid, "it plays its own clips as it always has")

	inferred := m.InferRoles()
	assert.Equal(t, want, inferred.Humanoid)
	assert.Zero(t, m.Humanoid)
	_, byShape := inferred.RolesInferred()
	assert.True(t, byShape)
	assert.Same(t, inferred, inferred.InferRoles())

	source := *mannequin.Model()
	source.Clips = []*anim.Clip{testtools.Must(source.Clip("Wave"))}
	borrowed, err := clips.Retarget(&source, m)
	require.NoError(t, err)
	got := anim.NewPose(m.Skeleton)
	got.Sample(borrowed[0], time.Second)
	original := anim.NewPose(source.Skeleton)
	original.Sample(source.Clips[0], time.Second)
	hand := want.Joint(anim.RightHand)
	assert.Less(t, got.Position(hand).Sub(original.Position(hand)).Len(), float32(0.005))

	m.Clips = append(m.Clips, borrowed...)
	assert.Equal(t, want, clips.NewLibrary(m).Model().Humanoid)
	_, err = clips.Mirror(m, m.Clips[0], "mirrored")
	assert.NoError(t, err)
}

func TestInferringKeepsWhatTheCallerChose(t *testing.T) {
	m := renamedMannequin(t, func(_ anim.Joint, name string) string { return strings.ReplaceAll(name, "Arm", "Brazo") })
	require.False(t, m.Humanoid.HasArm(anim.Left))
	m.Humanoid.Set(anim.LeftToes, anim.NoJoint)

	want := mannequin.Model().Humanoid
	want.Set(anim.LeftToes, anim.NoJoint)
	assert.Equal(t, want, m.InferRoles().Humanoid)
}

func TestSidesNamedAsAViewerSeesThem(t *testing.T) {
	swap := strings.NewReplacer("left", "right", "right", "left")
	m := renamedMannequin(t, func(_ anim.Joint, name string) string { return swap.Replace(name) })
	assert.Equal(t, mannequin.Model().Humanoid, m.Humanoid)
	assert.Equal(t, m.Humanoid, clips.FindRoles(m.Skeleton))
	require.Len(t, m.Warnings, 1)
	assert.Contains(t, m.Warnings[0].Message, "as a viewer sees them")

	library := clips.NewLibrary(m)
	assert.Equal(t, mgl32.Ident4(), library.Model().Skeleton.Base())
	assert.InDelta(t, 1.3, testtools.Must(library.Measure(m.Clips[0])).Velocity.Z(), 0.02)
}

func TestOnlyToesThatPointBackOnStraightLegsSwapSides(t *testing.T) {
	for name, c := range map[string]struct {
		shin, foot string
		swapped    bool
	}{
		"standing":  {shin: "[0,-1,0]", foot: "[0,-0.1,0.3]"},
		"backwards": {shin: "[0,-1,0]", foot: "[0,-0.1,-0.3]", swapped: true},
		"on tiptoe": {shin: "[0,-1,0]", foot: "[0,-0.3,-0.05]"},
		"kneeling":  {shin: "[0,0,-1]", foot: "[0,0.1,-0.1]"},
	} {
		d := rigDocument("hips({upperleg.~(lowerleg.~(foot.~(toes.~)))})")
		for side, hip := range []string{"[0.2,0,0]", "[-0.2,0,0]"} {
			for i, offset := range []string{hip, "[0,-1,0]", c.shin, c.foot} {
				d.set(fmt.Sprintf("nodes[%d].translation", 1+4*side+i), offset)
			}
		}
		m := testtools.Must(clips.Decode(d.json(), clips.Options{}))
		assert.Equal(t, c.swapped, m.Skeleton.Name(m.Humanoid.Joint(anim.LeftFoot)) == "foot.r", name)
	}
}

func TestRolesAreOnTheRigOfTheDefaultScene(t *testing.T) {
	const rig = "hips(" + plainLegs + ")" // Seven nodes.
	for name, c := range map[string]struct {
		scenes, scene string
		hips          int
	}{
		"the second":         {scenes: `[{"nodes":[0]},{"nodes":[7]}]`, scene: "1", hips: 7},
		"no default":         {scenes: `[{"nodes":[7]},{"nodes":[0]}]`, hips: 7},
		"none has a rig":     {scenes: `[{"nodes":[14]}]`, scene: "0", hips: 0},
		"there is no such":   {scenes: `[{"nodes":[7]}]`, scene: "3", hips: 0},
		"they are malformed": {scenes: `[{"nodes":"all"}]`, hips: 0},
	} {
		d := rigDocument(rig + "," + rig + ", lamp")
		d.set("scenes", c.scenes)
		if c.scene != "" {
			d.set("scene", c.scene)
		}
		m := d.load(t)
		assert.Equal(t, c.hips, m.Skeleton.Node(m.Humanoid.Joint(anim.Hips)), name)
	}
}

// These rigs have no size, so only their names can give them roles.
func TestRolesOfOtherToolsNames(t *testing.T) {
	for _, s := range []scheme{
		{
			name: "Auto-Rig Pro",
			rig: `root.x(spine_01.x(spine_02.x(neck.x(head.x), {shoulder.~(arm_stretch.~(forearm_stretch.~(forearm_twist.~, hand.~)))})),
				{thigh_twist.~(thigh_stretch.~(leg_stretch.~(foot.~(toes_01.~))))})`,
			torso: "root.x,spine_01.x,spine_02.x,-,neck.x,head.x",
			limbs: "shoulder.~,arm_stretch.~,forearm_stretch.~,hand.~,thigh_twist.~,leg_stretch.~,foot.~,toes_01.~",
		},
		{
			name:  "MikuMikuDance",
			rig:   `センター(上半身(上半身2(首(頭), {肩.%(腕.%(腕捩.%(ひじ.%(手捩.%(手首.%)))))})), 下半身({足.%(ひざ.%(足首.%(つま先.%)))}))`,
			torso: "センター,上半身,上半身2,-,首,頭",
			limbs: "肩.%,腕.%,ひじ.%,手首.%,足.%,ひざ.%,足首.%,つま先.%",
		},
		{
			name: "Acclaim",
			rig: `root(lowerback(thorax(lowerneck(head), {~clavicle(~humerus(~radius(~wrist(~hand))))})),
				{~hipjoint(~femur(~tibia(~foot(~toes))))})`,
			torso: "root,lowerback,thorax,-,lowerneck,head",
			limbs: "~clavicle,~humerus,~radius,~wrist,~femur,~tibia,~foot,~toes",
		},
		{
			name: "Bethesda",
			rig: `NPC COM [COM ](NPC Spine [Spn0](NPC Head [Head], {NPC % UpperArm [%Uar](NPC % Forearm [%Lar](NPC % Hand [%Hnd]))}),
				{NPC % Thigh [%Thg](NPC % Calf [%Clf](NPC % Foot [%ft ]))})`,
			torso: "NPC COM [COM ],NPC Spine [Spn0],-,-,-,NPC Head [Head]",
			limbs: "-,NPC % UpperArm [%Uar],NPC % Forearm [%Lar],NPC % Hand [%Hnd],NPC % Thigh [%Thg],NPC % Calf [%Clf],NPC % Foot [%ft ],-",
		},
	} {
		t.Run(s.name, func(t *testing.T) {
			m := rigDocument(s.rig).load(t).InferRoles()
			assertRoles(t, m, s.torso, s.limbs)
			inferred, byShape := m.RolesInferred()
			assert.True(t, inferred && !byShape)
		})
	}
}
