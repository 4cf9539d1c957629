package tests

import (
	"encoding/binary"
	"errors"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
)

func must[T any](v T, err error) T { return testtools.Must(v, err) }

func run(t *testing.T, c *poise.Character, ticks int) (events []layers.Event) {
	for stepper := (poise.Stepper{}); stepper.Tick < int64(ticks); {
		require.NoError(t, c.Tick(stepper.Next()))
		for _, e := range c.Events() {
			e.ID = 0
			events = append(events, e)
		}
	}
	return events
}

func weight(c *poise.Character, port string) float32 {
	_, w := c.Weight(port)
	return w
}

func TestStepperNeverDrifts(t *testing.T) {
	s, sum := poise.Stepper{Rate: 60}, time.Duration(0)
	assert.Equal(t, []time.Duration{16_666_666, 16_666_667, 16_666_667}, []time.Duration{s.Next(), s.Next(), s.Next()})
	for s.Tick = 0; s.Tick < 60*3600; {
		sum += s.Next()
	}
	assert.Equal(t, time.Hour, sum)
}

// lookAt is a seventh layer, made from the public API alone: it turns the head
// to a point in the world.
type lookAt struct {
	port   string
	head   anim.Joint
	target mgl32.Vec3
	weight float32 // Its only state.
}

func (l *lookAt) Ports() ([]string, arbiter.Capacity) {
	return []string{l.port}, arbiter.Capacity{Goals: 1}
}

func (l *lookAt) Due(time.Duration) time.Duration { return layers.Never }

func (l *lookAt) Advance(s *layers.Step) {
	l.weight = min(l.weight+float32((s.Now-s.From).Seconds()/0.5), 1)
}

func (l *lookAt) Request(s *layers.Step, ports []*arbiter.Port) {
	target := s.Root().Matrix().Inv().Mul4x1(l.target.Vec4(1)).Vec3()
	goal := anim.Goal{Kind: anim.Aim, Joint: l.head, Tip: l.head, Axis: mgl32.Vec3{0, 0, 1}, Target: target, Weight: l.weight}
	ports[0].Goal(&goal, arbiter.RankPoint+1, l.head)
}

func (l *lookAt) Save(dst []byte) []byte {
	return binary.LittleEndian.AppendUint32(dst, math.Float32bits(l.weight))
}

func (l *lookAt) Restore(saved []byte) error {
	if l.port == "broken" {
		return errors.New("refused")
	}
	l.weight = math.Float32frombits(binary.LittleEndian.Uint32(saved))
	return nil
}

func newLookAt(port string, x float32) *lookAt {
	return &lookAt{port: port, head: poise.Mannequin().Model().Humanoid.Joint(anim.Head), target: mgl32.Vec3{x, 2, 9}}
}

func TestASeventhLayerJoinsTheArbiter(t *testing.T) {
	look := newLookAt("look", 4)
	c := must(poise.Mannequin().NewWith(1, look))
	off := func() float64 {
		head := c.Root().Matrix().Mul4(c.Pose().Matrices(nil)[look.head])
		return math.Acos(min(float64(head.Col(2).Vec3().Dot(look.target.Sub(head.Col(3).Vec3()).Normalize())), 1)) * 180 / math.Pi
	}
	var start poise.Snapshot
	require.NoError(t, c.Save(&start))
	require.NoError(t, c.SetDialogue(layers.Speaking))
	must(c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{}))
	must(c.PointAt(mgl32.Vec3{-3, 1, 9}, layers.PointOptions{}))
	run(t, c, 120)
	assert.Contains(t, c.Ports(), "look")
	assert.Less(t, off(), 0.1, "it looks while walking, talking and pointing")

	must(c.Play("wave", layers.PlayOptions{}))
	run(t, c, 30)
	assert.Greater(t, off(), 10.0, "an action outranks it")

	require.NoError(t, c.Restore(&start))
	assert.Zero(t, look.weight)
}

func TestTheOrderOfExtraLayersDoesNotMatter(t *testing.T) {
	a := must(poise.Mannequin().NewWith(1, newLookAt("a", 4), newLookAt("b", -4)))
	b := must(poise.Mannequin().NewWith(1, newLookAt("b", -4), newLookAt("a", 4)))
	run(t, a, 10)
	run(t, b, 10)
	assert.Equal(t, a.Plan(), b.Plan())

	_, err := poise.Mannequin().NewWith(1, newLookAt("talk", 0))
	assert.ErrorContains(t, err, `two ports are named "talk"`)
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	look := newLookAt("look", 4)
	c := must(poise.Mannequin().NewWith(1, newLookAt("broken", 0), look))
	var start poise.Snapshot
	require.NoError(t, c.Save(&start))
	run(t, c, 60)
	assert.ErrorContains(t, c.Restore(&start), "refused")
	assert.Equal(t, time.Second, c.Now())
	assert.EqualValues(t, 1, look.weight)
}

func sitAndStep() *controller.Spec {
	return &controller.Spec{Initial: "sit", States: []controller.State{
		{Name: "sit", Timeline: controller.Steps{controller.Play{Clip: "Sit"}}, Responses: []controller.Response{{Event: "go", Target: controller.To{State: "step"}}}},
		{Name: "step", Next: "sit", Timeline: controller.Steps{controller.Play{Clip: "Step", Repeat: 2}, controller.Emit{Event: "off"}}},
	}}
}

func controlled(withSet bool) *poise.Definition {
	spec := poise.MannequinSpec()
	if !withSet {
		spec.Set = nil
	}
	spec.Controller = sitAndStep()
	return must(poise.Define(spec))
}

func TestABodyRunByStatesStillTalksPointsAndBeats(t *testing.T) {
	c := controlled(true).New(1)
	require.NoError(t, c.SetDialogue(layers.Speaking))
	must(c.PointAt(mgl32.Vec3{2, 1, 3}, layers.PointOptions{}))
	run(t, c, 60)
	require.NoError(t, c.Beat(1))
	run(t, c, 10)
	for _, port := range []string{"controller", layers.PortTalk, layers.PortPoint, layers.PortBeat} {
		assert.InDelta(t, 1, weight(c, port), 1e-6, port)
	}
	assert.Zero(t, weight(c, layers.PortLocomotion))
}

func TestAControllerMovesTheRootAndReports(t *testing.T) {
	for _, withSet := range []bool{false, true} {
		c := controlled(withSet).New(1)
		run(t, c, 30)
		must(c.Controller().Dispatch("go"))
		events := run(t, c, 45)
		assert.Contains(t, events, layers.Event{Time: time.Second / 2, Type: "statechange", Port: "controller", State: "step", Name: "step", Detail: "sit"})
		assert.Contains(t, events, layers.Event{Time: time.Second / 2, Type: "emit", Port: "controller", State: "step", Name: "off"})

		var saved poise.Snapshot
		require.NoError(t, c.Save(&saved))
		twin := c.Definition().New(9)
		require.NoError(t, twin.Restore(&saved))
		assert.Equal(t, run(t, c, 150), run(t, twin, 150))
		assert.Equal(t, c.Root(), twin.Root())
		assert.InDelta(t, 1.4, c.Root().Position[2], 1e-4)

		assert.Zero(t, testing.AllocsPerRun(1, func() {
			_, _ = c.Controller().Dispatch("go")
			for range 200 {
				_ = c.Tick(time.Second / 60)
				c.Pose()
			}
		}))
	}
}

func TestACharacterWithNoSetRefusesTheLayersCommands(t *testing.T) {
	c := controlled(false).New(1)
	assert.Equal(t, []string{"controller"}, c.Ports())
	_, err := c.Play("wave", layers.PlayOptions{})
	assert.ErrorIs(t, err, layers.ErrNoContent)
	_, err = c.MoveTo([]mgl32.Vec3{{}}, layers.MoveOptions{})
	assert.ErrorIs(t, err, layers.ErrNoContent)
	assert.NoError(t, errors.Join(c.SetDialogue(layers.Speaking), c.SetEnergy(1), c.Warp(mgl32.Vec3{1, 0, 0}, 0), c.Report(layers.Host{}), c.Tick(time.Second)))
	assert.False(t, c.Cue("yes"))
	assert.Equal(t, [2]mgl32.Vec3{}, c.Probes())
}

func TestListenersCannotTickOrSave(t *testing.T) {
	c, calls := controlled(true).New(1), 0
	var saved poise.Snapshot
	require.NoError(t, c.Save(&saved))
	c.Controller().On(controller.KindStateChange, func(controller.Notification) {
		calls++
		assert.Error(t, c.Tick(time.Second))
		assert.Error(t, c.Save(&poise.Snapshot{}))
		assert.Error(t, c.Restore(&saved))
	})
	must(c.Controller().Dispatch("go"))
	run(t, c, 180)
	assert.Equal(t, 2, calls, "once in the dispatch and once in a tick")
	assert.Equal(t, 3*time.Second, c.Now())
}

func TestGoroutinesShareADefinition(t *testing.T) {
	def := controlled(true)
	var poses [4][]mgl32.Mat4
	var group sync.WaitGroup
	for i := range poses {
		group.Go(func() {
			c := def.New(1)
			_ = c.SetDialogue(layers.Speaking)
			_, _ = c.PointAt(mgl32.Vec3{2, 1, 3}, layers.PointOptions{})
			_, _ = c.MoveTo([]mgl32.Vec3{{3, 0, 3}}, layers.MoveOptions{})
			for range 100 {
				_ = c.Tick(time.Second / 60)
				poses[i] = c.Pose().Matrices(poses[i])
			}
		})
	}
	group.Wait()
	assert.Equal(t, [4][]mgl32.Mat4{poses[0], poses[0], poses[0], poses[0]}, poses)
}
