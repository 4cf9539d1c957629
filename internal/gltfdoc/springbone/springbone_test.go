package springbone_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/gltfdoc/springbone"
)

// Node 0 has the children 3 and 1, in that order, and 1 has 2. Each node is the joint of its number.
const nodes = `[{"children": [3, 1]}, {"translation": [0, 1, 0], "children": [2]}, {"translation": [0, 1, 0]}, {}]`

const current = `{"VRMC_springBone": {
	"specVersion": "1.0",
	"colliders": [
		{"node": 3, "shape": {"sphere": {"offset": [1, 2, 3], "radius": 0.5}}},
		{"node": 0, "shape": {"sphere": {}}, "extensions": {"VRMC_springBone_extended_collider":
			{"specVersion": "1.0-draft", "shape": {"capsule": {"tail": [0, 1, 0], "radius": 2, "inside": true}}}}},
		{"node": 0, "shape": {"capsule": {}}, "extensions": {"VRMC_springBone_extended_collider":
			{"specVersion": "1.0", "shape": {"plane": {"normal": [0, 2, 0]}}}}}
	],
	"colliderGroups": [{"colliders": [2, 0]}, {"colliders": [1]}],
	"springs": [{
		"joints": [{"node": 0}, {"node": 1, "stiffness": 2, "gravityPower": 3, "dragForce": 0.25, "hitRadius": 4}, {"node": 2}],
		"colliderGroups": [0, 1],
		"center": 0
	}]
}}`

const old = `{"VRM": {"secondaryAnimation": {
	"colliderGroups": [{"node": 3, "colliders": [{"offset": {"x": 1, "z": 3}, "radius": 0.5}]}],
	"boneGroups": [{"bones": [0], "center": -1, "colliderGroups": [0], "stiffiness": 2, "dragForce": 0.25}]
}}}`

func decode(t *testing.T, nodes, extensions string) *clips.Model {
	t.Helper()
	text := fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": %s, "extensions": %s}`, nodes, extensions)
	m, err := clips.Decode([]byte(text), clips.Options{})
	require.NoError(t, err)
	return m
}

func setOf(m *clips.Model) springbone.Set { return backstage.Of(clips.NewLibrary(m)).Springs() }

func TestReadsVersion1(t *testing.T) {
	m := decode(t, nodes, current)
	assert.Empty(t, m.Warnings)
	at := exact.Vec{X: 1, Y: 2, Z: 3}
	assert.Equal(t, springbone.Set{
		Colliders: []springbone.Collider{
			{Joint: 3, Offset: at, Tail: at, Radius: 0.5},
			{Joint: 0, Shape: springbone.InsideCapsule, Tail: exact.Up, Radius: 2},
			{Joint: 0, Shape: springbone.Plane, Normal: exact.Up},
		},
		Springs: []springbone.Spring{{
			Bones: []springbone.Bone{
				{Joint: 0, Tail: 1, Stiffness: 1, Drag: 0.5},
				{Joint: 1, Tail: 2, Stiffness: 2, Gravity: exact.Vec{Y: -3}, Drag: 0.25, Radius: 4},
			},
			Colliders: []int{2, 0, 1},
			Center:    0,
		}},
	}, setOf(m))
}

func TestReadsVersion0(t *testing.T) {
	m := decode(t, nodes, old)
	assert.Empty(t, m.Warnings)
	at := exact.Vec{X: 1, Z: -3}
	bone := func(joint, tail anim.Joint) springbone.Bone {
		return springbone.Bone{Joint: joint, Tail: tail, Stiffness: 2, Drag: 0.25}
	}
	assert.Equal(t, springbone.Set{
		Colliders: []springbone.Collider{{Joint: 3, Offset: at, Tail: at, Radius: 0.5}},
		Springs: []springbone.Spring{{
			Bones:     []springbone.Bone{bone(0, 3), bone(1, 2), bone(2, anim.NoJoint), bone(3, anim.NoJoint)},
			Colliders: []int{0},
			Center:    anim.NoJoint,
		}},
	}, setOf(m))
}

func rewritten(t *testing.T, m *clips.Model) *clips.Model {
	var file bytes.Buffer
	require.NoError(t, clips.Write(&file, m))
	again, err := clips.Decode(file.Bytes(), clips.Options{})
	require.NoError(t, err)
	assert.Empty(t, again.Warnings)
	return again
}

func TestWritesWhatItRead(t *testing.T) {
	m := decode(t, nodes, current)
	assert.Equal(t, setOf(m), setOf(rewritten(t, m)))

	assert.Len(t, setOf(rewritten(t, decode(t, nodes, old))).Springs, 2, "one for each bone with a tail")
}

func TestDamageCostsLittleAndNamesItsPlace(t *testing.T) {
	for _, c := range []struct {
		text, from, to   string
		warning          string
		bones, colliders int // That are left in the first spring.
	}{
		{text: current, from: `"1.0"`, to: `"2.0"`, warning: `.specVersion: version "2.0" is not supported; only 1.0 is; the springs are not used`},
		{text: current, from: `"node": 3`, to: `"node": 9`, warning: ".colliders[0].node: there is no nodes[9]", bones: 2, colliders: 2},
		{text: current, from: "[1, 2, 3]", to: "[1, 2]", warning: ".colliders[0].shape.sphere.offset: want 3 numbers", bones: 2, colliders: 2},
		{text: current, from: `{"sphere": {"off`, to: `{"cube": {"off`, warning: ".colliders[0].shape: want a sphere or a capsule", bones: 2, colliders: 2},
		{text: current, from: "[0, 2, 0]", to: "[0, 0, 0]", warning: ".normal: the normal is zero; the collider's plain shape is used", bones: 2, colliders: 3},
		{text: current, from: "[2, 0]", to: "[7, 0]", warning: ".colliderGroups[0].colliders[0]: there is no", bones: 2, colliders: 2},
		{text: current, from: "[0, 1],", to: "[0, -1],", warning: ".springs[0].colliderGroups[1]: want a whole number", bones: 2, colliders: 2},
		{text: current, from: `"center": 0`, to: `"center": "a"`, warning: ".springs[0].center: want a number", bones: 2, colliders: 3},
		{text: current, from: "0.25", to: "7", warning: ".joints[1].dragForce: 7 is out of range; 1 is used", bones: 2, colliders: 3},
		{text: current, from: `"stiffness": 2`, to: `"stiffness": 1e99`, warning: ".joints[1].stiffness: 1e99 is too large"},
		{text: current, from: `{"node": 2}`, to: `{"node": 3}`, warning: ".joints[2].node: node 3 is not below node 1"},
		{
			text: current, from: `"center": 0`, to: `"center": 0}, {"joints": [{"node": 1}, {"node": 2}]`,
			warning: ".springs[1].joints[0]: node 1 is in an earlier spring too", bones: 2, colliders: 3,
		},
		{text: old, from: `"bones": [0]`, to: `"bones": [-1, 1]`, warning: ".boneGroups[0].bones[0]: want a whole number", bones: 2, colliders: 1},
		{text: old, from: `"node": 3`, to: `"node": 4`, warning: ".colliderGroups[0].node: there is no nodes[4]", bones: 4},
		{text: old, from: `{"x": 1, "z": 3}`, to: "[1, 0, 3]", warning: ".colliders[0].offset: want an object", bones: 4},
	} {
		require.Contains(t, c.text, c.from)
		m := decode(t, nodes, strings.Replace(c.text, c.from, c.to, 1))
		require.Len(t, m.Warnings, 1, c.warning)
		assert.Contains(t, m.Warnings[0].String(), c.warning)

		var first springbone.Spring
		if set := setOf(m); set.Springs != nil {
			first = set.Springs[0]
		}
		assert.Len(t, first.Bones, c.bones, c.warning)
		assert.Len(t, first.Colliders, c.colliders, c.warning)
	}
}

func TestPastALimitAModelLoadsWithoutSprings(t *testing.T) {
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	file := func(roots, spheres, groups int) string {
		return fmt.Sprintf(`{"VRM": {"secondaryAnimation": {"colliderGroups": [{"node": 0, "colliders": %s}],
			"boneGroups": [{"bones": %s, "colliderGroups": %s}]}}}`, list("{}", spheres), list("0", roots), list("0", groups))
	}

	assert.Empty(t, decode(t, nodes, file(1024, 64, 1)).Warnings)
	assert.Empty(t, decode(t, nodes, file(1, 1024, 64)).Warnings)
	for want, text := range map[string]string{
		"4096 joints that swing":                 file(1025, 1, 1),
		"1024 colliders":                         file(1, 1025, 1),
		"262144 pairs of a joint and a collider": file(1, 1024, 65),
	} {
		m := decode(t, nodes, text)
		require.Len(t, m.Warnings, 1, want)
		assert.Equal(t, "over the limit of "+want+"; the springs are not used", m.Warnings[0].Message)
		assert.Zero(t, setOf(m))
	}
}

func TestAnotherSkeletonGetsNoSprings(t *testing.T) {
	m := decode(t, nodes, current)
	m.Skeleton = decode(t, "[{}, {}]", "{}").Skeleton
	assert.Zero(t, setOf(m))
}
