package anim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

// chain returns joints one metre apart along +Y.
func chain(n int) *anim.Skeleton {
	nodes := make([]anim.Node, n)
	for i := range nodes {
		nodes[i] = anim.Node{Name: string(rune('a' + i%26)), Parent: i - 1, Rest: anim.Identity()}
		nodes[i].Rest.Translation[1] = float32(min(i, 1))
	}
	return must(anim.NewSkeleton(nodes))
}

func TestBakedClipsFollowTheirKeys(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := randomSkeleton(r)
		a := randomAnimation(r, s, 2.5)
		clip, pose := must(anim.Bake(s, a)), anim.NewPose(s)
		again := must(anim.Bake(s, clip.Animation()))
		for i := range 16 {
			at := time.Duration(r.Int64N(int64(1500*time.Millisecond))) - 100*time.Millisecond
			if i%2 == 0 { // On a key, or just short of one.
				at = at.Truncate(10*time.Millisecond) - time.Duration(i%4/2)
			}
			pose.Sample(clip, at)
			requireNear(t, refSample(s, a, max(at, 0)), pose, 1, seed)
			pose.Sample(again, at)
			requireNear(t, refSample(s, a, max(at, 0)), pose, 2, seed)
		}
	}
}

func TestStepSwitchesExactlyAtItsKey(t *testing.T) {
	s := chain(2)
	clip := must(anim.Bake(s, anim.Animation{Channels: []anim.Channel{{
		Property: anim.Scale, Interpolation: anim.Step, Times: []time.Duration{0, time.Second}, Values: []float32{1, 1, 1, 0, 0, 0},
	}}}))
	pose := anim.NewPose(s)
	pose.Sample(clip, time.Second-1)
	assert.Equal(t, mgl32.Vec3{1, 1, 1}, pose.Local(0).Scale)
	pose.Sample(clip, time.Second)
	assert.Equal(t, mgl32.Vec3{}, pose.Local(0).Scale)
}

func TestDistinctKeyTimesDoNotMultiply(t *testing.T) {
	size := func(joints int) int {
		var a anim.Animation
		for j := range joints {
			c := anim.Channel{Joint: anim.Joint(j), Property: anim.Translation}
			for k := range 20 {
				c.Times, c.Values = append(c.Times, time.Duration(k*1000+j)*time.Microsecond), append(c.Values, float32(k%2), float32(min(j, 1)), 0)
			}
			a.Channels = append(a.Channels, c)
		}
		return must(anim.Bake(chain(joints), a)).Bytes()
	}
	assert.InEpsilon(t, 10*size(40), size(400), 0.1)
}

func TestConstantChannelsFoldButStayKeyed(t *testing.T) {
	s := chain(3)
	c := anim.Channel{Joint: 1, Property: anim.Translation}
	for k := range 100 {
		c.Times, c.Values = append(c.Times, time.Duration(k)*time.Millisecond), append(c.Values, float32(k%2)*1e-6, 1, 0)
	}
	clip := must(anim.Bake(s, anim.Animation{Channels: []anim.Channel{c}}))
	assert.Less(t, clip.Bytes(), must(anim.Bake(s, anim.Animation{})).Bytes()+32)
	assert.Equal(t, []float32{0, 1, 0}, []float32{clip.Mask().Weight(0), clip.Mask().Weight(1), clip.Mask().Weight(2)})
	assert.Equal(t, 99*time.Millisecond, clip.Duration())
}

func TestBadKeysAreRefused(t *testing.T) {
	two, turn := []time.Duration{0, 1}, []float32{0, 0, 0, 1, 0, 0, 1, 0}
	good := anim.Channel{Joint: 1, Property: anim.Rotation, Times: two, Values: turn}
	for want, change := range map[string]func(a *anim.Animation, c *anim.Channel){
		`clip "walk": joint "b": rotation: key 1: time decreases`: func(_ *anim.Animation, c *anim.Channel) { c.Times = []time.Duration{2, 1} },
		"joint 5 does not exist":                                  func(_ *anim.Animation, c *anim.Channel) { c.Joint = 5 },
		"2 keys need 8 numbers, not 4":                            func(_ *anim.Animation, c *anim.Channel) { c.Values = turn[:4] },
		"key 0: the rotation is zero":                             func(_ *anim.Animation, c *anim.Channel) { c.Values = make([]float32, 8) },
		"key 1: a value is not finite":                            func(_ *anim.Animation, c *anim.Channel) { c.Values = []float32{3: 1, 7: float32(math.NaN())} },
		"no morph targets":                                        func(_ *anim.Animation, c *anim.Channel) { c.Property = anim.Weights },
		"there are no keys":                                       func(_ *anim.Animation, c *anim.Channel) { c.Times = nil },
		"it has two channels":                                     func(a *anim.Animation, _ *anim.Channel) { a.Channels = append(a.Channels, good) },
		`marker "late"`:                                           func(a *anim.Animation, _ *anim.Channel) { a.Markers = []anim.Marker{{Name: "late", Time: 2}} },
	} {
		a := anim.Animation{Name: "walk", Channels: []anim.Channel{good}}
		change(&a, &a.Channels[0])
		_, err := anim.Bake(chain(2), a)
		assert.ErrorContains(t, err, want)
	}
	good.Times = []time.Duration{0, time.Second}
	_, err := anim.Bake(chain(2), anim.Animation{Channels: []anim.Channel{good}, MaxBytes: 512})
	assert.ErrorIs(t, err, anim.ErrTooLarge)
}

func TestBadSkeletonsAreRefused(t *testing.T) {
	rest := anim.Identity()
	for want, nodes := range map[string][]anim.Node{
		"at least one node":       nil,
		"parent 3 does not exist": {{Parent: 3, Rest: rest}},
		"form a cycle":            {{Parent: -1, Rest: rest}, {Parent: 2, Rest: rest}, {Parent: 1, Rest: rest}},
		"zero rotation":           {{Parent: -1}},
	} {
		_, err := anim.NewSkeleton(nodes)
		assert.ErrorContains(t, err, want)
	}
	_, err := chain(27).Find("a")
	require.ErrorContains(t, err, "ambiguous")
}
