package layers_test

import (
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

func TestEachLayerAsksAtItsRank(t *testing.T) {
	s := start(t, poise.Mannequin(), 60)
	seen := map[string][]anim.Rank{}
	s.after = func() {
		for _, e := range s.Plan().Entries {
			if ranks := seen[s.Ports()[e.Port]]; len(ranks) == 0 || ranks[len(ranks)-1] != e.Rank {
				seen[s.Ports()[e.Port]] = append(ranks, e.Rank)
			}
		}
	}
	s.say(layers.Speaking).pointAt(20, 0)
	s.ok(s.Beat(1))
	s.wait(1).goTo(0, 2, layers.MoveOptions{})
	s.play("wave")
	s.wait(5).play("sit")
	s.wait(1)
	assert.Equal(t, map[string][]anim.Rank{
		action: {arbiter.RankAction, arbiter.RankPosture}, point: {arbiter.RankPoint}, beat: {arbiter.RankBeat},
		walkingTalk: {arbiter.RankWalkingTalk}, talk: {arbiter.RankTalk}, locomotion: {arbiter.RankLocomotion},
	}, seen)

	clear(seen)
	s.Character, s.stepper = only(t, layers.Set{}).New(1), poise.Stepper{Rate: 60}
	s.pointAt(20, 0)
	s.ok(s.Beat(1))
	s.wait(0.2)
	assert.Equal(t, map[string][]anim.Rank{point: {arbiter.RankPoint}, beat: {arbiter.RankBeat}, locomotion: {arbiter.RankLocomotion}}, seen, "procedurally")
}

func TestACrossfadeBetweenMasksAsksForEach(t *testing.T) {
	s := start(t, withActions(t), 200)
	s.play("wave")
	s.wait(1).play("three beats")
	assert.Equal(t, []string{"Beat", "Wave"}, s.wait(0.05).clips(action))
	assert.InDelta(t, 1, s.share(action, anim.LeftHand), 1e-6, "both have the hand, so nothing shows between them")
	assert.InDelta(t, smoothstep(0.2), s.share(action, anim.LeftFoot), 1e-6, "only the new one has the foot")
}

func TestACoveredLayerAsksAndPlaysOn(t *testing.T) {
	s := start(t, plain(t), 20).say(layers.Speaking)
	s.wait(1).play("step")
	desired, weight := s.wait(0.5).Weight(talk)
	assert.Equal(t, []float32{0.45, 0}, []float32{desired, weight})
	desired, weight = s.Weight(locomotion)
	assert.Equal(t, []float32{1, 0}, []float32{desired, weight})
	why, err := s.Explain(s.joint(anim.Head))
	require.NoError(t, err)
	talking := why.Clips[1]
	assert.Equal(t, []any{talk, "Talk", 1500 * ms, action}, []any{talking.Port, talking.Clip, talking.Time, talking.TakenBy[0].Port})
	assert.Equal(t, 3*time.Second, s.until(3).playing(talk)["Talk"].Time)
	assert.InDelta(t, 0.45, s.weight(talk), 1e-6)
}

// pusher is a layer that asks for a metre a second of root motion, and notes its steps.
type pusher struct {
	rank  anim.Rank
	cover float32
	due   time.Duration
	steps []time.Duration
}

func (*pusher) Ports() ([]string, arbiter.Capacity) { return []string{"push"}, arbiter.Capacity{} }
func (*pusher) Save(dst []byte) []byte              { return dst }
func (*pusher) Restore([]byte) error                { return nil }

func (p *pusher) Request(_ *layers.Step, ports []*arbiter.Port) {
	ports[0].Request(arbiter.Request{Weight: p.cover, Rank: p.rank})
}

func (p *pusher) Due(now time.Duration) time.Duration {
	if now < p.due {
		return p.due
	}
	return layers.Never
}

func (p *pusher) Advance(s *layers.Step) {
	s.Move(anim.Motion{Travel: mgl32.Vec3{0, 0, float32((s.Now - s.From).Seconds())}}, p.rank)
	p.steps = append(p.steps, s.Now)
}

func startWith(t *testing.T, def *poise.Definition, rate int, extra layers.Layer) *sim {
	c, err := def.NewWith(1, extra)
	require.NoError(t, err)
	return &sim{Character: c, t: t, stepper: poise.Stepper{Rate: rate}}
}

func TestRootMotionCountsAsMuchAsItsShare(t *testing.T) {
	for rank, want := range map[anim.Rank]float64{arbiter.RankTalk: 0.25, arbiter.RankAction + 1: 1} {
		s := startWith(t, withActions(t), 10, &pusher{rank: rank})
		s.got(s.Play("three beats", layers.PlayOptions{Weight: new(0.75)}))
		assert.InDelta(t, want, s.wait(1).speed(), 1e-5, "rank %d", rank)
	}
	s := startWith(t, withActions(t), 10, &pusher{rank: arbiter.RankAction + 1, cover: 0.75})
	s.got(s.Play("march", layers.PlayOptions{FadeIn: new(time.Duration(0))}))
	assert.InDelta(t, 5+2.1/4, s.wait(5).Root().Position[2], 1e-3, "an action's, under a layer that outranks it")
}

func TestATickIsCutWhereALayerIsDueAndHardlyElsewhere(t *testing.T) {
	p := &pusher{due: 1234 * ms}
	s := startWith(t, poise.Mannequin(), 1, p).say(layers.Listening)
	s.ok(s.Tick(time.Hour))
	assert.Contains(t, p.steps, p.due)
	assert.Less(t, len(p.steps), 3600, "an hour of standing takes less than a step a second")
}

func TestPosingChangesNoLaterResult(t *testing.T) {
	posed, blind := start(t, poise.Mannequin(), 60), start(t, poise.Mannequin(), 60)
	posed.after = func() {
		posed.Pose()
		posed.Probes()
		posed.Weight(talk)
	}
	_, ground := slope(10)
	for _, s := range []*sim{posed, blind} {
		s.SetGroundFunc(ground)
		s.say(layers.Speaking).goTo(3, 3, layers.MoveOptions{})
		s.wait(1).pointAt(40, 10)
		s.wait(2)
	}
	assert.Equal(t, posed.events, blind.events)
	assert.Equal(t, posed.Pose().Matrices(nil), blind.Pose().Matrices(nil))
}

func TestEveryLayerReportsItsClipsMarkers(t *testing.T) {
	def := define(t, func(set *layers.Set, _ *layers.Config, spec *poise.Spec) {
		set.Idle, set.Talk, spec.Markers = set.Idle[:1], set.Talk[:1], map[string][]anim.Marker{}
		for _, clip := range []string{"Idle", "Talk", "Beat", "Wave", "PointLeft", "Walk"} {
			spec.Markers[clip] = []anim.Marker{{Name: clip, Time: 123 * ms, Payload: 7}}
		}
	})
	s := start(t, def, 1).say(layers.Speaking)
	s.ok(s.Beat(1))
	s.play("wave")
	s.pointAt(20, 0)
	s.wait(1)
	for _, port := range []string{locomotion, talk, beat, action, point} {
		assert.Equal(t, []float64{0.123}, s.times(port, layers.EventMarker), port)
	}

	s = start(t, def, 240)
	s.goTo(0, 50, layers.MoveOptions{Gait: layers.GaitWalk})
	e := s.wait(2).await(layers.EventMarker)
	assert.Equal(t, []any{"Walk", 7}, []any{e.Name, e.Payload})
	assert.InDelta(t, 0.123, (s.playing(locomotion)["Walk"].Time - (s.Now() - e.Time)).Seconds(), 1e-3, "a gait's are on its shared phase")
}
