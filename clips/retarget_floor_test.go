package clips_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

func TestHipsMayRestAtTheOrigin(t *testing.T) {
	standing := newDraft().at("hips")
	source := newDraft(without("root"), func(d *draft) { d.move("hips", mgl32.Translate3D(standing.Mul(-1).Elem())) }).model(t)
	onto := mannequin.Model()

	for name, c := range map[string]struct{ hips, rise float32 }{
		"standing on the file's ground": {hips: standing.Y()},
		"high above that":               {hips: standing.Y() + 0.5, rise: 0.5},
		"standing where it rests":       {},
		"jumping from there":            {hips: 0.4, rise: 0.4},
	} {
		clip, err := anim.Bake(source.Skeleton, anim.Animation{Channels: []anim.Channel{
			{Property: anim.Translation, Times: []time.Duration{0}, Values: []float32{0, c.hips, 0}},
		}})
		require.NoError(t, err)
		source.Clips = []*anim.Clip{clip}

		toes := sampled(retargeted(t, source, onto), 0).Position(onto.Humanoid.Joint(anim.LeftToes))
		assert.InDelta(t, atRest(onto).at(anim.LeftToes).Y()+c.rise, toes.Y(), 0.01, name)
	}
}

// The cartoon's mesh is only its bounds, which reach far above its head.
func TestNormalizedBoundsCountAsTheFractionsTheyStandFor(t *testing.T) {
	cartoon := newDraft(otherAxes, func(d *draft) {
		d.move("leftUpperLeg", mgl32.Scale3D(0.4, 0.4, 0.4))
		d.move("rightUpperLeg", mgl32.Scale3D(0.4, 0.4, 0.4))
	}).model(t)
	head := cartoon.Humanoid.Joint(anim.Head)
	fromUnitBox := atRest(cartoon).world[head].Inv().Mul4(mgl32.Scale3D(2.5, 2.5, 2.5))
	cartoon.Skins = []anim.Skin{{Joints: []anim.Joint{head}, InverseBind: []mgl32.Mat4{fromUnitBox}}}
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, cartoon))

	upsideDown := withClips(t, mannequin.Model())
	hips := upsideDown.Humanoid.Joint(anim.Hips)
	clip, err := anim.Bake(upsideDown.Skeleton, anim.Animation{Channels: []anim.Channel{
		{Joint: hips, Property: anim.Rotation, Times: []time.Duration{0}, Values: []float32{1, 0, 0, 0}},
	}})
	require.NoError(t, err)
	upsideDown.Clips = []*anim.Clip{clip}

	headHeight := func(accessor string) float32 {
		end := 20 + binary.LittleEndian.Uint32(file.Bytes()[12:])
		d := &document{bin: slices.Clone(file.Bytes()[end+8:])}
		require.NoError(t, json.Unmarshal(file.Bytes()[20:end], &d.root))
		positions := d.set("accessors[+]", `{"type":"VEC3","count":1,`+accessor+"}")
		d.set("meshes", fmt.Sprintf(`[{"primitives":[{"attributes":{"POSITION":%d}}]}]`, positions))
		d.set("nodes[+]", `{"mesh":0,"skin":0}`)
		m, err := clips.Decode(d.glb(), clips.Options{})
		require.NoError(t, err)
		return sampled(retargeted(t, upsideDown, m), 0).Position(head).Y()
	}
	want := headHeight(`"componentType":5126,"min":[0,0,0],"max":[1,1,1]`)
	require.Greater(t, want, headHeight(`"componentType":5126`)+0.1)
	assert.InDelta(t, want, headHeight(`"componentType":5122,"normalized":true,"min":[0,0,0],"max":[32767,32767,32767]`), 1e-4)
}
