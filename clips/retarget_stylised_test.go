package clips_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
	"github.com/poise/poise/layers"
)

// hangFrom gives some joints another parent, and leaves them where they are.
func hangFrom(parent string, names ...string) func(*draft) {
	return func(d *draft) {
		for _, name := range names {
			d.joints[d.index(name)].parent = parent
		}
	}
}

func without(words ...string) func(*draft) { return func(d *draft) { d.remove(words...) } }

var (
	detachedFeet  = hangFrom("root", "leftFoot", "rightFoot")
	detachedHands = hangFrom("root", "leftHand", "rightHand")
	handless      = without("Hand", "Proximal", "Distal")
)

// Each rig is the mannequin's body, so its joints must come to where the mannequin's do.
func TestStylisedRigsBorrowAndLendClips(t *testing.T) {
	type edits = []func(*draft)
	source := withClips(t, mannequin.Model(), "Jog", "Wave", "TurnRight180")
	for name, c := range map[string]struct {
		edits edits
		limit float64
	}{
		"detached feet":           {edits{detachedFeet}, 2},
		"detached feet and hands": {edits{aPose, detachedFeet, detachedHands, otherAxes, mixamoStyle}, 4},
		"feet on the hips":        {edits{hangFrom("hips", "leftFoot", "rightFoot"), otherAxes}, 2},
		"feet with no parent":     {edits{hangFrom("", "leftFoot", "rightFoot"), otherAxes}, 2},
		"no hands":                {edits{handless, otherAxes}, 2},
		"one spine joint":         {edits{without("chest", "upperChest", "neck"), otherAxes}, 20},
	} {
		t.Run(name, func(t *testing.T) {
			there := retargeted(t, source, newDraft(c.edits...).model(t))
			samePlaces(t, source, there, mgl32.Ident4(), c.limit, "there")
			samePlaces(t, retargeted(t, there, source), there, mgl32.Ident4(), c.limit, "and back")
		})
	}
}

func TestAStylisedRigsClipIsMirrored(t *testing.T) {
	source := withClips(t, mannequin.Model(), "WalkStartLeft90")
	stylised := retargeted(t, source, newDraft(detachedFeet, handless, otherAxes).model(t))
	for _, m := range []*clips.Model{source, stylised} {
		image, err := clips.Mirror(m, m.Clips[0], "image")
		require.NoError(t, err)
		m.Clips = []*anim.Clip{image}
	}
	samePlaces(t, source, stylised, mgl32.Ident4(), 3, "mirrored")
}

// borrower returns a character with the mannequin's clips and set on another model.
func borrower(t *testing.T, m *clips.Model) *poise.Character {
	t.Helper()
	spec := poise.MannequinSpec()
	var err error
	spec.Clips, err = clips.Retarget(spec.Model, m)
	require.NoError(t, err)
	spec.Model = m

	def, err := poise.Define(spec)
	require.NoError(t, err)
	return def.New(1)
}

// Blends, masks, foot IK and aiming must leave the ends where they are on a rig of whole limbs.
func TestDetachedEndsStayOnTheirLimbsInACharacter(t *testing.T) {
	whole := borrower(t, newDraft(otherAxes).model(t))
	detached := borrower(t, newDraft(otherAxes, detachedFeet, detachedHands).model(t))
	for _, c := range []*poise.Character{whole, detached} {
		require.NoError(t, c.SetDialogue(layers.Speaking))
		_, err := c.MoveTo([]mgl32.Vec3{{1, 0, 1}, {-1, 0, 2}}, layers.MoveOptions{})
		require.NoError(t, err)
		_, err = c.PointAt(mgl32.Vec3{3, 2.5, 4}, layers.PointOptions{})
		require.NoError(t, err)
	}

	var gap, miss worst
	posed := func(c *poise.Character) still {
		require.NoError(t, c.Tick(20*time.Millisecond))
		return still{Model: c.Definition().Model(), world: c.Pose().Matrices(nil)}
	}
	for range 250 {
		want := posed(whole)
		got := posed(detached)
		for _, r := range []anim.Role{anim.LeftHand, anim.RightHand, anim.LeftFoot, anim.RightFoot} {
			onBone := func(s still) mgl32.Vec3 {
				return mgl32.TransformCoordinate(s.at(r), s.world[s.Humanoid.Joint(r-1)].Inv())
			}
			gap.note(1000*float64(onBone(got).Sub(onBone(want)).Len()), "the run", whole.Now(), r)
			miss.note(1000*float64(got.at(r).Sub(want.at(r)).Len()), "the run", whole.Now(), r)
		}
	}
	gap.below(t, 0.1, "millimetres off the bone")
	miss.below(t, 3, "millimetres from the whole rig's")
	assert.Zero(t, testing.AllocsPerRun(5, func() { detached.Pose() }))
}

// A character that has borrowed nothing plays as it did before such limbs had roles.
func TestAStylisedRigsOwnClipsArePlayedAsAuthored(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, newDraft(detachedFeet).model(t)))
	m, err := clips.Decode(file.Bytes(), clips.Options{})
	require.NoError(t, err)

	assert.True(t, m.Humanoid.HasLegs())
	assert.False(t, clips.NewLibrary(m).Model().Humanoid.Has(anim.LeftUpperLeg))
	assert.True(t, clips.NewLibrary(retargeted(t, motions(t), m)).Model().Humanoid.HasLegs())
}
