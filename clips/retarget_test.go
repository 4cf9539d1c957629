package clips_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/tool/mannequin"
)

const (
	humanMale = "assets/mesh2motion/human-male.glb"
	avatar    = "assets/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"
	vrmaClip  = "assets/vrm/test.vrma"
)

var limbBones = []anim.Role{
	anim.LeftUpperArm, anim.LeftLowerArm, anim.LeftUpperLeg, anim.LeftLowerLeg,
	anim.RightUpperArm, anim.RightLowerArm, anim.RightUpperLeg, anim.RightLowerLeg,
}

func motions(t testing.TB) *clips.Model {
	return withClips(t, mannequin.Model(), "Jog", "PointLeft", "SitDown", "TurnRight180")
}

// samePlaces asserts that the roles which two rigs share are within a distance,
// in millimetres, once the second's world is taken back through space.
func samePlaces(t *testing.T, a, b *clips.Model, space mgl32.Mat4, limit float64, what string) {
	t.Helper()
	var miss worst
	back := space.Inv()
	together(a, b, 53*time.Millisecond, func(clip string, at time.Duration, a, b still) {
		for _, r := range anim.Roles() {
			if (r < anim.Spine || r > anim.UpperChest) && a.Humanoid.Has(r) && b.Humanoid.Has(r) {
				miss.note(1000*float64(mgl32.TransformCoordinate(b.at(r), back).Sub(a.at(r)).Len()), clip, at, r)
			}
		}
	})
	miss.below(t, limit, what)
}

// Each rig is the mannequin's body put another way, so every joint, to the last
// of the fingers, must come to where the mannequin's does.
func TestRetargetingSeesThroughHowARigIsBuilt(t *testing.T) {
	type edits = []func(*draft)
	source := motions(t)
	for name, c := range map[string]struct {
		edits edits
		limit float64
	}{
		"other bone axes":   {edits{otherAxes}, 1.5},
		"rolled bones":      {edits{rolledArms}, 1.5},
		"A-pose":            {edits{aPose, otherAxes}, 3},
		"palms forward":     {edits{palmsForward, otherAxes}, 1.5},
		"Mixamo":            {edits{otherAxes, mixamoStyle}, 1.5},
		"facing -Z":         {edits{otherAxes, inSpace(about(yAxis, 180).Mat4())}, 1.5},
		"askew, and a doll": {edits{otherAxes, inSpace(about(yAxis, 30).Mat4().Mul4(mgl32.Scale3D(0.1, 0.1, 0.1)))}, 1.5},
		"Z up, in inches":   {edits{otherAxes, inSpace(about(xAxis, 90).Mat4().Mul4(mgl32.Scale3D(39, 39, 39)))}, 1.5},
		"negative scales":   {edits{otherAxes, leftHandedRight}, 1.5},
		"twist joints":      {edits{withTwists, otherAxes}, 1.5},
		"no root":           {edits{func(d *draft) { d.remove("root") }, otherAxes}, 2},
		"no fingers":        {edits{func(d *draft) { d.remove("Proximal", "Distal") }, otherAxes}, 1.5},
		"no toes":           {edits{func(d *draft) { d.remove("Toes") }, otherAxes}, 10},
		"a shorter spine":   {edits{func(d *draft) { d.remove("chest") }, otherAxes}, 10},
		"a longer spine": {edits{func(d *draft) {
			d.add("spine.001", "chest", 0.5, true)
			d.add("spine.002", "upperChest", 0.5, true)
			d.add("neck.001", "head", 0.5, true)
		}, otherAxes}, 10},
		"everything at once": {edits{withTwists, aPose, otherAxes, mixamoStyle, inSpace(about(yAxis, 180).Mat4())}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDraft(c.edits...)
			there := retargeted(t, source, d.model(t))
			samePlaces(t, source, there, d.space, c.limit, "there")
			samePlaces(t, retargeted(t, there, source), there, d.space, c.limit, "and back")
		})
	}
}

func TestASourceMayRestInAnyPose(t *testing.T) {
	source, bound := motions(t), newDraft(otherAxes).model(t)
	posed := retargeted(t, retargeted(t, source, bound), newDraft(otherAxes, midStride).model(t))
	samePlaces(t, source, posed, mgl32.Ident4(), 1.5, "by name")
	samePlaces(t, source, retargeted(t, posed, source), mgl32.Ident4(), 30, "guessed")

	// The skin's space is in centimetres with Z up.
	skin, space := anim.Skin{}, about(xAxis, 90).Mat4().Mul4(mgl32.Scale3D(100, 100, 100))
	for j, world := range atRest(bound).world[1:] {
		skin.Joints, skin.InverseBind = append(skin.Joints, anim.Joint(j+1)), append(skin.InverseBind, space.Mul4(world).Inv())
	}
	posed.Skins = []anim.Skin{skin}
	samePlaces(t, source, retargeted(t, posed, source), mgl32.Ident4(), 2, "from the bind pose")
}

// lowestOfFoot returns the height of the lowest skinned vertex that mostly
// follows a foot, or for a model with no skin, of its toe joint above its rest.
func lowestOfFoot(m *clips.Model, side anim.Side) func(still) float64 {
	type vertex struct {
		mesh  *clips.Mesh
		index int
	}
	var sole []vertex
	foot := m.Humanoid.Joint(anim.LeftFoot.On(side))
	for i := range m.Meshes {
		mesh := &m.Meshes[i]
		for v := range mesh.Joints {
			for k, w := range mesh.Weights[v] {
				if w > 0.5 && mesh.Positions[v][1] < 0.03 && m.Skeleton.Contains(foot, m.Skins[mesh.Skin].Joints[mesh.Joints[v][k]]) {
					sole = append(sole, vertex{mesh, v})
				}
			}
		}
	}
	rest := atRest(m)
	return func(s still) float64 {
		above := func(r anim.Role) float32 { return s.at(r.On(side))[1] - rest.at(r.On(side))[1] }
		if sole == nil {
			return float64(min(above(anim.LeftFoot), above(anim.LeftToes)))
		}
		lowest := math.Inf(1)
		for _, v := range sole {
			var y float32
			skin := &m.Skins[v.mesh.Skin]
			for k, w := range v.mesh.Weights[v.index] {
				if n := v.mesh.Joints[v.index][k]; w > 0 {
					y += w * s.world[skin.Joints[n]].Row(1).Dot(skin.InverseBind[n].Mul4x1(v.mesh.Positions[v.index].Vec4(1)))
				}
			}
			lowest = min(lowest, float64(y))
		}
		return lowest
	}
}

func legLength(m *clips.Model) float32 {
	rest := atRest(m)
	return rest.bone(anim.LeftUpperLeg).Len() + rest.bone(anim.LeftLowerLeg).Len()
}

func TestTheQuaterniusClipsOnOtherBodies(t *testing.T) {
	library := asset(t, testassets.Quaternius)
	onFoot := []string{
		"Idle_Loop", "Idle_Talking_Loop", "Interact", "Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop", "Crouch_Fwd_Loop", "Dance_Loop",
		"Sitting_Enter", "Sitting_Idle_Loop", "Sword_Attack_RM", "Jump_Land",
	}
	if testing.Short() {
		library = withClips(t, library, onFoot...)
	}
	for name, c := range map[string]struct {
		model                *clips.Model
		degrees, height, gap float64
	}{
		"human-male": {asset(t, humanMale), 5, 10, 3},
		"mannequin":  {mannequin.Model(), 5, 15, 3},
		"VRM":        {asset(t, avatar), 20, 10, 10},
		"knight":     {asset(t, testassets.Knight), 31, 25, 20},
	} {
		t.Run(name, func(t *testing.T) {
			m, rest := retargeted(t, library, c.model), atRest(c.model)
			var aim, stretch, height, gap worst
			together(library, m, 17*time.Millisecond, func(clip string, at time.Duration, a, b still) {
				for _, r := range limbBones {
					aim.note(degreesBetween(a.bone(r), b.bone(r)), clip, at, r)
					stretch.note(1000*math.Abs(float64(b.bone(r).Len()-rest.bone(r).Len())), clip, at, r)
				}
			})
			aim.below(t, c.degrees, "limb direction in degrees")
			stretch.below(t, 0.01, "bone length in mm")

			growth, from, onto := legLength(m)/legLength(library), withClips(t, library, onFoot...), withClips(t, m, onFoot...)
			for side := range anim.Side(2) {
				theirs, ours, toes := lowestOfFoot(library, side), lowestOfFoot(m, side), anim.LeftToes.On(side)
				if len(m.Skins) == 0 {
					theirs = lowestOfFoot(&clips.Model{Skeleton: library.Skeleton, Humanoid: library.Humanoid}, side)
				}
				var landed *mgl32.Vec3
				together(from, onto, 37*time.Millisecond, func(clip string, at time.Duration, a, b still) {
					if at == 0 || a.at(toes)[1] > 0.025 {
						landed = nil
					}
					if want := theirs(a); want < 0.01 {
						height.note(1000*math.Abs(ours(b)-want*float64(growth)), clip, at, toes)
					}
					// While the source's toe is down, the target's must travel as that does.
					if offset := b.at(toes).Sub(a.at(toes).Mul(growth)); landed == nil {
						landed = &offset
					} else if clip == "Walk_Loop" || clip == "Jog_Fwd_Loop" || clip == "Idle_Talking_Loop" || clip == "Sitting_Enter" {
						gap.note(1000*math.Hypot(float64(offset[0]-landed[0]), float64(offset[2]-landed[2])), clip, at, toes)
					}
				})
			}
			height.below(t, c.height, "float or sink in mm")
			gap.below(t, c.gap, "slide in mm")

			before, after := 0, 0
			for i, clip := range m.Clips {
				assert.Equal(t, library.Clips[i].Duration(), clip.Duration())
				before, after = before+library.Clips[i].Bytes(), after+clip.Bytes()
			}
			t.Logf("%d bytes become %d", before, after)
			assert.Less(t, after, before*5/4)
		})
	}
}

func TestAVRMAClipOnTheQuaterniusRig(t *testing.T) {
	source := asset(t, vrmaClip)
	var aim, swing worst
	rest := atRest(source)
	together(source, retargeted(t, source, asset(t, testassets.Quaternius)), 17*time.Millisecond, func(clip string, at time.Duration, a, b still) {
		for _, r := range limbBones {
			aim.note(degreesBetween(a.bone(r), b.bone(r)), clip, at, r)
		}
		swing.note(degreesBetween(b.bone(anim.RightUpperArm), rest.bone(anim.RightUpperArm)), clip, at, anim.RightUpperArm)
	})
	aim.below(t, 5, "limb direction in degrees")
	assert.Greater(t, swing.value, 45.0, "the arm moves")
}

func TestALargeHeadStaysMostlyAboveTheGround(t *testing.T) {
	source, knight := withClips(t, asset(t, testassets.Quaternius), "Roll", "Death01"), asset(t, testassets.Knight)
	head := knight.Humanoid.Joint(anim.Head)
	const halfHeight = 0.5 // Of the knight's head.
	var sunk worst
	together(source, retargeted(t, source, knight), 17*time.Millisecond, func(clip string, at time.Duration, _, b still) {
		sunk.note(1-float64(mgl32.TransformCoordinate(mgl32.Vec3{0, halfHeight, 0}, b.world[head])[1])/halfHeight, clip, at, anim.Head)
	})
	sunk.below(t, 0.6, "the part of the head's radius that is under the ground")
}
