package graph_test

import (
	"fmt"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/testkit/testassets"
)

// Blends are cut short until the held frame has had to become a pose, and each
// must begin where the last left off.
func TestHeldFramesOnRealRigs(t *testing.T) {
	if testing.Short() {
		t.Skip("loads real rigs")
	}
	for _, name := range []string{testassets.Knight, testassets.Fox} {
		m := must(clips.Load(testassets.Path(t, name), clips.Options{}))
		mod := "states:\n"
		for i, state := range []string{"a", "b", "c"} {
			mod += fmt.Sprintf("  %s: {clip: %q}\n", state, m.Clips[i].Name())
		}
		def := must(poise.Define(poise.Spec{Model: m, Graph: load(t, plainSystem, myMod(mod))}))
		r, skeleton, flattened := start(t, def), def.Rig().Skeleton(), false
		for i := range 12 {
			before := r.character.Pose().Matrices(nil)
			after := r.request([]string{"b", "c"}[i%2], "slow", 0).tick(time.Microsecond).character.Pose().Matrices(nil)
			for j := range anim.Joint(skeleton.Len()) {
				require.Less(t, float64(after[j].Col(3).Sub(before[j].Col(3)).Len()), 1e-4*skeleton.Size(), "%s, blend %d, %s", name, i, skeleton.Name(j))
			}
			flattened = flattened || r.tick(300 * ms).character.Plan().Entries[1].Source < 0
		}
		assert.True(t, flattened)
	}
}

func TestACharacterFile(t *testing.T) {
	files := fstest.MapFS{
		"r/system.yaml":   {Data: []byte(plainSystem)},
		"good/mod.yaml":   {Data: []byte("id: my.mod\nstates: {a: {clip: Wave}}")},
		"r/mods/mod.yaml": {Data: []byte("id: my.mod\nstates:\n  a: {clip: Wvae}")},
	}
	loading := func(keys string) (*poise.Definition, error) {
		files["r/c.yaml"] = &fstest.MapFile{Data: []byte("model: builtin:mannequin\n" + keys)}
		return poise.LoadWith("r/c.yaml", poise.LoadOptions{Files: files})
	}
	c := must(loading("graph: {system: system.yaml, mods: ../good}\nset: {idle: Idle}")).New(0)
	assert.Nil(t, c.Controller())
	desired, _ := c.Weight(graph.Port)
	assert.Equal(t, float32(1), desired)
	for keys, want := range map[string]string{
		"graph: system.yaml": `^r/mods/mod.yaml:3: states.a.clip: unknown clip "Wvae"; the closest is "Wave"$`,
		"graph: none.yaml":   "none.yaml: file does not exist$",
		"graph: {mods: x}":   "^r/c.yaml:2: graph.system: the path of a system file is required$",
		"graph: system.yaml\ncontroller: {states: {a: {}}}": "^r/c.yaml:2: graph: .* cannot have both$",
	} {
		_, err := loading(keys)
		assert.Regexp(t, want, err)
	}
}
