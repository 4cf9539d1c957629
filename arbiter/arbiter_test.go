package arbiter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/mannequin"
)

var portNames = []string{"locomotion", "talk", "point", "beat", "action"}

type fixture struct {
	lib       *clips.Library
	overrides []anim.Source
	additive  anim.Source
	masks     map[string]anim.MaskID
}

var maskNames = []string{"full", "upper", "lower", "arms", "leftArm", "rightArm"}

func newFixture(t *testing.T) *fixture {
	f := &fixture{lib: clips.NewLibrary(mannequin.Model()), masks: map[string]anim.MaskID{}}
	for _, name := range []string{"Idle", "Walk", "Talk", "Listen"} {
		p, err := f.lib.Prepare(name, clips.PrepareOptions{})
		require.NoError(t, err)
		f.overrides = append(f.overrides, p.Source)
	}
	p, err := f.lib.Prepare("Beat", clips.PrepareOptions{Additive: true})
	require.NoError(t, err)
	f.additive = p.Source
	for _, name := range maskNames {
		f.masks[name], err = f.lib.Mask(name)
		require.NoError(t, err)
	}
	return f
}

type ask struct {
	port string
	arbiter.Request
}

func (f *fixture) open(t *testing.T, names []string) (*arbiter.Arbiter, map[string]*arbiter.Port) {
	a, err := arbiter.New(f.lib.Rig(), names, arbiter.Capacity{})
	require.NoError(t, err)
	ports := map[string]*arbiter.Port{}
	for _, name := range names {
		ports[name], err = a.Claim(name)
		require.NoError(t, err)
	}
	return a, ports
}

func (f *fixture) resolve(t *testing.T, names []string, asks []ask) *arbiter.Arbiter {
	a, ports := f.open(t, names)
	for _, r := range asks {
		ports[r.port].Request(r.Request)
	}
	a.Resolve()
	return a
}

func (f *fixture) random(r *rand.Rand) []ask {
	asks := make([]ask, 1+r.IntN(9))
	for i := range asks {
		asks[i] = ask{portNames[r.IntN(len(portNames))], arbiter.Request{
			Source: append(slices.Clip(f.overrides), f.additive)[r.IntN(5)], Mask: f.masks[maskNames[r.IntN(len(maskNames))]],
			Time: time.Duration(r.IntN(3)) * 200 * time.Millisecond, Rank: anim.Rank(r.IntN(4)), Age: r.Int32N(2),
			Weight: []float32{0, 1, r.Float32(), r.Float32()}[r.IntN(4)],
		}}
	}
	return asks
}

func weights(a *arbiter.Arbiter) map[string]float32 {
	all := map[string]float32{}
	for i, name := range a.Ports() {
		all[name] = a.Weight(anim.PortID(i))
	}
	return all
}

func (f *fixture) pose(a *arbiter.Arbiter) *anim.Pose {
	pose := anim.NewPose(f.lib.Rig().Skeleton())
	pose.Evaluate(f.lib.Rig(), a.Plan())
	return pose
}

func TestPortWeights(t *testing.T) {
	f := newFixture(t)
	on := func(port string, rank anim.Rank, mask string, weight float32) ask {
		r := arbiter.Request{Source: f.overrides[0], Mask: f.masks[mask], Rank: rank, Weight: weight}
		if port == "beat" {
			r.Source = f.additive
		}
		return ask{port, r}
	}
	base, talk := on("locomotion", arbiter.RankLocomotion, "full", 1), on("talk", arbiter.RankTalk, "upper", 0.45)
	nan := float32(math.NaN())
	for name, c := range map[string]struct {
		asks []ask
		want map[string]float32
	}{
		"a full-body action takes everything": {
			[]ask{base, talk, on("beat", arbiter.RankBeat, "arms", 1), on("action", arbiter.RankAction, "full", 1)}, map[string]float32{"action": 1}},
		"half an action halves the rest": {
			[]ask{base, talk, on("action", arbiter.RankAction, "full", 0.5)}, map[string]float32{"action": 0.5, "talk": 0.225, "locomotion": 0.5}},
		"one arm pointing leaves talk the other": {
			[]ask{base, talk, on("point", arbiter.RankPoint, "leftArm", 1)}, map[string]float32{"point": 1, "talk": 0.45, "locomotion": 1}},
		"an additive covers nothing": {
			[]ask{base, on("beat", arbiter.RankBeat, "full", 9)}, map[string]float32{"beat": 1.5, "locomotion": 1}},
		"a rank past 1 is scaled down together": {
			[]ask{on("talk", 1, "full", 7), on("point", 1, "full", 0.25)}, map[string]float32{"talk": 0.8, "point": 0.2}},
		"NaN and negative count as 0": {
			[]ask{base, on("talk", 1, "full", nan), on("action", 2, "full", -1)}, map[string]float32{"locomotion": 1}},
	} {
		for port, got := range weights(f.resolve(t, portNames, c.asks)) {
			assert.InDelta(t, c.want[port], got, 1e-6, "%s: %s", name, port)
		}
	}
}

func TestRanks(t *testing.T) {
	assert.IsDecreasing(t, []anim.Rank{
		arbiter.RankAction, arbiter.RankStream, arbiter.RankPoint, arbiter.RankBeat, arbiter.RankWalkingTalk, arbiter.RankTalk,
		arbiter.RankPosture, arbiter.RankController + 100, arbiter.RankController, arbiter.RankLocomotion,
	})
	assert.Equal(t, arbiter.RankTalk-1, arbiter.RankPosture)
}

func TestWeightsAreLimitedAndOrderedByPortName(t *testing.T) {
	f := newFixture(t)
	inf := float32(math.Inf(1))
	a := f.resolve(t, portNames, []ask{
		{"talk", arbiter.Request{Source: f.overrides[0], Weight: inf}},
		{"point", arbiter.Request{Source: f.overrides[0], Weight: -inf}},
		{"action", arbiter.Request{Source: f.overrides[0], Weight: float32(math.NaN())}},
		{"locomotion", arbiter.Request{Source: f.overrides[0], Weight: 0.75, Age: 1}},
		{"locomotion", arbiter.Request{Source: f.overrides[1], Weight: 0.5}},
		{"beat", arbiter.Request{Source: f.additive, Weight: inf}},
	})
	var got []string
	for _, e := range a.Plan().Entries {
		got = append(got, fmt.Sprint(a.Ports()[e.Port], " ", e.Weight, " of ", a.Desired(e.Port)))
	}
	assert.Equal(t, []string{"beat 1.5 of 1.5", "locomotion 0.5 of 1", "locomotion 0.75 of 1", "talk 1 of 1"}, got)
}

func TestOrderNeverMatters(t *testing.T) {
	f := newFixture(t)
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		asks, names := f.random(r), slices.Clone(portNames)
		want := f.resolve(t, names, asks)
		r.Shuffle(len(asks), func(i, j int) { asks[i], asks[j] = asks[j], asks[i] })
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		got := f.resolve(t, names, asks)
		require.Equal(t, want.Plan(), got.Plan(), "seed %d", seed)
		require.Equal(t, weights(want), weights(got), "seed %d", seed)
		require.True(t, slices.IsSortedFunc(got.Plan().Entries, func(a, b anim.Entry) int {
			return slices.Compare([]int32{int32(a.Rank), int32(a.Port), a.Age}, []int32{int32(b.Rank), int32(b.Port), b.Age})
		}), "seed %d", seed)
	}
}

func TestSharesSumToOne(t *testing.T) {
	f := newFixture(t)
	for seed := range uint64(500) {
		a := f.resolve(t, portNames, f.random(rand.New(rand.NewPCG(seed, 2))))
		peaks := make([]float32, len(portNames))
		for j := range anim.Joint(f.lib.Rig().Skeleton().Len()) {
			sum, byPort := a.Shares().Rest(j), make([]float32, len(portNames))
			for i, e := range a.Plan().Entries {
				if byPort[e.Port] += a.Shares().At(i, j); e.Source != f.additive {
					sum += a.Shares().At(i, j)
				}
				peaks[e.Port] = max(peaks[e.Port], byPort[e.Port])
			}
			require.InDelta(t, 1, sum, 1e-6, "seed %d, joint %d", seed, j)
			require.InDelta(t, a.Shares().Rest(j), a.Exposure(-1, j), 1e-6, "seed %d, joint %d", seed, j)
		}
		for port, peak := range peaks {
			require.InDelta(t, min(peak, 1.5), a.Weight(anim.PortID(port)), 1e-6, "seed %d", seed)
		}
	}
}

func TestResultIsContinuousInEveryWeight(t *testing.T) {
	const nudge = 1e-3
	f := newFixture(t)
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 3))
		asks := f.random(r)
		before := f.resolve(t, portNames, asks)
		asks[r.IntN(len(asks))].Weight += nudge * float32(2*r.IntN(2)-1)
		after := f.resolve(t, portNames, asks)
		require.InDeltaMapValues(t, weights(before), weights(after), 4*nudge, "seed %d", seed)
		from, to := f.pose(before).Matrices(nil), f.pose(after).Matrices(nil)
		for j := range from {
			require.Less(t, from[j].Col(3).Sub(to[j].Col(3)).Len(), float32(5*nudge), "seed %d, joint %d", seed, j)
		}
	}
}

func TestGoalsAreOrderedAndWeighedByTheirShare(t *testing.T) {
	f := newFixture(t)
	a, ports := f.open(t, portNames)
	h := &f.lib.Model().Humanoid
	hand, foot := h.Joint(anim.LeftHand), h.Joint(anim.LeftFoot)
	ports["point"].Goal(&anim.Goal{Joint: 1, Weight: 0.8}, arbiter.RankPoint, hand)
	ports["point"].Goal(&anim.Goal{Joint: 2, Weight: 3}, arbiter.RankPoint, foot)
	ports["locomotion"].Goal(&anim.Goal{Joint: 3, Weight: 1}, arbiter.RankLocomotion, foot)
	ports["point"].Goal(&anim.Goal{Joint: 4, Weight: 1}, arbiter.RankPoint, anim.NoJoint)
	ports["point"].Goal(&anim.Goal{Joint: anim.NoJoint, Weight: 1}, arbiter.RankPoint, foot)
	ports["action"].Request(arbiter.Request{Source: f.overrides[0], Mask: f.masks["upper"], Weight: 0.75, Rank: arbiter.RankAction})
	var got [][2]float32
	for _, g := range a.Resolve().Goals {
		got = append(got, [2]float32{float32(g.Joint), g.Weight})
	}
	assert.Equal(t, [][2]float32{{3, 1}, {1, 0.2}, {2, 1}}, got)
}

func TestAPortHasOneOwner(t *testing.T) {
	f := newFixture(t)
	a, _ := f.open(t, portNames)
	_, err := a.Claim("talk")
	assert.ErrorContains(t, err, "already has an owner")
	_, err = a.Claim("tlak")
	assert.ErrorContains(t, err, `the closest is "talk"`)
	_, err = arbiter.New(f.lib.Rig(), []string{"a", "a"}, arbiter.Capacity{})
	assert.ErrorContains(t, err, `two ports are named "a"`)
}

func TestEachOwnerNumbersItsOwnSlots(t *testing.T) {
	f := newFixture(t)
	a, ports := f.open(t, []string{"hold", "nod"})
	rig := f.lib.Rig()
	rest := anim.NewPose(rig.Skeleton())
	hips := f.lib.Model().Humanoid.Joint(anim.Hips)
	raised := func(by float32) *anim.Pose {
		pose := anim.NewPose(rig.Skeleton())
		local := pose.Local(hips)
		local.Translation[1] += by
		pose.SetLocal(hips, local)
		return pose
	}

	held := anim.NewSlots(rig.Skeleton(), 2)
	held[0].StoreDifference(raised(0.01), rest)
	held[1].Store(raised(1))
	ports["hold"].UseSlots(held)
	nods := anim.NewSlots(rig.Skeleton(), 1)
	nods[0].StoreDifference(raised(0.1), rest)
	ports["nod"].UseSlots(nods)

	pose := anim.NewPose(rig.Skeleton())
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		a.Begin()
		ports["nod"].Request(arbiter.Request{Source: anim.AdditiveSlotSource(0), Weight: 9, Rank: 2})
		ports["hold"].Request(arbiter.Request{Source: anim.AdditiveSlotSource(0), Weight: 1, Rank: 1})
		ports["hold"].Request(arbiter.Request{Source: anim.SlotSource(1), Weight: 1})
		pose.Evaluate(rig, a.Resolve())
	}))
	assert.InDelta(t, 1.16, pose.Local(hips).Translation[1]-rest.Local(hips).Translation[1], 1e-5)
	assert.Equal(t, map[string]float32{"hold": 1.5, "nod": 1.5}, weights(a))
	assert.Equal(t, float32(1), a.Exposure(0, hips), "what adds covers nothing")

	for _, missing := range []anim.Source{anim.SlotSource(1), anim.AdditiveSlotSource(1), anim.AdditiveSlotSource(-1), 999} {
		assert.Panics(t, func() { ports["nod"].Request(arbiter.Request{Source: missing, Weight: 1}) }, "source %d", missing)
	}
}
