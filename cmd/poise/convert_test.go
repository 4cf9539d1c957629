package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/qmuntal/gltf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/scenario"
)

// strollBVH is a stick figure in centimetres that starts 3 m from the origin, and
// goes 1 m along X in a second, swinging its legs.
func strollBVH() string {
	var text strings.Builder
	joints := 0
	limb := func(offsets []string, names ...string) {
		for i, name := range names {
			fmt.Fprintf(&text, "JOINT %s { OFFSET %s CHANNELS 1 Xrotation\n", name, offsets[i])
			joints++
		}
		fmt.Fprintf(&text, "End Site { OFFSET %s } %s\n", offsets[len(names)], strings.Repeat("} ", len(names)))
	}

	text.WriteString("HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Yrotation\n")
	limb([]string{"10 0 0", "0 -45 0", "0 -45 0", "0 -5 15"}, "LeftUpLeg", "LeftLeg", "LeftFoot")
	limb([]string{"-10 0 0", "0 -45 0", "0 -45 0", "0 -5 15"}, "RightUpLeg", "RightLeg", "RightFoot")
	text.WriteString("JOINT Spine { OFFSET 0 20 0 CHANNELS 0\n")
	limb([]string{"18 30 0", "28 0 0", "26 0 0", "15 0 0"}, "LeftArm", "LeftForeArm", "LeftHand")
	limb([]string{"-18 30 0", "-28 0 0", "-26 0 0", "-15 0 0"}, "RightArm", "RightForeArm", "RightHand")
	limb([]string{"0 42 0", "0 18 0"}, "Head")
	text.WriteString("} }\nMOTION\nFrames: 31\nFrame Time: 0.0333333\n")

	for frame := range 31 {
		swing := 15 * math.Sin(float64(frame)*math.Pi/15)
		fmt.Fprintf(&text, "%g 95 0 90 %.3f 0 0 %.3f%s\n", 300+float64(frame)/0.3, swing, -swing, strings.Repeat(" 0", joints-4))
	}
	return text.String()
}

func loadOutput(t *testing.T) *clips.Model {
	m, err := clips.Load("out.glb", clips.Options{})
	require.NoError(t, err)
	require.Empty(t, m.Warnings)
	return m
}

func clipNames(m *clips.Model) (names []string) {
	for _, c := range m.Clips {
		names = append(names, c.Name())
	}
	return names
}

// assertSameSamples compares the poses that two uses of poise sample print.
func assertSameSamples(t *testing.T, wantLine, gotLine string) {
	t.Helper()
	const times = " --json --time 0,0.31,0.5,0.99"
	want := decodeLines[sampled](t, succeed(t, "sample "+wantLine+times))
	got := decodeLines[sampled](t, succeed(t, "sample "+gotLine+times))
	for i := range want {
		for node, joint := range want[i].Joints {
			assert.InDeltaSlice(t, joint.Matrix[:], got[i].Joints[node].Matrix[:], 4e-4, "%s at %g s", joint.Name, want[i].Time)
		}
	}
}

func TestConvertRetargetsAndNamesClips(t *testing.T) {
	inFolder(t, map[string]string{"stroll.bvh": strollBVH()})
	report := succeed(t, "convert builtin:mannequin stroll.bvh stroll.bvh --clip Wave --clip stroll --clip stroll_2 -o out.glb")
	assert.Regexp(t, `2 +stroll_2 +1.000`, report)

	assert.Equal(t, []string{"Wave", "stroll", "stroll_2"}, clipNames(loadOutput(t)))
	assertSameSamples(t, "builtin:mannequin --clip Wave", "out.glb --clip Wave")
	assertSameSamples(t, "stroll.bvh --clip 0 --onto builtin:mannequin", "out.glb --clip stroll")
}

func TestConvertTurnsBVHIntoGLB(t *testing.T) {
	inFolder(t, map[string]string{"stroll.bvh": strollBVH()})
	succeed(t, "convert stroll.bvh -o out.glb")
	assertSameSamples(t, "stroll.bvh --clip 0", "out.glb --clip stroll")
	assert.True(t, loadOutput(t).Clips[0].Rooting().Take)
}

func TestConvertKeepsTheRestOfTheModel(t *testing.T) {
	const picture = "\x89PNG and so on"
	inFolder(t, map[string]string{
		"model.gltf": slideModel(`"hips", "mesh": 0`, `"Slide"`, slideKeysURI(), `,
			"meshes": [{"primitives": [{"attributes": {"POSITION": 1}, "material": 0, "mode": 1}]}],
			"materials": [{"name": "skin", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
			"textures": [{"source": 0}], "images": [{"uri": "skin.png"}], "skins": [{"joints": [0]}]`),
		"skin.png":  picture,
		"jump.gltf": slideModel(`"hips"`, `"mixamo.com"`, slideKeysURI(), ""),
	})
	succeed(t, "convert model.gltf jump.gltf -o out.glb")
	assert.Equal(t, []string{"Slide", "jump"}, clipNames(loadOutput(t)))

	var doc gltf.Document
	require.NoError(t, gltf.NewDecoder(strings.NewReader(contents(t, "out.glb"))).Decode(&doc))
	bytesOf := func(view *int) []byte {
		v := doc.BufferViews[*view]
		return doc.Buffers[v.Buffer].Data[v.ByteOffset:][:v.ByteLength]
	}
	primitive := doc.Meshes[*doc.Nodes[0].Mesh].Primitives[0]
	material := doc.Materials[*primitive.Material]
	image := doc.Images[*doc.Textures[material.PBRMetallicRoughness.BaseColorTexture.Index].Source]

	assert.Equal(t, "skin", material.Name)
	assert.Equal(t, picture, string(bytesOf(image.BufferView)))
	assert.True(t, bytes.Equal(slideKeys(), bytesOf(doc.Accessors[primitive.Attributes["POSITION"]].BufferView)))
	assert.Equal(t, []int{0}, doc.Skins[0].Joints)
}

const cutting = `model: builtin:mannequin
scale: 0.5
clips: [stroll.bvh]
cuts: {Half: {clip: stroll, from: 0.1, to: 0.8, speed: 0.9}}
mirror: {Other: Half}
rootMotion: {Half: {joint: hips, axes: [z, yaw]}}
markers: {Half: [{name: hit, time: 0.25, duration: 0.1, payload: {power: 3}}, {name: done, time: end}]}
`

func TestConvertWritesACharactersCutsAndMarkers(t *testing.T) {
	inFolder(t, map[string]string{"stroll.bvh": strollBVH(), "c.yaml": cutting})
	succeed(t, "convert c.yaml --clip Half --clip Other -o out.glb")

	m := loadOutput(t)
	require.Equal(t, []string{"Half", "Other"}, clipNames(m))
	half := m.Clips[0]
	assert.InDelta(t, 0.7/0.9, half.Duration().Seconds(), 1e-6)
	assert.Equal(t, []anim.Marker{
		{Name: "hit", ID: "hit", Time: 250 * time.Millisecond, Duration: 100 * time.Millisecond, Payload: map[string]any{"power": 3.0}},
		{Name: "done", ID: "done", Time: half.Duration()},
	}, half.Markers())
	assert.Equal(t, anim.Rooting{
		Take:    true,
		Follows: true,
		Joint:   m.Humanoid.Joint(anim.Hips),
		Axes:    anim.AxisNone | anim.AxisZ | anim.AxisYaw,
	}, half.Rooting())
}

func TestAConvertedCharacterPlaysAsItsSourceDoes(t *testing.T) {
	const controller = "controller: {initial: a, states: {a: {timeline: [{type: play, clip: Half}]}}}"
	inFolder(t, map[string]string{
		"stroll.bvh":  strollBVH(),
		"source.yaml": cutting + controller,
		"copy.yaml":   "model: out.glb\n" + controller,
	})
	succeed(t, "convert source.yaml --clip Half -o out.glb")

	end := func(character string) scenario.Line {
		require.NoError(t, os.WriteFile("s.yaml", []byte("duration: 0.7\ncharacter: "+character), 0o600))
		lines := decodeLines[scenario.Line](t, succeed(t, "run s.yaml --trace - --poses"))
		return lines[len(lines)-1]
	}
	want := end("source.yaml")
	got := end("copy.yaml")

	assert.InDelta(t, 0.3, want.Root.Position.Z(), 0.05) // 0.63 s of a metre a second, at half size.
	assert.InDeltaSlice(t, want.Root.Position[:], got.Root.Position[:], 1e-3)
	for node, joint := range want.Joints {
		assert.InDeltaSlice(t, joint.Matrix[:], got.Joints[node].Matrix[:], 1e-3, joint.Name)
	}
}

func TestACharactersOwnTakeIsWrittenRecentred(t *testing.T) {
	inFolder(t, map[string]string{"stroll.bvh": strollBVH(), "c.yaml": "model: stroll.bvh"})
	succeed(t, "convert c.yaml -o out.glb")

	ends := decodeLines[sampled](t, succeed(t, "sample out.glb --clip stroll --time 0,1 --json"))
	for i, wantZ := range []float64{0, 1} {
		hips := ends[i].Joints[0].Matrix
		assert.InDelta(t, 0, hips[12], 1e-3)
		assert.InDelta(t, wantZ, hips[14], 1e-3)
	}
}

func TestBakeTakesAModelThatIsBVHOrScaled(t *testing.T) {
	for _, character := range []string{"model: stroll.bvh\nset: {idle: stroll}", "model: builtin:mannequin\nscale: 2\nset: {idle: Idle}"} {
		inFolder(t, map[string]string{"stroll.bvh": strollBVH(), "c.yaml": character, "s.yaml": "character: c.yaml\nduration: 0.1"})
		succeed(t, "bake s.yaml -o out.glb")

		def, err := poise.Load("c.yaml")
		require.NoError(t, err)
		baked := loadOutput(t)
		pose := anim.NewPose(baked.Skeleton)
		pose.Sample(baked.Clips[0], 0)
		want := anim.NewPose(def.Model().Skeleton).Position(def.Model().Humanoid.Joint(anim.Hips))
		assert.InDelta(t, want.Y(), pose.Position(baked.Humanoid.Joint(anim.Hips)).Y(), 0.1, character)
	}
}

func TestConvertRefuses(t *testing.T) {
	files := map[string]string{
		"stroll.bvh": strollBVH(),
		"c.yaml":     "model: stroll.bvh",
		"bad.yaml":   "model: stroll.bvh\ncuts: {a: {clip: strol}}",
		"bare.gltf":  `{"asset": {"version": "2.0"}, "nodes": [{}]}`,
	}
	inFolder(t, files)
	for line, want := range map[string]result{
		"stroll.bvh -o out.gltf":             {status: 2, messages: "must be a .glb or a .vrm"},
		"c.yaml stroll.bvh -o out.glb":       {status: 2, messages: "names its own clips"},
		"bad.yaml -o out.glb":                {status: 1, messages: `bad.yaml:2: cuts.a: unknown clip "strol"`},
		"stroll.bvh --clip strol -o out.glb": {status: 1, messages: `--clip: unknown clip "strol"; the closest is "stroll"`},
		"bare.gltf -o out.glb":               {status: 1, messages: "bare.gltf: there are no clips"},
		"stroll.bvh bare.gltf -o out.glb":    {status: 1, messages: "if it is the model, give it first"},
		"bare.gltf stroll.bvh -o out.glb":    {status: 1, messages: "--roles hips=JOINT"},
	} {
		r := call("convert " + line)
		assert.Equal(t, want.status, r.status, line)
		assert.Contains(t, r.messages, want.messages, line)
	}
	assert.Equal(t, files, folderContents(t))
}
