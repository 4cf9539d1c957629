package golden

import (
	"fmt"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testassets"
)

func TestChangesToAModel(t *testing.T) {
	text := recorded(t, newArm().runs(t), Options{})
	twist := func(degrees float64) func(*arm) {
		return func(a *arm) {
			a.nodes[2].Rest.Rotation = exact.AxisAngle(exact.Vec{X: 1}, exact.Radians(degrees)).Quat32()
		}
	}
	for _, c := range []struct {
		name   string
		change func(*arm)
		want   string // Empty if it passes.
	}{
		{"0.9 mm", func(a *arm) { a.nodes[2].Rest.Translation[2] = 0.0009 }, ""},
		{"1.1 mm", func(a *arm) { a.nodes[2].Rest.Translation[2] = 0.0011 }, `the worst is "hand", by 1.1 mm and 0°`},
		{"0.19°", twist(0.19), ""},
		{"0.21°", twist(0.21), `the worst is "hand", by 0 mm and 0.21°`},
		{"an ancestor turns", func(a *arm) { a.nodes[0].Rest.Rotation = exact.AxisAngle(exact.Up, 0.01).Quat32() }, `comes mostly from joint "rig:shoulder"`},
		{"scale", func(a *arm) { a.nodes[2].Rest.Scale[1] = 0.9 }, "and 10% in scale"},
		{"mirror", func(a *arm) { a.nodes[2].Rest.Scale[1] = -1 }, "and 200% in scale"},
		{"morph", func(a *arm) { a.nodes[2].Morphs[0].Rest = 0.25 }, "and 0.25 in a morph weight"},
		{"one key between poses", func(a *arm) { copy(a.clips[0].Channels[0].Values[4*5:], turnZ(16)) }, "bend: first differs at tick 9 (0.150 s)"},
		{"one morph key between poses", func(a *arm) { a.clips[0].Channels[1].Values[5] = 0.5 }, "tick 9: the mean of the morph weights is 0.25, expected 0"},
		{"stepped", func(a *arm) { a.clips[0].Channels[0].Interpolation = anim.Step }, "bend: first differs at tick 1 "},
		{"longer", func(a *arm) { a.clips[0].Duration = 2 * time.Second }, "the run ends with tick 120, expected 60"},
		{"marker moved a little", func(a *arm) { a.clips[0].Markers[0].Time += 200 * time.Microsecond }, ""},
		{"marker moved", func(a *arm) { a.clips[0].Markers[0].Time += time.Second / 10 }, "tick 30: the event is: 0.6 marker name half"},
		{"payload", func(a *arm) { a.clips[0].Markers[0].Payload = 2 }, `payload 2; expected: 0.5 marker name half payload "{\"a\":1}"`},
		{"marker gone", func(a *arm) { a.clips[0].Markers = nil }, "an event is missing: 0.5 marker"},
		{"marker added", func(a *arm) { a.clips[0].Markers = append(a.clips[0].Markers, anim.Marker{Name: "go"}) }, "an unexpected event: 0 marker name go"},
		{"joint renamed", func(a *arm) { a.nodes[2].Name = "Hand.L" }, `lacks 1 of the file's joints, first "hand"; the closest of its others is "Hand.L"`},
		{"clip gone", func(a *arm) { a.clips = nil }, "bend: the file has this run, but"},
		{"clip repeated", func(a *arm) { a.clips = append(a.clips, a.clips[0]) }, "bend#2: the file has no record of this run"},
		{"nodes reordered, under a new root, in centimetres", func(a *arm) {
			top := anim.Node{Name: "Armature", Parent: -1, Rest: anim.Identity()}
			a.nodes = []anim.Node{a.nodes[2], a.nodes[1], a.nodes[0], top}
			a.nodes[0].Parent, a.nodes[1].Parent, a.nodes[2].Parent = 1, 2, 3
			a.nodes[3].Rest.Scale, a.nodes[2].Rest.Scale = mgl32.Vec3{0.01, 0.01, 0.01}, mgl32.Vec3{100, 100, 100}
			a.clips[0].Channels[0].Joint, a.clips[0].Channels[1].Joint = 2, 3
		}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := newArm()
			c.change(a)
			report := mustCompare(t, text, a.runs(t), Options{})
			assert.Equal(t, c.want == "", report.Passed, report.String())
			assert.Contains(t, report.String(), c.want)
		})
	}
}

func TestTheLikelyCause(t *testing.T) {
	const base = "duration: 1.5\nrate: 60\nscript: [{at: 0.2, action: wave, weight: 1, speed: 1, fadeIn: 0.3, fadeOut: 0.4}, {at: 0.8, stopAction: now}, {dialogue: idle}]"
	text := recorded(t, script(t, base), Options{})
	for _, c := range [][3]string{
		{"fadeIn: 0.3", "fadeIn: 0.27", `"Wave" on port "action" takes about 10% less time to fade in`},
		{"fadeOut: 0.4", "fadeOut: 0.44", "takes about 10% more time to fade out (0.44 s, expected 0.4 s)"},
		{"fadeIn: 0.3", "fadeIn: 0.001", "takes 1 tick to fade in, expected 18"},
		{"weight: 1", "weight: 0.8", "rises to 0.8, expected 1"},
		{"at: 0.8", "at: 0.9", "falls 0.100 s later"},
		{"at: 0.2", "at: 0.15", "rises 0.050 s earlier"},
		{"dialogue: idle", "config: {curve: linear}", "rises along another curve"},
		{"speed: 1", "speed: 1.1", `clip "Wave" on port "action" has another speed or start`},
		{"action: wave", "action: nod", `clip "Nod" on port "action" plays, and was not expected to`},
		{"action: wave", "action: nod", `clip "Wave" on port "action" does not play`},
		{"rate: 60", "rate: 50", "the rate or the lengths of the ticks have changed"},
		{"dialogue: idle", "dialogue: attending", "the dialogue state changes at another time"},
	} {
		report := mustCompare(t, text, script(t, replaced(t, base, c[0], c[1])), Options{})
		require.Len(t, report.Failures, 1, c[1])
		assert.Contains(t, fmt.Sprint(report.Failures[0].Causes), c[2])
	}
	report := mustCompare(t, text, script(t, replaced(t, base, "dialogue: idle", "at: 1, warp: {position: [0, 0, 0.002], yaw: 1}")), Options{})
	assert.Contains(t, report.String(), "tick 61: the root is 2 mm and 1° off")
	assert.Contains(t, report.String(), "likely cause: the root moves differently")
}

func TestAChangedConfigKeyIsNamedButFailsNothing(t *testing.T) {
	const base = "duration: 0.6\nscript: [{dialogue: speaking, config: {talk: {weight: 0.8}}}, {at: 0.5, config: {calmness: 1.5}}]"
	text := recorded(t, script(t, base), Options{})
	assert.Regexp(t, `\n  config calmness 1.5 .*talk.weight 0.8\n`, text)
	assert.True(t, mustCompare(t, text, script(t, replaced(t, base, "1.5", "1.6")), Options{}).Passed)
	for to, want := range map[string][]string{
		"weight: 0.6":              {"config talk.weight is 0.6, expected 0.8"},
		"weight: 0.8, fadeIn: 0.1": {"config talk.fadeIn is 0.1, expected the default"},
	} {
		changed := replaced(t, replaced(t, base, "weight: 0.8", to), "1.5", "1.6") // The later change is no cause.
		causes := mustCompare(t, text, script(t, changed), Options{}).Failures[0].Causes
		assert.Equal(t, want, slices.DeleteFunc(causes, func(c string) bool { return !strings.HasPrefix(c, "config") }))
	}
}

func TestAnEventsNumberIsCompared(t *testing.T) {
	character := saved(t, "c.yaml", "{model: 'builtin:mannequin', set: {idle: Idle}, conversation: {}}")
	base := fmt.Sprintf("{character: '%s', duration: 0.1}", character)
	text := recorded(t, script(t, base), Options{})
	assert.True(t, mustCompare(t, text, script(t, base), Options{}).Passed)
	assert.Contains(t, mustCompare(t, replaced(t, text, " number 1", " number 2"), script(t, base), Options{}).String(), "number 1; expected:")
}

func TestTheChangeInAFadesLengthIsMeasured(t *testing.T) {
	for _, c := range []struct {
		scenario      string // With X for the fade.
		before, after string
		want          string
	}{
		{"rate: 30\nduration: 0.6\nscript: [{at: 0.2, action: wave, fadeIn: X}]", "0.1", "0.11", "10% more time to fade in (0.11 s, expected 0.1 s)"},
		{"duration: 0.6\nscript: [{config: {curve: linear}}, {at: 0.2, action: wave, fadeIn: X}]", "0.1", "0.09", "10% less time to fade in (0.09 s, expected 0.1 s)"},
		{"rate: 20\nduration: 1\nscript: [{config: {curve: smootherstep}}, {at: 0.2, action: wave, fadeIn: X}]", "0.25", "0.3", "20% more time to fade in (0.3 s, expected 0.25 s)"},
		{"duration: 1\nticks: [10000000x25, 50000000x15]\nscript: [{at: 0.2, action: wave, fadeIn: X}]", "0.3", "0.33", "10% more time to fade in (0.33 s, expected 0.3 s)"},
		// Its rounded weight stands still at times.
		{"rate: 240\nduration: 3.5\nscript: [{at: 0.1, action: wave, hold: 9, fadeIn: X}]", "3", "3.3", "10% more time to fade in (3.3 s, expected 3 s)"},
		// These never end.
		{"duration: 1\nscript: [{at: 0.2, action: wave, fadeIn: X}, {at: 0.5, stopAction: now}]", "0.5", "0.55", "10% more time to fade in"},
		{"duration: 0.5\nscript: [{at: 0.2, action: wave, fadeIn: X}]", "0.5", "0.45", "10% less time to fade in"},
		{"duration: 0.5\nscript: [{at: 0.2, action: wave, fadeIn: 0.6, weight: X}]", "1", "0.8", "rises to 0.4, expected 0.5, where it is cut short"},
	} {
		with := func(x string) []Run { return script(t, replaced(t, c.scenario, "X", x)) }
		report := mustCompare(t, recorded(t, with(c.before), Options{}), with(c.after), Options{})
		require.Len(t, report.Failures, 1, c.scenario)
		assert.Contains(t, fmt.Sprint(report.Failures[0].Causes), c.want, c.scenario)
	}
}

func TestExact(t *testing.T) {
	text := recorded(t, newArm().runs(t), Options{Exact: true})
	assert.True(t, mustCompare(t, text, newArm().runs(t), Options{}).Passed)

	nudged := newArm()
	nudged.nodes[2].Rest.Translation[0] = math.Nextafter32(1, 2)
	nudged.nodes[2].Rest.Translation[2] = 1e-9
	report := mustCompare(t, text, nudged.runs(t), Options{})
	assert.Contains(t, report.String(), "tick 0: the bits differ")
	assert.Empty(t, report.Notes)

	other := replaced(t, text, fmt.Sprint("arithmetic ", exact.Version), "arithmetic 999")
	assert.Contains(t, mustCompare(t, other, nudged.runs(t), Options{Exact: true}).String(), "recorded with version 999 of poise's arithmetic")
	assert.True(t, mustCompare(t, other, nudged.runs(t), Options{Tolerance: Tolerance{Millimetres: 1}}).Passed)

	_, err := compared(text, nudged.runs(t), Options{Joints: []string{"hand"}})
	assert.ErrorContains(t, err, "all its joints together")
	_, err = compared(recorded(t, newArm().runs(t), Options{}), nudged.runs(t), Options{Exact: true})
	assert.ErrorContains(t, err, "the file is not exact")
}

func TestAChoiceOfTicksAndJoints(t *testing.T) {
	changed := newArm()
	copy(changed.clips[0].Channels[0].Values[4*5:], turnZ(16))
	whole, few := recorded(t, newArm().runs(t), Options{Every: 1}), recorded(t, newArm().runs(t), Options{Ticks: []int64{3, 10}, Joints: []string{"hand"}})
	for _, c := range []struct {
		text   string
		o      Options
		passed bool
		poses  int
	}{
		{whole, Options{}, false, 62},
		{whole, Options{Ticks: []int64{3, 40}}, true, 2},
		{whole, Options{Joints: []string{"0"}}, true, 62},
		{few, Options{}, false, 2},
		{few, Options{Ticks: []int64{3}}, true, 1},
	} {
		report := mustCompare(t, c.text, changed.runs(t), c.o)
		assert.Equal(t, []any{c.passed, c.poses}, []any{report.Passed, report.Poses}, report.String())
	}
	_, err := compared(few, changed.runs(t), Options{Ticks: []int64{4}})
	assert.ErrorContains(t, err, "the file has no tick 4")
	_, err = compared(few, changed.runs(t), Options{Joints: []string{"rig:shoulder"}})
	assert.ErrorContains(t, err, `the file has no joint "rig:shoulder"`)
}

// What a file's rounded numbers place must be the pose, on rigs of any size and facing.
func TestFilesHoldThePose(t *testing.T) {
	for _, name := range []string{testassets.Knight, "assets/khronos/Fox.glb", "assets/khronos/cesium_man.gltf"} {
		model, err := clips.Load(testassets.Path(t, name), clips.Options{})
		require.NoError(t, err)
		model.Skeleton, model.Clips = model.Skeleton.Turned(3), model.Clips[:1]
		f, err := parse(name, []byte(recorded(t, clipRuns(model), Options{Ticks: []int64{10}})))
		require.NoError(t, err)
		c, pose := f.runs[1].start(), anim.NewPose(model.Skeleton)
		c.step()
		pose.Sample(model.Clips[0], time.Second/6)
		for j, frame := range place(f.runs[1].joints, c.pose) {
			assert.Less(t, frame.at.Sub(exact.V(pose.Position(anim.Joint(j))).Scale(1000)).Len(), 0.1, name)
			assert.Less(t, exact.Degrees(frame.turn.Angle(exact.Q(pose.Orientation(anim.Joint(j))))), 0.01, name)
		}
	}
}

func TestThePictureShowsBothSkeletons(t *testing.T) {
	path := saved(t, "arm.golden", recorded(t, newArm().runs(t), Options{}))
	changed := newArm()
	changed.nodes[2].Rest.Translation[1] = 0.3
	report, err := Check(path, changed.runs(t), Options{})
	require.NoError(t, err)
	file, err := os.Open(report.Picture)
	require.NoError(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	require.NoError(t, err)
	// From the front, the hand is above where it was expected.
	var red, blue []int
	for y := 50; y < 400; y++ {
		for x := 250; x < 320; x++ {
			if r, _, b, _ := picture.At(x, y).RGBA(); r > 3*b {
				red = append(red, y)
			} else if b > 3*r {
				blue = append(blue, y)
			}
		}
	}
	require.True(t, len(red) > 20 && len(blue) > 20)
	assert.Less(t, slices.Max(red), slices.Min(blue))
}

func TestRecordingSparesOtherFiles(t *testing.T) {
	for _, name := range []string{"s.yaml", "line.wav", "README.md", "Makefile"} {
		_, err := Record(saved(t, name, "duration: 1"), newArm().runs(t), Options{})
		assert.ErrorContains(t, err, "not a golden file, so it was not replaced", name)
	}
	_, err := Record(saved(t, "s.golden", "<<<<<<< damaged"), newArm().runs(t), Options{})
	assert.NoError(t, err)
}
