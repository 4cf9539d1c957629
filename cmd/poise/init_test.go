package main

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// relative returns a GLB of the mannequin at another size, with some joints
// renamed, and with clips given as pairs of the mannequin's name and a new one. A joint
// renamed "stub" gets a short bone, so that the rig's shape does not show its roles.
func relative(t *testing.T, size float32, joints *strings.Replacer, pairs ...string) string {
	own := *poise.MannequinSpec().Model
	nodes := make([]anim.Node, own.Skeleton.Len())
	for j := range anim.Joint(len(nodes)) {
		nodes[j] = anim.Node{Name: joints.Replace(own.Skeleton.Name(j)), Parent: int(own.Skeleton.Parent(j)), Rest: own.Skeleton.Rest(j)}
		nodes[j].Rest.Translation = nodes[j].Rest.Translation.Mul(size)
		if nodes[j].Name == "stub" {
			nodes[j].Rest.Translation = nodes[j].Rest.Translation.Mul(0.3)
		}
	}
	s, err := anim.NewSkeleton(nodes)
	require.NoError(t, err)
	var chosen []*anim.Clip
	for pair := range slices.Chunk(pairs, 2) {
		c, err := own.Clip(pair[0])
		require.NoError(t, err)
		chosen = append(chosen, c.WithName(pair[1]))
	}
	own.Clips = chosen
	m := &clips.Model{Skeleton: s, Humanoid: own.Humanoid}
	m.Clips, err = clips.Retarget(&own, m)
	require.NoError(t, err)
	for i, c := range m.Clips {
		a := c.Animation()
		a.Borrowed = false // As if they had been made for this rig.
		m.Clips[i], err = anim.Bake(s, a)
		require.NoError(t, err)
	}
	var out bytes.Buffer
	require.NoError(t, clips.Write(&out, m))
	return out.String()
}

var sameNames = strings.NewReplacer()

// working returns the details of a character's features that work.
func working(t *testing.T, path string) map[string]string {
	t.Helper()
	def, err := poise.Load(path)
	require.NoError(t, err, contents(t, path))
	found := map[string]string{}
	for _, f := range def.Features() {
		if f.Status == layers.StatusWorking {
			found[f.Name] = f.Detail
		}
	}
	return found
}

func TestInitOnRealRigsIdlesAndWalks(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads two libraries twice")
	}
	male, library := testassets.Path(t, "assets/mesh2motion/human-male.glb"), testassets.Path(t, testassets.Quaternius)
	knight := testassets.Path(t, testassets.Knight)
	inFolder(t, map[string]string{"s.yaml": `character: c.yaml
duration: 8
script: [{at: 1, moveTo: [1, 0, 3], gait: walk}]
limits: {slide: 0.02, slip: 0.02, penetration: 0.005, hover: 0.01}`})
	for _, c := range []struct {
		files []string
		want  map[string]string
	}{
		{[]string{knight}, map[string]string{"idle": "Idle", "locomotion.walk": "Walking_A", "locomotion.jog": "Running_B", "locomotion.backward": "Walking_Backwards"}},
		{[]string{male, library}, map[string]string{"idle": "Idle_Loop", "locomotion.walk": "Walk_Loop", "talk": "Idle_Talking_Loop", "pointing": "InteractMirrored"}},
	} {
		r := call("init -o c.yaml", c.files...)
		require.Zero(t, r.status, r.messages)
		for slot, clip := range c.want {
			assert.Regexp(t, "(?m)^"+slot+" +"+clip+" ", r.out)
		}
		assert.NotContains(t, r.out, "Unarmed_Idle", "it stands otherwise")
		assert.Contains(t, succeed(t, "run s.yaml"), "[1.000 0.000 3.000]")
	}
}

func TestInitNamesClipsForTheirFilesAndMirrorsWhatIsOneSided(t *testing.T) {
	one := func(clip string) string { return relative(t, 1, sameNames, clip, "Armature|mixamo.com|Layer0") }
	inFolder(t, map[string]string{
		"avatar.glb": relative(t, 0.8, sameNames), "Breathing Idle.glb": one("Idle"), "Walking.glb": one("Walk"), "take 7.glb": one("Jog"),
		"Left Turn.glb": one("TurnLeft180"), "Pointing.glb": one("PointRight"), "Waving.glb": one("Wave"),
	})
	require.NoError(t, os.Mkdir("people", 0o700))
	r := call("init -o people/c.yaml avatar.glb Walking.glb Pointing.glb Waving.glb", "Breathing Idle.glb", "take 7.glb", "Left Turn.glb")
	require.Zero(t, r.status, r.messages)
	assert.Regexp(t, `jog +"take 7" +a guess: it steps forwards in a loop; 2.24 m/s`, r.out)
	assert.Regexp(t, `talk +builtin/Talk +the mannequin's`, r.out)
	assert.NotContains(t, contents(t, "people/c.yaml"), "builtin/Wave", "it has its own")
	assert.Contains(t, contents(t, "people/c.yaml"), "model: ../avatar.glb")
	assert.Contains(t, contents(t, "people/c.yaml"), `right180: "Right Turn"  # the mirror image of "Left Turn"`)
	assert.Subset(t, working(t, "people/c.yaml"), map[string]string{
		"idle": "Breathing Idle", "turns": "Left Turn, Right Turn", "cues": "count, me, unsure, greeting, you",
	})
}

func TestInitSaysWhatLooksWrong(t *testing.T) {
	inFolder(t, map[string]string{
		"avatar.glb": relative(t, 1, sameNames), "clips.glb": relative(t, 1, sameNames, "Idle", "Idle", "Jog", "Walk", "Walk", "Run"),
		"hero.fbx": "Kaydara FBX Binary  \x00",
	})
	assert.Contains(t, call("init clips.glb -o hero.fbx").messages, "the output was not replaced: hero.fbx")
	r := call("init clips.glb avatar.glb -o c.yaml")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.messages, "avatar.glb: this file has no clips; if it is the character's model, give it first")
	assert.Contains(t, succeed(t, "init avatar.glb clips.glb -o c.yaml"), "The jog measures no faster than the walk")
}

func TestOneMoreClipDoesNotCostAnAvatarItsWalk(t *testing.T) {
	inFolder(t, map[string]string{
		"avatar.glb": relative(t, 1, sameNames),
		"agree.glb":  relative(t, 1, sameNames, "Nod", "Agree", "Idle", "Idle"),
		"stroll.glb": relative(t, 1, sameNames, "Walk", "Walking"),
	})

	said := succeed(t, "init avatar.glb agree.glb -o c.yaml")
	assert.Contains(t, said, "the other files have no walk")
	assert.Regexp(t, `locomotion.walk +\S*Walk `, said)
	assert.Contains(t, succeed(t, "inspect c.yaml"), "agree")

	said = succeed(t, "init avatar.glb stroll.glb -o own.yaml")
	assert.Regexp(t, `locomotion.walk +Walking `, said)
	assert.NotContains(t, said, "the other files have no walk")
}

func TestInitTakesNoFlinchForAWalk(t *testing.T) {
	knight, err := clips.Load(testassets.Path(t, testassets.Knight), clips.Options{})
	require.NoError(t, err)
	flinch, err := knight.Clip("Hit_A")
	require.NoError(t, err)
	knight.Clips = []*anim.Clip{flinch.WithName("Ouch")}
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, knight))
	inFolder(t, map[string]string{"m.glb": relative(t, 1, sameNames, "Idle", "Idle", "Walk", "Walk"), "flinch.glb": file.String()})
	assert.NotContains(t, succeed(t, "init m.glb flinch.glb -o c.yaml"), "locomotion.backward")
}

func TestInitCopesWithAwkwardNames(t *testing.T) {
	var pairs []string
	for _, name := range []string{"", "null", "a: b # c", "two\nlines", "2", "2", "1e3", "歩く", "x.y", "x_y", "-", "idle", "idle", "true", "[", "1H", "0x1f"} {
		pairs = append(pairs, "Nod", name)
	}
	inFolder(t, map[string]string{"a #1.glb": relative(t, 1, sameNames, pairs...)})
	r := call("init -o c.yaml", "a #1.glb", "a #1.glb")
	require.Zero(t, r.status, r.messages)
	const lent = 6
	assert.Equal(t, len(pairs)-4+lent, strings.Count(working(t, "c.yaml")["actions"], ",")+1, "all but the idles are actions")
}

func TestInitGivesABareAvatarTheMannequinsClips(t *testing.T) {
	if testing.Short() {
		t.Skip("it retargets every clip twice")
	}
	inFolder(t, map[string]string{"avatar.glb": relative(t, 1, sameNames)})
	assert.Contains(t, succeed(t, "init avatar.glb -o c.yaml"), "it has the mannequin's")
	found := working(t, "c.yaml")
	for _, f := range poise.Mannequin().Features() {
		if f.Status == layers.StatusWorking {
			assert.ElementsMatch(t, strings.Split(f.Detail, ", "), strings.Split(strings.ReplaceAll(found[f.Name], "headShake", "shakeHead"), ", "), f.Name)
		}
	}
}

func TestAMissingRoleSaysHowToSetIt(t *testing.T) {
	odd := strings.NewReplacer("leftLowerArm", "stub", "left", "L_", "right", "R_")
	even := strings.NewReplacer("leftLowerArm", "thing", "left", "L_", "right", "R_")
	inFolder(t, map[string]string{
		"odd.glb": relative(t, 1, odd, "Wave", "Idle"), "small.glb": relative(t, 0.5, sameNames, "Nod", "Nod"), "c.yaml": "kept",
		"even.glb": relative(t, 1, even, "Wave", "Idle"),
	})
	for line, want := range map[string]string{
		"sample odd.glb --clip 0 --time 1 --onto small.glb": "the clips' rig has no joint for leftUpperArm, leftLowerArm, leftHand; set roles as in --roles left",
		"sample small.glb --clip 0 --time 1 --onto odd.glb": "the model has no joint for leftUpperArm, leftLowerArm, leftHand; set roles as in --onto-roles left",
		"init small.glb odd.glb -o c.yaml":                  "odd.glb: clip \"Idle\" is for another rig",
		"init odd.glb small.glb -o c.yaml":                  "leftHand; set roles as in --roles left",
		"init odd.glb -o c.yaml --roles leftElbow=thing":    `--roles: unknown role "leftElbow"`,
	} {
		r := call(line)
		assert.Equal(t, 1, r.status, line)
		assert.Contains(t, r.messages, want)
		assert.NotContains(t, r.messages, "Model.Humanoid")
	}
	assert.Equal(t, "kept", contents(t, "c.yaml"))
	assert.Equal(t, 2, call("init odd.glb -o small.glb").status)
	assert.Equal(t, 2, call("sample odd.glb --clip 0 --time 1 --roles hips=root").status)

	// One role is enough: the rest of the arm is then found.
	succeed(t, "init small.glb odd.glb -o c.yaml --clip-roles leftLowerArm=stub")
	assert.Equal(t, "Idle", working(t, "c.yaml")["idle"])
	want := decodeLines[sampled](t, succeed(t, "sample even.glb --clip 0 --time 1 --json"))[0]
	got := decodeLines[sampled](t, succeed(t, "sample even.glb --clip 0 --time 1 --json --onto small.glb --roles leftLowerArm=thing"))[0]
	require.Len(t, got.Joints, len(want.Joints))
	assert.Equal(t, "leftLowerArm", got.Joints[9].Name)
	for j, joint := range got.Joints {
		for axis := 12; axis < 15; axis++ {
			assert.Less(t, math.Abs(float64(joint.Matrix[axis]-want.Joints[j].Matrix[axis]/2)), 0.001, joint.Name)
		}
	}
}

func TestClipsAndMirrorKeys(t *testing.T) {
	inFolder(t, map[string]string{
		"m.glb": relative(t, 0.5, sameNames, "Idle", "Idle"), "hello.glb": relative(t, 1, sameNames, "Wave", ""),
		"odd.glb": relative(t, 1, strings.NewReplacer("leftLowerArm", "stub", "left", "L_", "right", "R_"), "Idle", "Idle", "PointLeft", "take"),
		"good.yaml": `model: m.glb
clips: [hello.glb, {file: odd.glb, roles: {leftLowerArm: stub}, prefix: odd/, rename: {take: Left}}]
mirror: {Right: Left}
markers: {Right: [{name: out, time: 0.5}]}
set: {idle: [Idle, odd/Idle], pointing: [Left, Right], talk: hello}`,
		"clips.yaml":  "model: m.glb\nclips:\n  - odd.glb\n  - {file: hello.glb, rename: {helo: x}}\nset: {idle: Idle}",
		"mirror.yaml": "model: m.glb\nmirror:\n  Idle: Other\n  New: Idel\nset: {idle: Idle}",
	})
	found := working(t, "good.yaml")
	assert.Subset(t, found, map[string]string{"idle": "Idle, odd/Idle", "talk": "hello"})
	assert.Contains(t, found["point"], "Left (left arm), Right (right arm)")

	_, err := poise.Load("clips.yaml")
	assert.Regexp(t, `clips.yaml:3: clips\[0\]: .*; set its roles in this entry, as in \{file: FILE, roles: \{leftUpperArm: JOINT`, err.Error())
	assert.ErrorContains(t, err, `clips.yaml:4: clips[1].rename.helo: unknown clip "helo"`)
	_, err = poise.Load("mirror.yaml")
	assert.ErrorContains(t, err, `mirror.yaml:3: mirror.Idle: there is a clip "Idle" already`)
	assert.ErrorContains(t, err, `mirror.yaml:4: mirror.New: unknown clip "Idel"; the closest is "Idle"`)
}
