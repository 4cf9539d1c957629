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
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/scenario"
	"github.com/poise/poise/layers"
)

// balloon is a feature with no state. Its stage lifts the first joint by a metre for
// each second since the last cut.
type balloon struct{}

func (balloon) Ports() ([]string, arbiter.Capacity)   { return nil, arbiter.Capacity{} }
func (balloon) Due(time.Duration) time.Duration       { return layers.Never }
func (balloon) Advance(*layers.Step)                  {}
func (balloon) Request(*layers.Step, []*arbiter.Port) {}
func (balloon) Save(dst []byte) []byte                { return dst }
func (balloon) Restore([]byte) error                  { return nil }
func (balloon) NewStage() feature.Stage               { return &rising{flown: time.Hour} }

type rising struct{ flown time.Duration }

func (r *rising) Cut() { r.flown = 0 }

func (r *rising) Present(pose *anim.Pose, _ layers.Root, dt time.Duration) {
	r.flown += dt
	local := pose.Local(0)
	local.Translation[1] = float32(r.flown.Seconds())
	pose.SetLocal(0, local)
}

func ballooning() *poise.Definition {
	spec := poise.MannequinSpec()
	spec.Features = []*feature.Feature{feature.New(feature.Spec[struct{}, balloon]{
		Name: "test.balloon",
		Compile: func(struct{}, *clips.Library) (func() balloon, error) {
			return func() balloon { return balloon{} }, nil
		},
	})}
	return must(poise.Define(spec))
}

func height(pose *anim.Pose) float32 { return pose.Local(0).Translation[1] }

func TestAPresenterWithNoStagesGivesTheCharactersPose(t *testing.T) {
	c := busy(t, must(poise.Load(everything)), 1)
	p := poise.NewPresenter(c)
	assert.Equal(t, c.Pose().Matrices(nil), p.Pose().Matrices(nil))
	_, root := p.At(0)
	assert.Equal(t, c.Root(), root)
}

func TestStagesFollowTheClockAndAreCutByALeap(t *testing.T) {
	c, unseen := ballooning().New(1), ballooning().New(1)
	p := poise.NewPresenter(c)
	after := func(dt time.Duration) float32 {
		testtools.Check(c.Tick(dt))
		return height(p.Pose())
	}
	assert.Zero(t, after(time.Second))
	assert.EqualValues(t, 2, after(2*time.Second))
	assert.EqualValues(t, 2, height(p.Pose()), "the same moment looks the same")

	testtools.Check(unseen.Tick(time.Second))
	testtools.Check(unseen.Tick(2 * time.Second))
	assert.Equal(t, must(unseen.Checksum()), must(c.Checksum()), "nothing flows back")
	assert.Equal(t, unseen.Pose().Matrices(nil), c.Pose().Matrices(nil))

	var saved poise.Snapshot
	testtools.Check(c.Save(&saved))
	assert.EqualValues(t, 3, after(time.Second))
	testtools.Check(c.Restore(&saved))
	assert.EqualValues(t, 4, after(2*time.Second), "a rollback that catches up is no cut")

	for name, leap := range map[string]func(){
		"going back": func() { testtools.Check(c.Restore(&saved)) },
		"a warp":     func() { testtools.Check(c.Warp(mgl32.Vec3{9, 0, 0}, 0)) },
		"a cut":      p.Cut,
	} {
		leap()
		assert.Zero(t, after(time.Millisecond), name)
		assert.EqualValues(t, 1, after(time.Second), name)
	}
	testtools.Check(c.Reset(1))
	assert.Zero(t, after(time.Hour), "a reset")
}

func TestStagesRunAtTheRateOfFrames(t *testing.T) {
	c := ballooning().New(1)
	view := poise.NewInterpolator(c)
	view.At(0)
	testtools.Check(c.Tick(time.Second))
	view.Capture()
	for at, want := range []float32{0, 0.25, 0.5, 0.75, 1, 1} {
		pose, _ := view.At(time.Duration(at) * time.Second / 4)
		assert.Equal(t, want, height(pose))
	}
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		view.Capture()
		view.At(0)
		view.Cut()
	}))
}

func TestACrowdPresentsItsMembers(t *testing.T) {
	crowd := must(ballooning().NewCrowd(poise.CrowdOptions{Capacity: 1}))
	for range 2 {
		member := must(crowd.Add(1))
		for want := range 3 {
			testtools.Check(crowd.Tick(time.Second))
			assert.EqualValues(t, want, crowd.Matrices()[0].At(1, 3))
		}
		crowd.Remove(member)
	}
}

func TestARunPresentsEveryTickHoweverFewAreDrawn(t *testing.T) {
	for script, want := range map[string]float32{"[]": 1.9, "[{at: 1, warp: [5, 0, 0]}]": 0.9, "[{at: 1, host: {position: [5, 0, 0]}}]": 0.9} {
		text := fmt.Appendf(nil, "{duration: 2, rate: 10, script: %s}", script)
		run := must(scenario.Parse("s.yaml", text, scenario.Options{Definition: ballooning()})).Start()
		require.NoError(t, run.Play(func() error { return nil }))
		assert.Equal(t, want, height(run.Pose()), script)
		assert.Equal(t, want, run.Line(true).Joints[0].Matrix.At(1, 3), script)
	}
}
