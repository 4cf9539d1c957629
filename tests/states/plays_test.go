package states

import (
	"cmp"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/layers"
)

// worstJump plays on, and returns the most that any joint's move changes from one tick to the next.
func (p *player) worstJump(seconds float64, change func(), after ...func()) (worst float32) {
	before := p.joints()
	p.tick(p.Stepper.Next())
	last := p.joints()
	change()
	for range int(seconds * float64(p.Stepper.Rate)) {
		p.tick(p.Stepper.Next())
		for _, f := range after {
			f()
		}
		now := p.joints()
		for j := range now {
			worst = max(worst, now[j].Sub(last[j].Mul(2)).Add(before[j]).Len())
		}
		before, last = last, now
	}
	return worst
}

func TestAnInertialChangeCutsTheWeightsButNotThePose(t *testing.T) {
	const walk = "walk: {timeline: [{type: play, clip: Step}]}"
	const sit = "{type: play, clip: Sit}"
	for name, c := range map[string]struct{ state, rest string }{
		"a state":  {state: "inertial: true, transition: 0.4, timeline: [" + sit + "]"},
		"a rule":   {state: "transition: 0.4, timeline: [" + sit + "]", rest: "  rules: [{inertial: true}]\n"},
		"a target": {state: "timeline: [" + sit + "]", rest: "  responses: [{event: go, target: {targetState: sit, inertial: true, transition: 0.4}}]\n"},
		"a play":   {state: "transition: 0.4, timeline: [{type: play, clip: Sit, inertial: true}]"},
		"steps":    {rest: "  responses: [{event: go, onActive: {fadeOut: 1}, target: {steps: [{type: play, clip: Sit, options: {inertial: true, fadeIn: 0.4}}]}}]\n"},
	} {
		p := newPlayer(t, load(t, mannequin+states(walk, "sit: {"+c.state+"}")+c.rest), 240, false)
		p.enter("walk")
		p.until(0.5)

		var at layers.Root
		jump := p.worstJump(0.5, func() {
			at = p.Root()
			if !must(p.Controller().Dispatch("go")).Handled() {
				p.enter("sit")
			}
		}, func() {
			samples := p.Controller().Samples(nil, 0)
			require.Len(t, samples, 1, name)
			require.Equal(t, []any{"Sit", 1.0}, []any{samples[0].Clip, samples[0].Weight}, name)
		})
		assert.Less(t, jump, float32(0.003), name)
		assert.Equal(t, at, p.Root(), "%s: the old root motion is gone", name)
	}
}

func TestAControllerAloneCrossfadesInstead(t *testing.T) {
	def := load(t, mannequin+states(
		"walk: {timeline: [{type: play, clip: Walk}]}",
		"sit: {inertial: true, timeline: [{type: play, clip: Sit}]}",
		"wave: {inertial: false, transition: 0.2, timeline: [{type: play, clip: Wave}]}")+"  rules: [{inertial: true}]\n")
	c := controller.New(def.Controller(), controller.Options{})
	require.NoError(t, c.SetState("walk"))
	require.NoError(t, c.Tick(time.Second))
	require.NoError(t, c.SetState("sit"))
	require.NoError(t, c.Tick(100*time.Millisecond))
	samples := c.Samples(nil, 0)
	require.Len(t, samples, 2)
	assert.InDelta(t, 0.5, samples[1].Weight, 1e-6)

	p := newPlayer(t, def, 60, false)
	p.enter("walk")
	p.until(1)
	p.enter("wave")
	p.until(1.1)
	assert.Len(t, p.Controller().Samples(nil, 0), 2, "a state overrides the rule")
}

func TestInertialActionsCutAtEachChange(t *testing.T) {
	def := load(t, mannequin+"  actions: {sit: {intro: SitDown, clip: Sit, outro: StandUp, loop: hold}, stretch: Stretch}\nconfig: {transitions: inertial}\n")
	p := newPlayer(t, def, 240, false)
	p.until(0.1)
	oneAtMost := func() {
		desired, _ := p.Weight(layers.PortAction)
		require.Contains(t, []float32{0, 1}, desired)
		require.LessOrEqual(t, len(p.shows(layers.PortAction)), 1, "at %v", p.Now())
	}
	for i, change := range []func(){
		func() { p.Act("sit") },
		func() { p.Stop(p.Action()) },
		func() { p.Act("sit") },
		func() { p.Act("stretch") },
		func() { p.StopNow(p.Action()) },
	} {
		assert.Less(t, p.worstJump(2, change, oneAtMost), float32(0.02), "change %d", i)
	}
	assert.Len(t, p.sent(layers.EventCompleted), 1)
	assert.Empty(t, p.shows(layers.PortAction))
}

func TestLoopsStartAtPhasesDrawnFromTheSeed(t *testing.T) {
	def := load(t, `model: builtin:mannequin
controller:
  initial: walk
  states: {walk: {timeline: [{type: play, clip: Walk, options: {startPhase: random, speedSpread: 0.1}}]}}
`)
	timeOf := func(c *controller.Controller) float64 { return c.Samples(nil, 0)[0].Time.Seconds() }
	const length = 16.0 / 15
	var quarters [4]int
	slowest, fastest := 1.0, 1.0
	pooled := def.New(999)
	for seed := range uint64(200) {
		c := def.New(seed)
		start := timeOf(c.Controller())
		quarters[int(4*start/length)]++
		require.NoError(t, pooled.Reset(seed))
		require.Equal(t, must(c.Checksum()), must(pooled.Checksum()))

		require.NoError(t, c.Tick(time.Second/2))
		speed := 2 * math.Mod(timeOf(c.Controller())-start+length, length)
		slowest = min(slowest, speed)
		fastest = max(fastest, speed)
	}
	for _, n := range quarters {
		assert.InDelta(t, 50, n, 20)
	}
	assert.InDelta(t, 0.905, slowest, 0.0051)
	assert.InDelta(t, 1.095, fastest, 0.0051)
	assert.Zero(t, testing.AllocsPerRun(3, func() { _ = pooled.Reset(5) }))

	alone := func(seed uint64) float64 {
		c := controller.New(def.Controller(), controller.Options{Seed: seed})
		require.NoError(t, c.Start())
		return timeOf(c)
	}
	assert.NotEqual(t, alone(1), alone(2))
}

func TestModelSpaceKeepsAGunSteady(t *testing.T) {
	for rig, c := range map[string]struct {
		head func(testing.TB) string
		clip string
		ends string // The Knight's clip turns its root as it takes aim, and does not loop.
	}{
		"quaternius": {head: quaternius, clip: "Pistol_Aim_Neutral", ends: "end: hold"},
		"idling":     {head: quaternius, clip: "Pistol_Idle_Loop"},
		"knight":     {head: knight, clip: "1H_Ranged_Aiming", ends: "end: hold"},
	} {
		t.Run(rig, func(t *testing.T) {
			play := func(space string) string {
				return space + ": {timeline: [{type: play, clip: " + c.clip + ", options: {mask: upper, space: " + space + ", " + c.ends + "}}]}"
			}
			def := load(t, c.head(t)+"  actions: {gun: {clip: "+c.clip+", mask: upper, space: model, "+cmp.Or(c.ends, "loop: hold")+"}}\n"+states(play("local"), play("model")))
			clip := must(def.Model().Clip(c.clip))
			own := anim.NewPose(def.Rig().Skeleton())

			// swing returns the most degrees that the hand is turned from where the clip alone has it.
			swing := func(velocity mgl32.Vec3, start func(*player)) (worst float64) {
				p := newPlayer(t, def, 60, true)
				p.stick = velocity
				start(p)
				p.until(1)
				p.until(3, func() {
					for _, e := range p.Plan().Entries {
						if def.Rig().Clip(e.Source).Name() == c.clip && e.Weight > 0.5 {
							own.Sample(clip, e.Time)
						}
					}
					hand := p.Joint(anim.RightHand)
					for _, axis := range []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}} {
						shown := actor.Direction(p.Pose().Orientation(hand).Rotate(axis))
						worst = max(worst, shown.Angle(actor.Direction(own.Orientation(hand).Rotate(axis))))
					}
				})
				return worst
			}

			for way, velocity := range map[string]mgl32.Vec3{"walk": {0, 0, 1}, "jog": {0, 0, 5}, "strafe": {1, 0, 0}, "run aside": {-3, 0, 3}} {
				local := swing(velocity, func(p *player) { p.enter("local") })
				state := swing(velocity, func(p *player) { p.enter("model") })
				action := swing(velocity, func(p *player) { p.Act("gun") })
				t.Logf("%s: %.1f° in local space, %.3f° as a state and %.3f° as an action", way, local, state, action)
				assert.Less(t, max(state, action), 0.5, way)
				assert.Greater(t, local, 3.0, way)
			}
		})
	}
}

func TestModelSpaceFadesWithItsClip(t *testing.T) {
	aim := func(clip string) string {
		return clip + ": {transition: 0.3, timeline: [{type: play, clip: Pistol_Aim_" + clip + ", space: model, options: {mask: upper}}]}"
	}
	p := newPlayer(t, load(t, quaternius(t)+states(aim("Up"), aim("Down"))+"  rules: [{curve: smoothstep}]\n"), 240, true)
	p.stick = mgl32.Vec3{1, 0, 0}
	p.until(1)
	for _, state := range []string{"Up", "Down", "move"} {
		assert.Less(t, p.worstJump(0.5, func() { p.enter(state) }), float32(0.02), state)
	}
}
