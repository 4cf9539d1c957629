package face_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/face"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnExpressionBlendsHoldsAndGivesWayToTheEmotion(t *testing.T) {
	c := wearing(t, head(nil, "happy sad angry"), "")
	c.SetEmotion("sad")
	wait(t, c, 150*time.Millisecond)
	assertWeights(t, weights{"sad": 0.4}, showing(c))
	wait(t, c, 150*time.Millisecond)

	require.NoError(t, feature.Give(c, face.Express{Expression: weights{"happy": 0.6}, Hold: time.Second}))
	wait(t, c, 150*time.Millisecond)
	assertWeights(t, weights{"sad": 0.4, "happy": 0.3}, showing(c))
	c.SetEmotion("angry")
	require.NoError(t, c.Tick(time.Second))
	assertWeights(t, weights{"angry": 0.4, "happy": 0.3}, showing(c), "half way on, whatever the ticks")

	c.SetEmotion("wistful")
	wait(t, c, 300*time.Millisecond)
	assert.Empty(t, showing(c))
	assertWeights(t, weights{"happy": 1}, expressing(t, c, weights{"happy": 1}))
	assert.Empty(t, expressing(t, c, weights{}))

	assert.ErrorContains(t, feature.Give(c, face.Express{Expression: weights{"hapy": 1}}), `the closest is "happy"`)
	assert.ErrorContains(t, feature.Give(c, face.Express{Expression: weights{"happy": 2}}), "out of range")
}

func TestVRMRulesHold(t *testing.T) {
	for name, c := range map[string]struct {
		happy, blink string
		given, want  weights
	}{
		"none":                    {`{}`, `{}`, weights{"happy": 0.3, "blink": 0.6}, weights{"happy": 0.3, "blink": 0.6}},
		"blend":                   {`{"overrideBlink": "blend"}`, `{}`, weights{"happy": 0.25, "blink": 0.8}, weights{"happy": 0.25, "blink": 0.6}},
		"block":                   {`{"overrideBlink": "block"}`, `{}`, weights{"happy": 0.1, "blink": 1}, weights{"happy": 0.1}},
		"another group":           {`{"overrideMouth": "block"}`, `{}`, weights{"happy": 1, "blink": 1}, weights{"happy": 1, "blink": 1}},
		"binary, under a half":    {`{"isBinary": true, "overrideBlink": "blend"}`, `{}`, weights{"happy": 0.5, "blink": 1}, weights{"blink": 1}},
		"binary, over a half":     {`{"isBinary": true, "overrideBlink": "blend"}`, `{}`, weights{"happy": 0.6, "blink": 1}, weights{"happy": 1}},
		"a binary one, held back": {`{"overrideBlink": "blend"}`, `{"isBinary": true}`, weights{"happy": 0.1, "blink": 1}, weights{"happy": 0.1}},
	} {
		t.Run(name, func(t *testing.T) {
			bound := func(text string, morph int) string {
				return strings.Replace(strings.TrimSuffix(text, "}")+fmt.Sprintf(`, "binds": [%d, 1]}`, morph), "{,", "{", 1)
			}
			character := wearing(t, head(avatar(map[string]string{"happy": bound(c.happy, 0), "blink": bound(c.blink, 1)}), "happy blink"), "")
			assertWeights(t, c.want, expressing(t, character, c.given))
			layer, _ := feature.LayerOf[*face.Layer](character)
			assertWeights(t, c.want, maps.Collect(layer.Expressions()))
		})
	}
}

func TestAnActionTakesOnlyTheMorphsThatItMoves(t *testing.T) {
	c := wearing(t, head(nil, "grin happy"), "")
	both := weights{"grin": 0.5, "happy": 0.5}
	testtools.Must(c.Play("dance", layers.PlayOptions{}))
	assertWeights(t, both, expressing(t, c, both))

	testtools.Must(c.Play("grin", layers.PlayOptions{}))
	wait(t, c, time.Second)
	assertWeights(t, weights{"grin": 1, "happy": 0.5}, showing(c))

	// The explanation of each says as much.
	for morph, want := range []float32{0, 1} {
		why := testtools.Must(c.ExplainMorph(1, morph))
		i := slices.IndexFunc(why.Clips, func(c poise.Contribution) bool { return c.Port == "face" })
		assert.Equal(t, want, why.Clips[i].Share)
	}
}

func rising(start time.Duration, from float32, count int) face.Frames {
	chunk := face.Chunk{Names: []string{"tongueOut", "JawOpen"}, Start: start, Rate: 10}
	for i := range count {
		chunk.Frames = append(chunk.Frames, []float32{1, from + 0.1*float32(i)})
	}
	return face.Frames{FaceFrames: chunk}
}

func TestStreamedFramesTakeTheChannelsThatTheyName(t *testing.T) {
	c := wearing(t, head(nil, "jaw_open browInnerUp"), "")
	expressing(t, c, weights{"surprised": 1})
	require.NoError(t, feature.Give(c, rising(0, 0.1, 3)))
	require.NoError(t, feature.Give(c, rising(300*time.Millisecond, 0.4, 3)))

	wait(t, c, 250*time.Millisecond)
	assertWeights(t, weights{"jaw_open": 0.35, "browInnerUp": 0.9}, showing(c), "between two chunks")
	wait(t, c, 350*time.Millisecond)
	assertWeights(t, weights{"jaw_open": 0.6, "browInnerUp": 0.9}, showing(c), "waiting for a late one")
	wait(t, c, 500*time.Millisecond)
	assertWeights(t, weights{"jaw_open": 0.35, "browInnerUp": 0.9}, showing(c), "the expression again")

	expressing(t, c, weights{})
	require.NoError(t, feature.Give(c, rising(0, 0.1, 9)))
	wait(t, c, 200*time.Millisecond)
	require.NoError(t, c.SetDialogue(layers.Interrupted))
	wait(t, c, 110*time.Millisecond)
	assert.Empty(t, showing(c))
}

func TestBadFramesAreRefusedWhole(t *testing.T) {
	c := wearing(t, head(nil, "jawOpen other"), "")
	require.NoError(t, feature.Give(c, rising(0, 0, 3)))
	before := testtools.Must(c.Checksum())
	for want, chunk := range map[string]face.Chunk{
		"frame 1 has 2 weights, and there are 1 names": {Names: []string{"jawOpen"}, Rate: 30, Frames: [][]float32{{0}, {0, 0}}},
		"it needs a rate":               {Names: []string{"jawOpen"}, Frames: [][]float32{{0}}},
		"the rig has none of its names": {Names: []string{"jawOpne"}, Rate: 30, Frames: [][]float32{{0}}},
		"a stream keeps its names":      {Names: []string{"other"}, Start: time.Second, Rate: 30, Frames: [][]float32{{0}}},
		"weights would be waiting":      {Names: slices.Repeat([]string{"other"}, 256), Rate: 30, Frames: slices.Repeat([][]float32{make([]float32, 256)}, 4097)},
	} {
		assert.ErrorContains(t, feature.Give(c, face.Frames{FaceFrames: chunk}), want)
	}
	assert.Equal(t, before, testtools.Must(c.Checksum()))
}

func TestAFaceSurvivesASnapshotAndTicksWithoutAllocating(t *testing.T) {
	model := head(avatar(map[string]string{"happy": `{"binds": [1, 1]}`}), "jawOpen smile")
	c := wearing(t, model, "")
	require.NoError(t, feature.Give(c, face.Express{Expression: weights{"happy": 1}, Hold: 400 * time.Millisecond}))
	require.NoError(t, feature.Give(c, rising(0, 0.1, 8)))
	wait(t, c, 150*time.Millisecond)

	var saved, received poise.Snapshot
	require.NoError(t, c.Save(&saved))
	require.NoError(t, received.UnmarshalBinary(testtools.Must(saved.MarshalBinary())))
	other := wearing(t, model, "")
	expressing(t, other, weights{"jawOpen": 1})
	require.NoError(t, other.Restore(&received))
	for range 50 {
		require.Equal(t, showing(c), showing(other))
		require.Equal(t, testtools.Must(c.Checksum()), testtools.Must(other.Checksum()))
		wait(t, c, 20*time.Millisecond)
		wait(t, other, 20*time.Millisecond)
	}

	require.NoError(t, c.Restore(&saved))
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_ = c.Tick(10 * time.Millisecond)
		c.Pose()
	}))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		_ = c.Save(&saved)
		_ = c.Restore(&saved)
	}))
}

func FuzzRestore(f *testing.F) {
	c := testtools.Must(define(head(nil, "jawOpen smile"), "presence: {}")).New(1)
	layer, _ := feature.LayerOf[*face.Layer](c)
	_ = feature.Give(c, face.Express{Expression: weights{"smile": 1}})
	_ = feature.Give(c, rising(0, 0.1, 3))
	_ = c.Tick(100 * time.Millisecond)
	f.Add(layer.Save(nil))

	f.Fuzz(func(t *testing.T, data []byte) {
		before := layer.Save(nil)
		if layer.Restore(data) != nil {
			require.Equal(t, before, layer.Save(nil))
			return
		}
		require.NoError(t, c.Tick(50*time.Millisecond))
		c.Pose()
	})
}
