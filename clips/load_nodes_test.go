package clips_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
)

func TestNodeTransforms(t *testing.T) {
	runCases(t, []loadCase{
		{name: "absent", check: restsAt(0, mgl32.Ident4())},
		{name: "zero scale", set: []string{"nodes[0].scale", "[0,0,0]"}, check: restsAt(1, mgl32.Mat4{15: 1})},
		{name: "zero rotation", set: []string{"nodes[0].rotation", "[0,0,0,0]"},
			warns: []string{"nodes[0].rotation: the rotation is zero"}, check: restsAt(0, mgl32.Ident4())},
		{name: "short translation", set: []string{"nodes[0].translation", "[1,2]"}, err: "nodes[0].translation: want 3 numbers, not 2"},
		{name: "long rotation", set: []string{"nodes[0].rotation", "[0,0,0,1,0]"}, err: "nodes[0].rotation: want 4 numbers, not 5"},
		{name: "empty scale", set: []string{"nodes[0].scale", "[]"}, err: "nodes[0].scale: want 3 numbers, not 0"},
		{name: "short matrix", set: []string{"nodes[0].matrix", "[1,0,0,0]"}, err: "nodes[0].matrix: want 16 numbers, not 4"},
		{name: "matrix beside translation", set: []string{"nodes[1].matrix", "[1,0,0,0, 0,1,0,0, 0,0,1,0, 7,0,0,1]"},
			warns: []string{"nodes[1].matrix: the node also has"}, check: restsAt(1, mgl32.Translate3D(7, 0, 0))},
		{name: "matrix beside rotation", set: []string{"nodes[1]", `{"rotation":[1,0,0,0],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}`},
			warns: []string{"nodes[1].matrix: the node also has"}, check: restsAt(1, mgl32.Ident4())},
		{name: "matrix beside scale", set: []string{"nodes[1]", `{"scale":[2,2,2],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}`},
			warns: []string{"nodes[1].matrix: the node also has"}, check: restsAt(1, mgl32.Ident4())},
		{name: "perspective", set: []string{"nodes[1]", `{"matrix":[1,0,0,0.5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}`},
			warns: []string{"nodes[1].matrix: the matrix has shear or perspective"}, check: restsAt(1, mgl32.Ident4())},
		{name: "shear", set: []string{"nodes[1]", `{"matrix":[2,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,0,0,1]}`},
			warns: []string{"nodes[1].matrix: the matrix has shear"}, check: restsAt(1, mgl32.Scale3D(2, 1, 1))},
		{name: "a mirror goes on X", set: []string{"nodes[1]", `{"matrix":[3,0,0,0, 0,2,0,0, 0,0,-1,0, 0,0,0,1]}`},
			check: func(t *testing.T, m *clips.Model) { assert.Equal(t, mgl32.Vec3{-3, 2, 1}, m.Skeleton.Rest(1).Scale) }},
		{name: "animated matrix", set: []string{"nodes[0].matrix", "[0,1,0,0, -1,0,0,0, 0,0,1,0, 9,9,9,1]"},
			warns: []string{channel0 + ": node 0 has a matrix"}, check: all(unchanged, turnsTo(0.5, 90))},
	})
}

func TestMatricesAreRebuilt(t *testing.T) {
	turn := mgl32.Translate3D(1, 2, 3).Mul4(mgl32.HomogRotate3D(2.5, mgl32.Vec3{1, -2, 3}.Normalize()))
	var cases []loadCase
	for name, scale := range map[string]mgl32.Vec3{
		"plain": {1, 1, 1}, "centimetres": {0.01, 0.01, 0.01}, "uneven": {0.5, 2, 1},
		"mirrored on X": {-1, 1, 1}, "mirrored on Z": {1, 2, -0.5}, "inside out": {-1, -1, -1},
		"flat": {1, 0, 2}, "flat and mirrored": {-1, 0, 2}, "a line": {0, 0, 1}, "a point": {},
	} {
		want := turn.Mul4(mgl32.Scale3D(scale.Elem()))
		text, err := json.Marshal(map[string]any{"matrix": want})
		require.NoError(t, err)
		cases = append(cases, loadCase{name: name, set: []string{"nodes[1]", string(text)}, check: restsAt(1, want)})
	}
	runCases(t, cases)
}

func TestHierarchy(t *testing.T) {
	runCases(t, []loadCase{
		{name: "children first, two roots", set: []string{"nodes", `[{}, {"translation":[0,1,0],"children":[0]}, {"translation":[3,0,0]}]`},
			check: all(unchanged, restsAt(0, mgl32.Translate3D(0, 1, 0)), restsAt(2, mgl32.Translate3D(3, 0, 0)))},
		{name: "armature in centimetres with Z up", set: []string{"nodes", `[
			{"name":"Armature","scale":[0.01,0.01,0.01],"rotation":[0.70710678,0,0,0.70710678],"children":[1,3]},
			{"name":"between","translation":[0,0,-40],"children":[2]},
			{"name":"hips","translation":[0,0,-60]},
			{"name":"body","translation":[500,0,0],"skin":0}]`, "skins", `[{"joints":[2]}]`},
			check: func(t *testing.T, m *clips.Model) {
				skinning := m.Skins[0].Matrices(nil, sample(m, 0.5).Matrices(nil))
				assert.InDeltaSlice(t, []float32{1, 3, 3}, skinning[0][12:15], 1e-6)
			}},
		{name: "own child", set: []string{"nodes[+]", `{"children":[2]}`}, err: "nodes[2].children[0]: node 2 would be its own ancestor"},
		{name: "cycle", set: []string{"nodes[1].children", "[0]"}, err: "nodes[1].children[0]: node 0 would be its own ancestor"},
		{name: "second parent", set: []string{"nodes[+]", `{"children":[1]}`}, err: "nodes[2].children[0]: node 1 is already a child of node 0"},
		{name: "no such child", set: []string{"nodes[1].children", "[2]"}, err: "nodes[1].children[0]: there is no nodes[2]"},
	})
}

func TestSkins(t *testing.T) {
	bind := mgl32.Translate3D(0, -5, 0)
	oneMatrix := func(d *document) { d.set("skins[0].inverseBindMatrices", d.accessor("MAT4", bind[:], false)) }
	skinning := func(skin int, want ...mgl32.Mat4) check {
		return func(t *testing.T, m *clips.Model) {
			assert.Equal(t, want, m.Skins[skin].Matrices(nil, anim.NewPose(m.Skeleton).Matrices(nil)))
		}
	}
	up := mgl32.Translate3D(0, 1, 0)
	runCases(t, []loadCase{
		{name: "own order, identity matrices", set: []string{"skins", `[{"joints":[1,0]}, {"joints":[0,1]}]`},
			check: all(skinning(0, up, mgl32.Ident4()), skinning(1, mgl32.Ident4(), up))},
		{name: "rest comes from the nodes", edit: oneMatrix, set: []string{"skins[0].joints", "[1]"},
			check: all(restsAt(1, up), skinning(0, mgl32.Translate3D(0, -4, 0)))},
		{name: "too few matrices", edit: oneMatrix, set: []string{"skins[0].joints", "[0,1]"}, err: "skins[0].inverseBindMatrices: there are 1 matrices for 2 joints"},
		{name: "no joints", set: []string{"skins", "[{}]"}, err: "skins[0].joints: a skin needs"},
		{name: "no such joint", set: []string{"skins", `[{"joints":[0,5]}]`}, err: "skins[0].joints[1]: there is no nodes[5]"},
	})
}

func TestNamesStayAsWritten(t *testing.T) {
	d := newDocument()
	d.set("nodes", `[{"name":"mixamorig:Hips"}, {"name":" 腰.L "}, {}, {"name":"twin"}, {"name":"twin"}]`)
	d.set("animations", `[{"name":"Armature|Take 001"}, {}, {"name":"twin"}, {"name":"twin"}]`)
	m := d.load(t)
	for node, name := range []string{"mixamorig:Hips", " 腰.L ", "", "twin", "twin"} {
		assert.Equal(t, name, m.Skeleton.Name(m.Skeleton.Joint(node)))
	}
	for name, index := range map[string]int{"Armature|Take 001": 0, "1": 1, "3": 3} {
		c, err := m.Clip(name)
		require.NoError(t, err)
		assert.Same(t, m.Clips[index], c)
	}
	_, err := m.Clip("twin")
	require.ErrorContains(t, err, "ambiguous")
	_, err = m.Skeleton.Find("twin")
	require.ErrorContains(t, err, "ambiguous")
}

func TestMorphTargets(t *testing.T) {
	has := func(node int, want ...anim.Morph) check {
		return func(t *testing.T, m *clips.Model) { assert.Equal(t, want, m.Skeleton.Morphs(m.Skeleton.Joint(node))) }
	}
	rest := func(weight float32) anim.Morph { return anim.Morph{Rest: weight} }
	runCases(t, []loadCase{
		{name: "names", edit: (*document).morphs, set: []string{"meshes[0].extras.targetNames", `["smile",4,"spare"]`},
			check: has(0, anim.Morph{Name: "smile"}, rest(0))},
		{name: "names on the primitive", edit: (*document).morphs, set: []string{"meshes[0].primitives[0].extras.targetNames", `["a","b"]`},
			check: has(0, anim.Morph{Name: "a"}, anim.Morph{Name: "b"})},
		{name: "the node's weights win", edit: (*document).morphs, set: []string{"meshes[0].weights", "[0.25,0.5]", "nodes[0].weights", "[1,0]", "nodes[1].mesh", "0"},
			check: all(has(0, rest(1), rest(0)), has(1, rest(0.25), rest(0.5)))},
		{name: "too few weights", edit: (*document).morphs, set: []string{"meshes[0].weights", "[1]"},
			warns: []string{"meshes[0].weights: there are 1 weights for 2"}, check: has(0, rest(1), rest(0))},
		{name: "no such mesh", set: []string{"nodes[0].mesh", "0"}, err: "nodes[0].mesh: there is no meshes[0]"},
	})
}
