package layers_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

// idles runs a character that only idles, and returns each variant with when it began.
func idles(s *sim, until float64) (names []string, began []float64) {
	s.after = func() {
		for name, e := range s.playing(locomotion) {
			if e.Weight > 0.5 && (names == nil || names[len(names)-1] != name) {
				names, began = append(names, name), append(began, s.Now().Seconds())
			}
		}
	}
	s.until(until)
	return names, began
}

func TestIdleVariants(t *testing.T) {
	def := define(t, func(set *layers.Set, c *layers.Config, _ *poise.Spec) {
		c.Calmness = 0.5
		set.Idle = []layers.Variant{
			{Clip: "Idle"}, {Clip: "IdleShift"}, {Clip: "Talk", Weight: new(0.0)},
			{Clip: "Listen", Weight: new(0.1), Emotions: map[string]float64{"curious": 100}},
		}
	})
	count := func(names []string, name string) float64 {
		return float64(len(names)-len(slices.DeleteFunc(slices.Clone(names), func(n string) bool { return n == name }))) / float64(len(names))
	}
	names, began := idles(start(t, def, 4), 3000)
	for i := range began[2:] {
		require.InDelta(t, 6, began[i+2]-began[i+1], 2.25, "every 4 to 8 s, and never the same twice")
	}
	assert.Zero(t, count(names, "Talk"))
	assert.InDelta(t, 1.0/12, count(names, "Listen"), 0.03) // One in 11 after each of the others.

	s := start(t, def, 4)
	s.SetEmotion("Curious")
	names, _ = idles(s, 3000)
	assert.InDelta(t, 10.0/21, count(names, "Listen"), 0.03)
}

func TestEachLayerHasItsOwnRandomStream(t *testing.T) {
	var plans [2][]string
	for i, extra := range [][]layers.Variant{nil, {{Clip: "Listen"}}} {
		s := start(t, define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) {
			set.Idle, set.Talk = append(set.Idle, extra...), append(set.Talk, gesture("Think"))
		}), 1)
		s.say(layers.Speaking)
		s.after = func() { plans[i] = append(plans[i], s.clips(talk)...) }
		s.until(100)
	}
	assert.Equal(t, plans[0], plans[1])
}

func TestMeasuredSpeeds(t *testing.T) {
	walk, jog := basic(t).New(0).Speeds()
	assert.InDeltaSlice(t, []float32{1.3, 2.8}, []float32{walk, jog}, 0.01, "the speeds that the mannequin was made with")
	walk, jog = quaternius(t).New(0).Speeds()
	assert.InDelta(t, 1.05, walk, 0.02)
	assert.InDelta(t, 5.9, jog, 0.15)
}

func TestMoverArrives(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		r := rand.New(rand.NewPCG(1, 1))
		s := start(t, def, 60)
		for range 60 {
			reach := []float32{0.2, 2, 12}[r.IntN(3)]
			route := make([]mgl32.Vec3, 1+r.IntN(3))
			for i := range route {
				route[i] = s.Root().Position.Add(mgl32.Vec3{r.Float32() - 0.5, 0.05, r.Float32() - 0.5}.Mul(2 * reach))
			}
			h := s.got(s.MoveTo(route, layers.MoveOptions{Gait: layers.Gait(r.IntN(3))}))
			if r.IntN(3) == 0 { // Give the next orders at speed.
				s.until(s.Now().Seconds() + 1.5*r.Float64())
				continue
			}
			require.Equal(t, h, s.await(layers.EventArrived).Handle)
			s.until(s.Now().Seconds() + r.Float64())
			require.Less(t, s.Root().Position.Sub(route[len(route)-1]).Len(), float32(0.002))
		}
	})
}

func TestMoverKeepsItsLimits(t *testing.T) {
	s := start(t, basic(t), 60)
	s.got(s.MoveTo([]mgl32.Vec3{{0, 0, -6}, {6, 0, -6}, {6, 0, 3}}, layers.MoveOptions{}))
	speed, top, nearest := 0.0, 0.0, float32(99)
	s.after = func() {
		now := 60 * float64(s.Motion().Displacement.Len())
		require.InDelta(t, speed, now, 1.31*4/60, "at %v", s.Now())
		require.LessOrEqual(t, math.Abs(wrapped(s.Motion().Yaw)), 6.001)
		speed, top, nearest = now, max(top, now), min(nearest, s.Root().Position.Sub(mgl32.Vec3{6, 0, -6}).Len())
	}
	s.await(layers.EventArrived)
	assert.InDelta(t, 2.8, top, 0.01)
	assert.Less(t, nearest, float32(0.3))
}

func TestGaitChoice(t *testing.T) {
	for _, c := range []struct {
		distance float32
		o        layers.MoveOptions
		want     float64
	}{
		{5.9, layers.MoveOptions{}, 1.3}, {6.1, layers.MoveOptions{}, 2.8}, {20, layers.MoveOptions{Gait: layers.GaitWalk}, 1.3},
		{4.4, layers.MoveOptions{Gait: layers.GaitJog}, 1.3}, {4.6, layers.MoveOptions{Gait: layers.GaitJog}, 2.8}, {4, layers.MoveOptions{Speed: 2}, 2},
	} {
		s := start(t, basic(t), 60)
		s.goTo(0, c.distance, c.o)
		assert.InDelta(t, c.want, 60*s.until(1).Motion().Displacement[2], 0.01, "%+v", c)
	}
}

func TestStopFaceAndWarp(t *testing.T) {
	s := start(t, basic(t), 60)
	h := s.goTo(0, 50, layers.MoveOptions{})
	from := s.until(2).Root().Position[2]
	s.Stop(h)
	assert.InDelta(t, 2.8*2.8/(2*4), s.until(4).Root().Position[2]-from, 0.01, "it brakes")

	h = s.goTo(0, 50, layers.MoveOptions{})
	at := s.until(6).Root()
	s.StopNow(h)
	assert.Equal(t, at, s.until(7).Root())

	h = s.got(s.Face(-135 * degree))
	assert.Equal(t, h, s.await(layers.EventArrived).Handle)
	assert.InDelta(t, -135, wrapped(s.Root().Yaw), 1e-3)
	assert.Equal(t, at.Position, s.Root().Position)

	s.goTo(0, 50, layers.MoveOptions{})
	s.until(10).ok(s.Warp(mgl32.Vec3{7, 8, 9}, 1))
	assert.Equal(t, layers.Root{Position: mgl32.Vec3{7, 8, 9}, Yaw: 1, Scale: 1}, s.until(11).Root())
	assert.Equal(t, []string{"cancelled", "cancelled", "arrived", "cancelled"}, s.story(locomotion))

	s.got(s.MoveTo([]mgl32.Vec3{{7, 8, 12}}, layers.MoveOptions{}))
	s.until(12).ok(s.SetRoot(mgl32.Vec3{8, 8, 9}, 0))
	assert.Equal(t, mgl32.Vec3{7, 8, 12}, s.await(layers.EventArrived).Position, "a route outlasts a correction")
}

func TestGaitBlendsBySpeedWithinItsRates(t *testing.T) {
	lastJog := float32(0)
	for _, speed := range []float32{0.4, 0.8, 1.3, 1.5, 1.8, 2.3, 2.8, 4} {
		s := start(t, basic(t), 60)
		s.goTo(0, 1000, layers.MoveOptions{Speed: speed})
		now := s.until(3).playing(locomotion)
		walk, jog := now["Walk"], now["Jog"]
		assert.GreaterOrEqual(t, jog.Weight, lastJog)
		assert.InDelta(t, min(speed/(1.3*0.85), 1), walk.Weight+jog.Weight, 0.01, "below the slowest walk, the idle shortens the stride")
		lastJog, s.events = jog.Weight, nil

		steps := s.until(13).times(locomotion, layers.EventFootstep)
		cycle := 2 * (steps[len(steps)-1] - steps[0]) / float64(len(steps)-1)
		authored := float64(walk.Weight*1.067+jog.Weight*0.733) / float64(walk.Weight+jog.Weight)
		assert.InDelta(t, (0.85+1.2)/2, authored/cycle, (1.2-0.85)/2+0.01, "%g m/s", speed)
		for i, e := range s.events[1:] {
			require.NotEqual(t, s.events[i].Name, e.Name, "the feet alternate")
		}
	}
	assert.InDelta(t, 1, lastJog, 1e-6)
}

func TestFootstepsAreWhereAFootLands(t *testing.T) {
	onEveryRig(t, func(t *testing.T, def *poise.Definition) {
		s := start(t, def, 240)
		s.goTo(0, 100, layers.MoveOptions{Gait: layers.GaitWalk})
		s.until(3)
		for range 6 {
			e := s.await(layers.EventFootstep)
			toe := map[string]anim.Role{"left": anim.LeftToes, "right": anim.RightToes}[e.Name]
			floor := anim.NewPose(def.Model().Skeleton).Position(s.joint(toe))[1]
			assert.Less(t, s.world(toe).Sub(e.Position.Add(mgl32.Vec3{0, floor, 0})).Len(), float32(0.02))
			assert.Greater(t, s.world(toe)[2], s.Root().Position[2], "it lands ahead")
		}
	})
}

func TestLegsFollowAHostsTravel(t *testing.T) {
	directed := define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) {
		set.Locomotion.Backward, set.Locomotion.StrafeLeft, set.Locomotion.StrafeRight = "WalkBack", "StrafeLeft", "StrafeRight"
	})
	for _, c := range []struct {
		def      *poise.Definition
		velocity mgl32.Vec3
		clip     string
		sense    float64
		hips     float64
	}{
		{basic(t), mgl32.Vec3{0, 0, 1.2}, "Walk", 1, 0}, {basic(t), mgl32.Vec3{0, 0, -1.2}, "Walk", -1, 0},
		{basic(t), mgl32.Vec3{1.2, 0, 0}, "Walk", 1, 90}, {basic(t), mgl32.Vec3{0.9, 0, -0.9}, "Walk", -1, -45},
		{directed, mgl32.Vec3{0, 0, -0.9}, "WalkBack", 1, 0}, {directed, mgl32.Vec3{0.8, 0, 0}, "StrafeLeft", 1, 0},
		{directed, mgl32.Vec3{-0.8, 0, 0}, "StrafeRight", 1, 0},
	} {
		s := start(t, c.def, 60)
		host := s.host()
		host.velocity = c.velocity
		require.Equal(t, []string{c.clip}, s.until(2).clips(locomotion))
		before := s.playing(locomotion)[c.clip].Time
		s.tick()
		assert.Positive(t, c.sense*float64(s.playing(locomotion)[c.clip].Time-before), "%v", c.velocity)
		across := s.world(anim.LeftUpperLeg).Sub(s.world(anim.RightUpperLeg))
		assert.InDelta(t, c.hips, -math.Atan2(float64(across[2]), float64(across[0]))/degree, 12, "%v", c.velocity)
		assert.Equal(t, layers.Root{Position: host.Position, Scale: 1}, s.Root())
		assert.Equal(t, layers.Motion{}, s.Motion())
	}
}

func TestAGiantWalksWhereAPersonWouldJog(t *testing.T) {
	s := start(t, basic(t), 60)
	host := s.host()
	host.Scale, host.velocity = 2, mgl32.Vec3{0, 0, 2.6}
	assert.Equal(t, []string{"Walk"}, s.until(2).clips(locomotion))
}

func TestARigWithNoRoles(t *testing.T) {
	def := fromFile(t, testassets.Path(t, testassets.Fox), `
set: {idle: Idle, locomotion: {walk: Walk, jog: Run}, talk: Bark, actions: {howl: Howl}}`)
	s := start(t, def, 60)
	s.say(layers.Speaking)
	s.goTo(3, 3, layers.MoveOptions{})
	assert.Equal(t, []string{"Walk"}, s.until(2).clips(locomotion))
	assert.Zero(t, s.weight(talk)+s.weight(walkingTalk))
	s.await(layers.EventArrived)
	s.play("howl")
	s.await(layers.EventCompleted)
	_, err := s.PointAt(mgl32.Vec3{}, layers.PointOptions{})
	assert.ErrorIs(t, err, layers.ErrNoContent)
}

func TestARouteReplacesTheLastAndMayEndInATurn(t *testing.T) {
	s := start(t, plain(t), 20)
	first := s.goTo(0, 9, layers.MoveOptions{})
	second := s.wait(1).goTo(3, 3, layers.MoveOptions{})
	assert.Equal(t, first, s.await(layers.EventCancelled).Handle)
	assert.Equal(t, second, s.got(s.Face(-2)))
	assert.Equal(t, layers.PhaseApproach, s.Phase(second))
	assert.Equal(t, second, s.await(layers.EventArrived).Handle)
	assert.Less(t, s.Root().Position.Sub(mgl32.Vec3{3, 0, 3}).Len(), float32(0.02))
	assert.InDelta(t, -2, s.Root().Yaw, 1e-5)

	s.got(s.Face(0))
	s.ok(s.Tick(5 * time.Second))
	assert.InDelta(t, 2, s.Motion().Yaw, 1e-5, "a tick's motion is that of all its steps")
}

func TestUnderAHostARouteIsOnlyWanted(t *testing.T) {
	s := start(t, plain(t), 60)
	host := s.host()
	host.defiant = true
	assert.Error(t, s.Warp(mgl32.Vec3{1, 0, 0}, 0))
	assert.Error(t, s.SetRoot(mgl32.Vec3{1, 0, 0}, 0))
	s.goTo(0, 3, layers.MoveOptions{})
	assert.True(t, s.Motion().Locked)
	assert.InDelta(t, 1.3, s.wait(1).speed(), 0.01)
	assert.Equal(t, layers.Root{Scale: 1}, s.Root())
	assert.False(t, s.legsPlay("Walk"), "the legs follow what the host does")

	host.defiant = false
	s.await(layers.EventArrived)
	assert.InDelta(t, 3, s.wait(0.1).Root().Position[2], 0.02)
	assert.False(t, s.Motion().Locked)

	host.velocity = mgl32.Vec3{0, 0, 2}
	from := s.wait(1).Root().Position[2]
	s.before = nil
	s.TakeRoot()
	assert.InDelta(t, 2*2/(2*4.0), s.wait(1).Root().Position[2]-from, 0.01, "given the root back, the mover brakes")
}

func TestClipsThatCannotBeMeasuredHaveDefaultSpeeds(t *testing.T) {
	walk, jog := only(t, layers.Set{Locomotion: layers.Locomotion{Walk: "Talk", Jog: "Listen"}}).New(0).Speeds()
	assert.Equal(t, []float32{1.2, 2.6}, []float32{walk, jog})

	def := fromFile(t, poise.MannequinModel, "set: {idle: Idle, locomotion: {walk: Talk, jog: Listen}}\nconfig: {locomotion: {walkSpeed: 2, jogSpeed: 5}}")
	for gait, clip := range map[layers.Gait]string{layers.GaitWalk: "Talk", layers.GaitJog: "Listen"} {
		s := start(t, def, 10)
		s.goTo(0, 100, layers.MoveOptions{Gait: gait})
		assert.Equal(t, []string{clip}, s.wait(2).clips(locomotion))
		assert.InDelta(t, 1, s.rateOf(locomotion, clip), 1e-3, "it is taken to go at the config's speed")
	}
}

// shifted returns one of the mannequin's loops, begun a part of the way through.
func shifted(t *testing.T, name string, part float64) *anim.Clip {
	model := poise.MannequinSpec().Model
	clip, err := model.Clip(name)
	require.NoError(t, err)
	a := clip.Animation()
	a.Name = "Shifted" + name
	for i := range a.Channels {
		if c := &a.Channels[i]; len(c.Times) > 1 {
			width, keys := len(c.Values)/len(c.Times), len(c.Times)-1
			cut := width * int(part*float64(keys))
			c.Values = slices.Concat(c.Values[cut:width*keys], c.Values[:cut+width])
		}
	}
	clip, err = anim.Bake(model.Skeleton, a)
	require.NoError(t, err)
	return clip
}

func TestGaitsAreLinedUpByTheirContacts(t *testing.T) {
	def := only(t, layers.Set{Locomotion: layers.Locomotion{Walk: "Walk", Jog: "ShiftedJog"}}, shifted(t, "Jog", 0.4))
	s, twin := start(t, def, 60), start(t, only(t, layers.Set{Locomotion: layers.Locomotion{Walk: "Walk", Jog: "Jog"}}), 60)
	s.goTo(0, 100, layers.MoveOptions{Speed: 2.1})
	twin.goTo(0, 100, layers.MoveOptions{Speed: 2.1})
	require.InDelta(t, 0.5, s.wait(1).weightOf(locomotion, "ShiftedJog"), 0.15)
	for twin.wait(1); s.Now() < 2*time.Second; twin.tick() {
		require.Less(t, s.world(anim.LeftLowerLeg).Sub(twin.world(anim.LeftLowerLeg)).Len(), float32(0.02), "at %v", s.Now())
		s.tick()
	}
}

func TestAboveTheFastestRateTheStrideLengthens(t *testing.T) {
	def := only(t, layers.Set{Locomotion: layers.Locomotion{Walk: "Walk"}})
	reach := func(speed float32) (ahead float32) {
		s := start(t, def, 240)
		s.goTo(0, 100, layers.MoveOptions{Speed: speed})
		assert.InDelta(t, 1.2, s.wait(2).rateOf(locomotion, "Walk"), 1e-3)
		s.between = func() { ahead = max(ahead, s.world(anim.LeftToes)[2]-s.world(anim.LeftUpperLeg)[2]) }
		assert.Less(t, s.watch(4, nil).Slide.Value, 0.01)
		return ahead
	}
	assert.Greater(t, reach(1.3*1.2*1.25)/reach(1.3*1.2), float32(1.15), "a quarter faster, the foot lands further ahead")
}

func TestASluggishMoverSlowsForItsCornersAndDoesNotCircle(t *testing.T) {
	s := start(t, plain(t), 10).tune(func(c *layers.Config) { c.Locomotion.TurnRate = 20 })
	s.goTo(0, 100, layers.MoveOptions{})
	s.wait(2).goTo(1.5, s.Root().Position[2]+3, layers.MoveOptions{Speed: 2.8})
	turned := 0.0
	s.after = func() { turned += math.Abs(wrapped(s.Motion().Yaw)) }
	s.await(layers.EventArrived)
	assert.Less(t, turned, 60.0)

	s = start(t, plain(t), 10).tune(func(c *layers.Config) { c.Locomotion.Acceleration = 0.5 })
	s.got(s.MoveTo([]mgl32.Vec3{{0, 0, 20}, {1, 0, 0}}, layers.MoveOptions{}))
	s.timeUntil(func() bool { return s.Root().Position[2] > 19 })
	assert.InDelta(t, 1, s.speed(), 0.1, "what its brakes can lose in the metre before it doubles back")
}
