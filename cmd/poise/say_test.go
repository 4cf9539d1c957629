package main

import (
	"image/gif"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
)

func TestSayBakesTheLipsOfALine(t *testing.T) {
	line := strings.TrimSuffix(testassets.Path(t, "assets/speech/austen-0880.wav"), ".wav")
	inFolder(t, nil)
	r := call("say builtin:guide -o out.glb", line+".wav", "--timing", line+".json")
	require.Zero(t, r.status, r.messages)

	baked := loadOutput(t)
	require.Len(t, baked.Clips, 1)
	assert.Equal(t, "austen-0880", baked.Clips[0].Name())

	// The middles of the vowel of "not", and of the P of "disposed".
	for at, viseme := range map[time.Duration]string{725 * time.Millisecond: "viseme_aa", 1705 * time.Millisecond: "viseme_PP"} {
		pose := anim.NewPose(baked.Skeleton)
		pose.Sample(baked.Clips[0], at)
		assert.Equal(t, viseme, strongestViseme(pose), at)
	}
}

func strongestViseme(pose *anim.Pose) (name string) {
	var most float32
	for j := range anim.Joint(pose.Skeleton().Len()) {
		for i, morph := range pose.Skeleton().Morphs(j) {
			if weight := pose.Morph(j, i); weight > most && strings.HasPrefix(morph.Name, "viseme_") {
				most = weight
				name = morph.Name
			}
		}
	}
	return name
}

func TestSayBlinksInAShortLine(t *testing.T) {
	line := testassets.Path(t, "assets/speech/austen-0880.wav")
	inFolder(t, nil)
	require.Zero(t, call("say builtin:guide -o out.glb", line).status)

	baked := loadOutput(t)
	pose := anim.NewPose(baked.Skeleton)
	var shut float32
	for at := time.Duration(0); at < time.Second; at += 10 * time.Millisecond {
		pose.Sample(baked.Clips[0], at)
		for j := range anim.Joint(baked.Skeleton.Len()) {
			for i, morph := range baked.Skeleton.Morphs(j) {
				if morph.Name == "eyeBlinkLeft" {
					shut = max(shut, pose.Morph(j, i))
				}
			}
		}
	}
	assert.Greater(t, shut, float32(0.9))
}

func TestSayShowsAModelWithNoHeadAndWarnsOfItsFace(t *testing.T) {
	fox := testassets.Path(t, "assets/khronos/Fox.glb")
	inFolder(t, map[string]string{"line.wav": silence(), "fox.yaml": "model: " + fox + "\nset: {idle: Survey}"})
	r := call("say fox.yaml line.wav --frames 1 -o out.png")
	require.Zero(t, r.status, r.messages)
	assert.Contains(t, r.messages, "warning: the mouth will not move: the rig needs a jaw joint")
	assert.Contains(t, r.messages, "warning: the eyes will not blink")
	assert.Contains(t, call("say fox.yaml line.wav --camera face -o out.png").messages, "needs a head")
}

func TestInspectNamesTheMorphTargets(t *testing.T) {
	assert.Contains(t, succeed(t, "inspect builtin:guide"), "viseme_TH")
}

func TestSayDrawsAFilmOrASheet(t *testing.T) {
	inFolder(t, map[string]string{"line.wav": silence()})
	const small = " line.wav --frames 2 --width 48 --height 32 -o "
	succeed(t, "say builtin:guide"+small+"out.gif")
	film := testtools.Must(gif.DecodeAll(strings.NewReader(contents(t, "out.gif"))))
	assert.Len(t, film.Image, 2)
	assert.Equal(t, 48, film.Config.Width)

	require.Zero(t, call("say builtin:mannequin"+small+"out.png").status) // It has no face, and is warned of that.
	sheet := testtools.Must(png.DecodeConfig(strings.NewReader(contents(t, "out.png"))))
	assert.GreaterOrEqual(t, sheet.Width, 2*48)
}

func TestSayNamesWhatIsWrong(t *testing.T) {
	inFolder(t, map[string]string{
		"line.wav":  silence(),
		"line.mp3":  "ID3\x04\x00\x00\x00\x00\x00\x00",
		"long.json": `{"phonemes": [{"phoneme": "P", "start": 0, "end": 9}]}`,
		"odd.json":  `{"phonemes": [{"phoneme": "P", "start": "soon", "end": 9}]}`,
	})
	for line, want := range map[string]string{
		"line.wav -o out.mp4":                    `a .gif, a .png or a .glb, not "out.mp4"`,
		"line.mp3 -o out.gif":                    "line.mp3: ",
		"none.wav -o out.gif":                    "none.wav",
		"line.wav -o out.gif --timing long.json": "long.json: phonemes[0]",
		"line.wav -o out.gif --timing odd.json":  "odd.json: phonemes[0]",
	} {
		r := call("say builtin:guide " + line)
		assert.NotZero(t, r.status, line)
		assert.Contains(t, r.messages, want, line)
		assert.NoFileExists(t, "out.gif", line)
	}
}
