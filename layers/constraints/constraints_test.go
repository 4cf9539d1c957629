package constraints_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/constraints"
)

// model has a node for each of some constraints, after node 0, which is the source of most.
// They are all roots, and each is a metre to the left of the last.
func model(t *testing.T, keys string, all ...string) *clips.Model {
	t.Helper()
	nodes := []string{"{}"}
	for i, c := range all {
		nodes = append(nodes, fmt.Sprintf(`{%s "translation": [%d, 0, 0],
			"extensions": {"VRMC_node_constraint": {"specVersion": "1.0", "constraint": %s}}}`, keys, i+1, c))
	}
	m, err := clips.Decode([]byte(`{"asset": {"version": "2.0"}, "nodes": [`+strings.Join(nodes, ",")+"]}"), clips.Options{})
	require.NoError(t, err)
	return m
}

// turned returns a character whose clip gives node 0 a rotation.
func turned(t *testing.T, m *clips.Model, q exact.Quat, features ...*feature.Feature) *poise.Character {
	t.Helper()
	values := []float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
	channel := anim.Channel{Joint: 0, Property: anim.Rotation, Times: []time.Duration{0}, Values: values}
	clip, err := anim.Bake(m.Skeleton, anim.Animation{Name: "turn", Channels: []anim.Channel{channel}})
	require.NoError(t, err)

	set := &layers.Set{Idle: []layers.Variant{{Clip: "turn"}}}
	def, err := poise.Define(poise.Spec{Model: m, Clips: []*anim.Clip{clip}, Set: set, Features: features})
	require.NoError(t, err)
	c := def.New(0)
	require.NoError(t, c.Tick(time.Second))
	return c
}

func rotationOf(c *poise.Character, node anim.Joint) exact.Quat {
	return exact.Q(c.Pose().Local(node).Rotation)
}

func TestEachKind(t *testing.T) {
	const onItsSide = `"rotation": [0, 0, 0.7071068, 0.7071068],` // Its X axis is up.
	side := exact.AxisAngle(exact.Forward, math.Pi/2)
	twist := exact.AxisAngle(exact.Up, 1)
	source := exact.AxisAngle(exact.Left, 0.5).Mul(twist)

	for _, c := range []struct {
		name, keys, constraint string
		want                   exact.Quat
	}{
		{name: "rotation", constraint: `{"rotation": {"source": 0}}`, want: source},
		{name: "rotation about its own axes", keys: onItsSide, constraint: `{"rotation": {"source": 0}}`, want: side.Mul(source)},
		{name: "no weight", keys: onItsSide, constraint: `{"rotation": {"source": 0, "weight": 0}}`, want: side},
		{name: "roll", constraint: `{"roll": {"source": 0, "rollAxis": "Y"}}`, want: twist},
		{name: "half a roll", constraint: `{"roll": {"source": 0, "rollAxis": "Y", "weight": 0.5}}`, want: exact.AxisAngle(exact.Up, 0.5)},
		{name: "roll about its own axis", keys: onItsSide, constraint: `{"roll": {"source": 0, "rollAxis": "X"}}`, want: twist.Mul(side)},
		{name: "aim", constraint: `{"aim": {"source": 0, "aimAxis": "PositiveY"}}`, want: side},
		{name: "aim when mirrored", keys: `"scale": [1, -2, 1],`, constraint: `{"aim": {"source": 0, "aimAxis": "NegativeY"}}`, want: side},
		{name: "aim with no size", keys: `"scale": [0, 0, 0],`, constraint: `{"aim": {"source": 0, "aimAxis": "PositiveY"}}`, want: exact.Identity},
	} {
		character := turned(t, model(t, c.keys, c.constraint), source, constraints.New())
		assert.Less(t, rotationOf(character, 1).Angle(c.want), 1e-4, c.name)
		assert.Zero(t, testing.AllocsPerRun(3, func() { character.Pose() }), c.name)
	}
}

func TestTheyFollowTheirSourcesAndNeedTheFeature(t *testing.T) {
	m := model(t, "", `{"rotation": {"source": 2, "weight": 0.5}}`, `{"rotation": {"source": 0}}`)
	turn := exact.AxisAngle(exact.Up, 1)

	on := turned(t, m, turn, constraints.New())
	assert.InDelta(t, 0.5, rotationOf(on, 1).Yaw(), 1e-4)
	assert.Contains(t, on.Definition().Features(), layers.Feature{Name: "constraints", Detail: "0 roll, 0 aim and 2 rotation"})

	assert.Equal(t, exact.Identity, rotationOf(turned(t, m, turn), 2))
}

func TestADamagedOneIsLeftOut(t *testing.T) {
	for damaged, want := range map[string]string{
		`7`:                           ".constraint: want an object, not 7",
		`{}`:                          ".constraint: want roll, aim or rotation",
		`{"rotation": {}}`:            ".constraint.rotation.source: a value is required",
		`{"rotation": {"source": 9}}`: ".constraint.rotation.source: there is no nodes[9]",
		`{"rotation": {"source": 1}}`: ".constraint.rotation.source: a node cannot be its own source",
		`{"roll": {"source": 0, "rollAxis": "x"}}`: `.constraint.roll.rollAxis: want one of X, Y, Z, not "x"`,
	} {
		m := model(t, "", damaged, `{"rotation": {"source": 0}}`)
		require.Len(t, m.Warnings, 1, damaged)
		assert.Contains(t, m.Warnings[0].String(), "nodes[1].extensions.VRMC_node_constraint"+want)
		assert.InDelta(t, 1, rotationOf(turned(t, m, exact.AxisAngle(exact.Up, 1), constraints.New()), 2).Yaw(), 1e-4)
	}
}

func TestACycleIsBroken(t *testing.T) {
	m := model(t, "", `{"rotation": {"source": 2}}`, `{"rotation": {"source": 1}}`)
	assert.Equal(t, []clips.Warning{{
		Path:    "nodes[2].extensions.VRMC_node_constraint",
		Message: "it depends on its own result, through node 1; the constraint is left out",
	}}, m.Warnings)
}

func TestTheLimit(t *testing.T) {
	all := slices.Repeat([]string{`{"rotation": {"source": 0}}`}, 1025)
	assert.Empty(t, model(t, "", all[1:]...).Warnings)
	assert.Contains(t, fmt.Sprint(model(t, "", all...).Warnings), "over the limit of 1024 constraints")
}
