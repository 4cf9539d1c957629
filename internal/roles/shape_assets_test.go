package roles_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/roles"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/tool/mannequin"
)

// disguised returns a skeleton whose joints have numbers for names, in a shuffled order,
// and for each of its nodes the joint that it was.
func disguised(s *anim.Skeleton, seed uint64) (*anim.Skeleton, []anim.Joint) {
	order := rand.New(rand.NewPCG(seed, 0)).Perm(s.Len())
	nodes := make([]anim.Node, s.Len())
	was := make([]anim.Joint, s.Len())
	for j := range anim.Joint(s.Len()) {
		node := anim.Node{Name: fmt.Sprintf("Bone.%03d", order[j]), Parent: -1, Rest: s.Rest(j)}
		if parent := s.Parent(j); parent != anim.NoJoint {
			node.Parent = order[parent]
		}
		nodes[order[j]] = node
		was[order[j]] = j
	}
	return testtools.Must(anim.NewSkeleton(nodes)), was
}

// inferDisguised returns the roles that a skeleton gets when its names and order say nothing.
func inferDisguised(s *anim.Skeleton, seed uint64) (h anim.Humanoid) {
	other, was := disguised(s, seed)
	found, _ := roles.Infer(other, nil)
	for _, r := range anim.Roles() {
		if found.Has(r) {
			h.Set(r, was[other.Node(found.Joint(r))])
		}
	}
	return h
}

// named returns the names of the joints that have roles, up to a last role.
func named(s *anim.Skeleton, h anim.Humanoid, last anim.Role) map[string]string {
	names := map[string]string{}
	for r := range last + 1 {
		if h.Has(r) {
			names[r.String()] = s.Name(h.Joint(r))
		}
	}
	return names
}

func load(t *testing.T, name string) *clips.Model {
	t.Helper()
	m, err := clips.Load(testassets.Path(t, name), clips.Options{})
	require.NoError(t, err)
	return m
}

func TestRealRigsKeepTheirRolesWithoutNames(t *testing.T) {
	const body, fingers = anim.RightToes, anim.RightLittleDistal
	for name, last := range map[string]anim.Role{
		testassets.Knight:                                        fingers,
		testassets.Quaternius:                                    fingers,
		"assets/mesh2motion/human-male.glb":                      fingers,
		"assets/faces/Godette_vrm_v4.vrm":                        fingers,
		"assets/faces/cool_loops.vrm":                            fingers,
		"assets/faces/makehuman_arkit_oculus.glb":                fingers,
		"assets/faces/valid_AIAN_F_1_Casual.glb":                 fingers,
		"assets/vrm/test.vrma":                                   fingers,
		"assets/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm": fingers,
		"assets/cmu/16_15.bvh":                                   body,
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			m := load(t, name)
			want := clips.FindRoles(m.Skeleton)
			if !roles.Whole(&want) {
				want = m.Humanoid // As its VRM data has them.
			}
			for seed := range uint64(3) {
				assert.Equal(t, named(m.Skeleton, want, last), named(m.Skeleton, inferDisguised(m.Skeleton, seed), last))
			}
		})
	}
}

func TestTheMannequinKeepsItsRolesWithoutNames(t *testing.T) {
	m := mannequin.Model()
	assert.Equal(t, named(m.Skeleton, m.Humanoid, anim.Jaw), named(m.Skeleton, inferDisguised(m.Skeleton, 1), anim.Jaw))
}

func TestCesiumManIsAHumanoidThatFacesX(t *testing.T) {
	m := load(t, "assets/khronos/cesium_man.gltf").InferRoles()
	require.True(t, roles.Whole(&m.Humanoid))
	assert.Len(t, named(m.Skeleton, m.Humanoid, anim.Jaw), 19, "every joint of its skin has a role")

	rest := anim.NewPose(m.Skeleton)
	assert.Negative(t, rest.Position(m.Humanoid.Joint(anim.LeftHand)).Z())
	assert.Negative(t, rest.Position(m.Humanoid.Joint(anim.LeftFoot)).Z())
}

func TestAnimalsAndPropsGetNoRoles(t *testing.T) {
	for _, name := range []string{
		testassets.Fox, "assets/khronos/Fox.glb", "assets/khronos/box_animated.gltf",
		"assets/khronos/rigged_simple.gltf", "assets/khronos/interpolation_test.gltf",
	} {
		m := load(t, name)
		assert.Zero(t, m.InferRoles().Humanoid, name)
		assert.Zero(t, inferDisguised(m.Skeleton, 1), name)
	}
}
