package propose

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
)

// quicken makes one of a model's clips play faster.
func quicken(m *clips.Model, name string, speed float64) {
	c := testtools.Must(m.Clip(name))
	m.Clips[slices.Index(m.Clips, c)] = testtools.Must(clips.Cut(m, c, name, clips.CutOptions{Speed: speed}))
}

func TestSidewaysClipsAreChosenByPace(t *testing.T) {
	m := mannequinWith("Idle=Idle", "Jog=Jog", "Jog_Backwards=WalkBack", "Running_Strafe_Left=StrafeLeft", "Walk=Walk", "Walk_Backwards=WalkBack")
	quicken(m, "Jog_Backwards", 2.2)
	quicken(m, "Running_Strafe_Left", 2.6)
	p, _ := proposed(t, encoded(m), nil)
	assert.Equal(t, "Walk_Backwards", uses(p)["locomotion.backward"])
	assert.Equal(t, "Running_Strafe_Left", uses(p)["locomotion.strafeLeft"])
	assert.Equal(t, "Jog_Backwards", uses(p)["locomotion.gaits.jog.backward"])
}

func TestAJumpThatTravelsIsAnAction(t *testing.T) {
	p, def := proposed(t, encoded(mannequinWith("Idle=Idle", "Walk=Walk", "Running Jump=Jog", "Jump_Forward=Jog")), nil)
	assert.Contains(t, p.Text, `runningJump: "Running Jump"`)
	assert.Contains(t, p.Text, "jumpForward: Jump_Forward")
	assert.Len(t, def.Model().Clips, 4+len(poise.MannequinSpec().Model.Clips), "neither was cut")
	assert.Empty(t, p.Left)
}

func TestALoneClipHasItsFilesName(t *testing.T) {
	p, _ := proposed(t, encoded(mannequinWith("Idle=Idle")), map[string][]byte{
		"emote-talk.glb":  encoded(mannequinWith("PK1_Conv_v2=Talk")),
		"hero-listen.glb": encoded(mannequinWith("Walk=Walk")),
	})
	assert.Equal(t, map[string]string{"idle": "Idle", "talk": "PK1_Conv_v2", "locomotion.walk": "Walk"}, uses(p))
}

// blob returns a model of one node, with clips that take it through some sizes.
func blob(values map[string][]float32) *clips.Model {
	m := &clips.Model{Skeleton: testtools.Must(anim.NewSkeleton([]anim.Node{{Name: "blob", Parent: -1, Rest: anim.Identity()}}))}
	for name, sizes := range values {
		ch := anim.Channel{Property: anim.Scale}
		for i, size := range sizes {
			ch.Times = append(ch.Times, time.Duration(i)*time.Second)
			ch.Values = append(ch.Values, size, size, size)
		}
		m.Clips = append(m.Clips, testtools.Must(anim.Bake(m.Skeleton, anim.Animation{Name: name, Channels: []anim.Channel{ch}})))
	}
	return m
}

func TestAModelOfOneNodeLoads(t *testing.T) {
	p, _ := proposed(t, encoded(blob(map[string][]float32{"Idle": {1, 2, 1}})), nil)
	assert.Equal(t, "Idle", uses(p)["idle"])

	p, _ = proposed(t, encoded(blob(nil)), nil)
	assert.Contains(t, p.Text, "Still: {still: true}")
}

func TestStandingUpIsNoIdle(t *testing.T) {
	m := mannequinWith("Idle=Idle", "Standing=StandUp")
	m.Humanoid = anim.Humanoid{}
	p, err := From([]Source{{Path: "m.glb", Model: m}})
	assert.NoError(t, err)
	assert.Len(t, p.Guesses, 1)
	assert.Contains(t, p.Text, "standing: Standing")
}

func TestARigWithNoRolesThatOnlyWalksGetsAStillIdle(t *testing.T) {
	m := mannequinWith("Walk=Walk")
	nodes := make([]anim.Node, m.Skeleton.Len())
	for j := range anim.Joint(len(nodes)) {
		nodes[j] = anim.Node{Parent: int(m.Skeleton.Parent(j)), Rest: m.Skeleton.Rest(j)}
	}
	nodes[m.Humanoid.Joint(anim.LeftShoulder)].Parent = int(m.Humanoid.Joint(anim.Head)) // No person has that shape.
	m.Skeleton = testtools.Must(anim.NewSkeleton(nodes))
	m.Clips[0] = testtools.Must(anim.Bake(m.Skeleton, m.Clips[0].Animation()))
	m.Humanoid = anim.Humanoid{}
	p, err := From([]Source{{Path: "m.glb", Model: m}})
	assert.NoError(t, err)
	assert.Equal(t, map[string]string{"idle": "Still", "locomotion.walk": "Walk"}, uses(p))
	assert.Contains(t, p.Text, "Still: {clip: Walk, still: true}", "its rest is a T-pose")

	fox := testtools.Must(clips.Load(testassets.Path(t, testassets.Fox), clips.Options{}))
	fox.Clips = []*anim.Clip{testtools.Must(fox.Clip("Walk"))}
	assert.Contains(t, testtools.Must(From([]Source{{Path: "m.glb", Model: fox}})).Text, "Still: {still: true}")
}

func TestARigThatIsPlainlyNotInMetresIsScaled(t *testing.T) {
	for factor, want := range map[float64]string{0.01: "100", 0.5: "", 1: "", 3: "", 10: "0.1", 100: "0.01", 1000: "0.001"} {
		m := mannequinWith("Idle=Idle", "Walk=Walk")
		m.Skeleton = testtools.Must(m.Skeleton.Scaled(factor))
		p, def := proposed(t, encoded(m), nil)
		if want == "" {
			assert.NotContains(t, p.Text, "scale:")
			continue
		}
		assert.Contains(t, p.Text, "scale: "+want+" ")
		assert.Contains(t, p.Text, "1.30 m/s")
		hips := anim.NewPose(def.Model().Skeleton).Position(def.Model().Humanoid.Joint(anim.Hips))
		assert.Less(t, hips.Sub(mgl32.Vec3{0, 0.95, 0}).Len(), float32(0.1))
	}

	fox := testtools.Must(clips.Load(testassets.Path(t, "assets/khronos/Fox.glb"), clips.Options{}))
	assert.Contains(t, testtools.Must(From([]Source{{Path: "m.glb", Model: fox}})).Text, "scale: 0.01 ")
}

func TestEveryClipIsAccountedFor(t *testing.T) {
	m := testtools.Must(clips.Load(testassets.Path(t, testassets.Knight), clips.Options{}))
	p := testtools.Must(From([]Source{{Path: "m.glb", Model: m}}))
	set, left, _ := strings.Cut(p.Text, "# Not used:")
	for _, c := range m.Clips {
		word := `[ {]` + c.Name() + `[ ,:}\n]`
		if slices.ContainsFunc(p.Left, func(l Left) bool { return slices.Contains(l.Clips, c.Name()) }) {
			assert.Regexp(t, word, left)
			assert.NotRegexp(t, word, set)
		} else {
			assert.Regexp(t, word, set)
		}
	}
	assert.Equal(t, "Running_Strafe_Right", uses(p)["locomotion.strafeRight"])
}
