package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testtools"
)

// renamingAll gives each of the mannequin's joints a name that says nothing.
func renamingAll(name func(anim.Joint) string) *strings.Replacer {
	s := poise.MannequinSpec().Model.Skeleton
	var pairs []string
	for j := range anim.Joint(s.Len()) {
		pairs = append(pairs, s.Name(j), name(j))
	}
	return strings.NewReplacer(pairs...)
}

func TestARigWithoutNamesIsInspectedAndSetUpByItsShape(t *testing.T) {
	want := poise.MannequinSpec().Model.Humanoid
	for kind, name := range map[string]func(anim.Joint) string{
		"numbered": func(j anim.Joint) string { return fmt.Sprintf("Bone.%03d", 100-j) },
		"unnamed":  func(anim.Joint) string { return "" },
		"digits":   func(j anim.Joint) string { return fmt.Sprint(j / 2) },
	} {
		t.Run(kind, func(t *testing.T) {
			inFolder(t, map[string]string{
				"m.glb":       relative(t, 0.9, renamingAll(name), "Idle", "Idle", "Walk", "Walk"),
				"wave.glb":    relative(t, 1, sameNames, "Wave", "Wave"),
				"own.yaml":    "model: m.glb\nset: {idle: Idle}",
				"borrow.yaml": "model: m.glb\nclips: [wave.glb]\nroles: {neck: none}\nmasks: {nod: [head]}\nset: {idle: Idle}",
			})
			rolesOf := func(path string) anim.Humanoid { return testtools.Must(poise.Load(path)).Model().Humanoid }

			assert.Contains(t, succeed(t, "inspect m.glb"), "inferred from the skeleton's shape")
			assert.Contains(t, succeed(t, "inspect m.glb --json"), `"rolesInferredFrom":"shape"`)
			assert.NotContains(t, succeed(t, "inspect wave.glb"), "inferred")

			succeed(t, "init m.glb -o c.yaml")
			assert.Equal(t, want, rolesOf("c.yaml"))
			assert.Contains(t, contents(t, "c.yaml"), "inferred from the skeleton's shape")
			assert.Zero(t, rolesOf("own.yaml"), "a file that needs no roles gets none")

			neckless := want
			neckless.Set(anim.Neck, anim.NoJoint)
			assert.Equal(t, neckless, rolesOf("borrow.yaml"))
			succeed(t, "init m.glb -o neckless.yaml --roles neck=none")
			assert.Equal(t, neckless, rolesOf("neckless.yaml"))
		})
	}
}
