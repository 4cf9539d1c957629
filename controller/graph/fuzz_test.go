package graph_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/exact"
)

// FuzzFiles loads a system and two mods. What is refused must say where, and what
// loads must draw, run and survive a snapshot.
func FuzzFiles(f *testing.F) {
	for _, files := range mistakes {
		var texts [3]string
		for i, name := range []string{"system.yaml", "mods/0/mod.yaml", "mods/1/mod.yaml"} {
			if texts[i] = "id: spare.mod"; files[name] != nil {
				texts[i] = string(files[name].Data)
			}
		}
		f.Add(texts[0], texts[1], texts[2])
	}
	for seed := range uint64(4) {
		mod, _ := randomMod(rand.New(rand.NewPCG(seed, 0)), timelines+coded)
		f.Add(plainSystem+"graph: {validate: false}", mod, "id: z.mod\nrequires: my.mod\nstates: {z: }\nroutes: [{from: my.mod/a, event: my.mod/other, to: z}]")
	}
	f.Add(plainSystem, myMod(threeStates+"routes: [{from: a, event: go, to: b, transition: {profile: slow, advance_to: true}, delay: 0.1}]"), "id: z.z")
	f.Fuzz(func(t *testing.T, system, first, second string) {
		o := graph.LoadOptions{Files: tree(system, first, second)}
		failed := false
		for _, d := range graph.Check("system.yaml", o) {
			require.NotEmpty(t, d.File, "%v", d)
			failed = failed || d.Severity == graph.Error
		}
		s, err := graph.Load("system.yaml", o)
		if require.Equal(t, failed, err != nil, "%v", err); failed {
			return
		}
		require.NotEqual(t, s.DOT(), s.Mermaid())
		def, err := define(s, sliders)
		if err != nil {
			return
		}
		r, routes := start(t, def), s.Routes()
		for _, route := range routes[:min(len(routes), 12)] {
			r.ok(r.Request(route.From, graph.RequestOptions{})).ok(r.Fire(route.Event)).tick(10 * ms).tick(150 * ms)
			before := output(r.character)
			r.ok(r.Layer().Restore(r.Layer().Save(nil)))
			require.Equal(t, before, output(r.character))
			require.True(t, exact.Finite(r.x(leg), r.x(arm)) && exact.Finite(r.Gains().Kp...), before)
		}
	})
}
