package tests

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/layers"
)

// steadyLayer makes the same request on every tick.
type steadyLayer struct {
	port    string
	request arbiter.Request
	goal    anim.Goal
	slots   []anim.Slot
}

func (l steadyLayer) Ports() ([]string, arbiter.Capacity) {
	return []string{l.port}, arbiter.Capacity{Requests: 1, Goals: 1}
}
func (l steadyLayer) Slots() []anim.Slot            { return l.slots }
func (steadyLayer) Due(time.Duration) time.Duration { return layers.Never }
func (steadyLayer) Advance(*layers.Step)            {}
func (steadyLayer) Save(dst []byte) []byte          { return dst }
func (steadyLayer) Restore([]byte) error            { return nil }
func (l steadyLayer) Request(_ *layers.Step, ports []*arbiter.Port) {
	ports[0].Request(l.request)
	ports[0].Goal(&l.goal, 1<<20, l.goal.Joint)
}

func TestExplainDividesAJointAmongPorts(t *testing.T) {
	d := poise.Mannequin()
	s, h := d.Rig().Skeleton(), d.Model().Humanoid
	head := h.Joint(anim.Head)
	c, err := d.NewWith(1,
		steadyLayer{port: "high", request: arbiter.Request{Source: anim.SlotSource(0), Weight: 0.5, Rank: 20}, slots: anim.NewSlots(s, 1)},
		steadyLayer{port: "a", request: arbiter.Request{Weight: 0.9, Rank: 10}, goal: anim.Goal{Kind: anim.Shift, Joint: h.Joint(anim.Hips), Axis: mgl32.Vec3{0, 0.1, 0}, Weight: 0.5}},
		steadyLayer{port: "b", request: arbiter.Request{Weight: 0.6, Rank: 10}, goal: anim.Goal{Kind: anim.Turn, Joint: h.Joint(anim.LeftHand), Axis: mgl32.Vec3{0, 1, 0}, Angle: 1, Weight: 1}},
	)
	require.NoError(t, err)
	require.NoError(t, c.Tick(time.Second))
	x, err := c.Explain(head)
	require.NoError(t, err)

	var got []string
	for _, p := range x.Clips {
		line := fmt.Sprintf("%s %.2f", p.Port, p.Share)
		for _, taker := range p.TakenBy {
			line += fmt.Sprintf(", %s %.2f", taker.Port, taker.Share)
		}
		got = append(got, line)
	}
	// Rank 10 asks for 1.5 of the half that is left, so it is scaled by two thirds.
	assert.Equal(t, []string{"high 0.50", "b 0.20, high 0.30, a 0.10", "a 0.30, high 0.45, b 0.15", "locomotion 0.00, high 0.50, b 0.20, a 0.30"}, got)
	assert.Empty(t, x.Clips[0].Clip)
	assert.Zero(t, x.Rest)
	assert.Equal(t, c.Pose().Position(head), x.Position)

	require.Len(t, x.Goals, 1, "turning the hand leaves the head alone")
	assert.Equal(t, poise.GoalEffect{Port: "a", Kind: "shift", Joint: "hips", Weight: 0.5, Moved: x.Goals[0].Moved}, x.Goals[0])
	assert.InDelta(t, 0.05, x.Goals[0].Moved, 1e-6)
	assert.Contains(t, x.String(), "IK: a's shift goal on hips, at weight 0.500, moves it 50.0 mm")

	for _, j := range []anim.Joint{anim.NoJoint, anim.Joint(s.Len())} {
		_, err = c.Explain(j)
		assert.ErrorContains(t, err, "there is no joint")
	}
}

func TestExplainAccountsForEveryShare(t *testing.T) {
	d := poise.Mannequin()
	c := d.New(3)
	require.NoError(t, c.SetDialogue(layers.Speaking))
	_, err := c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{})
	require.NoError(t, err)
	_, err = c.PointAt(mgl32.Vec3{3, 1.5, 8}, layers.PointOptions{})
	require.NoError(t, err)
	kinds := map[string]bool{}
	for range 20 {
		require.NoError(t, c.Tick(90*time.Millisecond))
		for j := range anim.Joint(d.Rig().Skeleton().Len()) {
			x, err := c.Explain(j)
			require.NoError(t, err)
			whole := x.Rest
			for _, p := range x.Clips {
				accounted := p.Share
				for _, taker := range p.TakenBy {
					accounted += taker.Share
				}
				require.InDelta(t, p.Desired*p.Mask, accounted, 1e-5, x.String())
				if kinds["added"] = kinds["added"] || p.Additive; !p.Additive {
					whole += p.Share
				}
			}
			require.InDelta(t, 1, whole, 1e-5, x.String())
			for _, g := range x.Goals {
				kinds[g.Port+" "+g.Kind] = true
			}
		}
	}
	for _, kind := range []string{"added", "point aim", "locomotion reach"} {
		assert.True(t, kinds[kind], kind)
	}
}
