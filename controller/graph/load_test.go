package graph_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
)

func stateNames(s *graph.System) (names []string) {
	for _, state := range s.States() {
		names = append(names, fmt.Sprint(state.Manifest.Index, " ", state.Name))
	}
	return names
}

// The robot's guide gives its YAML in pieces, between paragraphs.
func TestTheFilesOfARobotsGuide(t *testing.T) {
	guide := string(must(os.ReadFile(testassets.Path(t, "seeds/003_1427bb5ed0b1d2d7.txt"))))
	pieces := strings.Join(regexp.MustCompile(`(?m)^[a-z_]+:.*\n(?:(?: .*)?\n)*`).FindAllString(guide, -1), "")
	system, mod, found := strings.Cut(pieces, "events:\n")
	require.True(t, found)
	s := load(t, system, "id: com.example.demo\nrequires: [com.bxi.basic_actions]\nevents:\n  stop: {slot: btn_1, value: 1}\n"+mod,
		"id: com.bxi.basic_actions\nevents: {normal: {slot: btn_2, value: 1}}\nstates: {zero_torque: {gains: {kp: 0, kd: 0}}, normal: }\nroutes: [{from: zero_torque, event: normal, to: normal, transition: first_frame_switch}]")
	assert.Empty(t, s.Warnings())
	wave := s.States()[0]
	assert.Equal(t, []any{"com.example.demo/wave", int32(12345), 100, true}, []any{wave.Name, wave.ID, wave.Manifest.Priority, wave.Manifest.Confirm})

	r := start(t, must(define(s, graph.Host{Fallback: func(s *graph.Setup) (graph.Behavior, error) {
		x := s.Float("amplitude", 0)
		return graph.Code[struct{}]{Entry: func(f graph.Frame) { place(f, x) }}, nil
	}})))
	r.ok(r.SetSlot("btn_2", 1)).to(20*ms).drives(0, 0).to(520*ms).drives(0.5, 1).to(1100 * ms)
	r.ok(r.SetSlot("btn_10", 8)).ok(r.SetVelocity(graph.Velocity{VX: 2, VY: 1, Yaw: 1})).to(1200 * ms)
	assert.Equal(t, graph.Velocity{VX: 1, VY: 0.5, Yaw: 1.5}, r.Velocity())
	assert.InDelta(t, 0.4, r.x(leg), 1e-6)
	r.ok(r.SetSlot("btn_9", 1)).to(1300*ms).ok(r.SetSlot("btn_1", 1)).to(1600*ms).heard("statechange unhandledaction",
		"statechange 0 com.bxi.basic_actions/zero_torque", "statechange 1.02 com.bxi.basic_actions/normal", "statechange 1.12 com.example.demo/wave",
		"unhandledaction 1.2 toggle_pause", "statechange 1.5 com.bxi.basic_actions/zero_torque")
	assert.Contains(t, testtools.RenderDOT(t, s.DOT()), "com.example.demo/activate [soft_switch]")
}

func TestIDsAndManifests(t *testing.T) {
	s := load(t, plainSystem, `id: my.mod
states:
  a: {index: 1}
  z: {manifest: {priority: 5}}
  c: {manifest: {index: 9}}
  b: {priority: -1}
  d:`, `id: com.example.demo
states:
  wave: {icon: hand, confirm: true, manifest: {group: G, confirm: true, confirm_message: Sure?, colour: [red]}}`)
	assert.Equal(t, []string{"0 my.mod/z", "1 my.mod/a", "2 com.example.demo/wave", "3 my.mod/d", "4 my.mod/b", "9 my.mod/c"}, stateNames(s))
	assert.Equal(t, graph.State{Name: "com.example.demo/wave", ID: 747997667, Manifest: graph.Manifest{
		Label: "wave", Index: 2, Group: "G", Icon: "hand", Confirm: true, ConfirmMessage: "Sure?", Extra: map[string]any{"colour": []any{"red"}},
	}}, s.States()[2])
}

func TestModsComposeByIDAfterTheirRequirements(t *testing.T) {
	adding := func(id, requires string) string {
		return fmt.Sprintf("id: %s\nrequires: [%s]\nevents: {e: {slot: %[1]s, value: 2}}\nroutes: [{from: my.mod/a, event: e, to: my.mod/a, transition: slow}]\n", id, requires)
	}
	s := load(t, plainSystem, adding("b.mod", "my.mod"), adding("z.mod", "my.mod")+"transition_profiles: {slow: {type: instant}}", adding("a.mod", "z.mod"), `id: my.mod
states: {a: }
events: {e: x, f: x2}
actions: [{from: a, event: e, action: beep, manifest: {label: Beep}}]
routes: [{from: a, event: f, to: a, delay: 0.5}]`)
	beep := graph.Route{From: "my.mod/a", Event: "my.mod/e", Action: "beep"}
	assert.Equal(t, []graph.Route{
		{From: "my.mod/a", Event: "my.mod/f", To: "my.mod/a", Transition: "instant", Delay: 500 * ms}, beep,
		{From: "my.mod/a", Event: "z.mod/e", To: "my.mod/a", Transition: "z.mod/slow"},
		{From: "my.mod/a", Event: "a.mod/e", To: "my.mod/a", Transition: "slow"},
		{From: "my.mod/a", Event: "b.mod/e", To: "my.mod/a", Transition: "slow"},
	}, s.Routes())
	assert.Equal(t, []graph.Action{{Route: beep, Manifest: graph.Manifest{Label: "Beep", Index: -1}}}, s.Actions())
	assert.Equal(t, []graph.Event{{Name: "my.mod/f", Slot: "x2", AnyChange: true}, {Name: "z.mod/e", Slot: "z.mod", Value: 2}}, s.Events()[1:3])
	assert.Equal(t, []string{"x", "x2", "z.mod", "a.mod", "b.mod"}, s.Slots())
}

func TestVersionConstraints(t *testing.T) {
	for constraint, allowed := range map[string]bool{
		"==1.10.0": true, "1.10": true, "==1.1": false, "!=1.10.0": false, "!=1": true, ">1.9": true, ">1.10": false, ">=1.10": true,
		"<=1.10.0.0": true, "<1.10": false, "<1.10.1": true, ">= 1, < 2": true, ">=1,<1.5": false,
	} {
		_, err := graph.Load("system.yaml", graph.LoadOptions{Files: mods("id: my.mod\nversion: 1.10\nstates: {a: }", fmt.Sprintf("id: z.z\nrequires: {id: my.mod, version: %q}", constraint))})
		assert.Equal(t, allowed, err == nil, "%s: %v", constraint, err)
	}
}

func TestRequirementsComposeByID(t *testing.T) {
	having := func(id, requires string) string {
		return fmt.Sprintf("id: %s\nrequires: [%s]\nevents: {e: %[1]s}", id, requires)
	}
	s := load(t, plainSystem, "id: my.mod\nstates: {a: }", having("a.mod", "z.mod, {id: y.mod, version: '==0'}"), having("y.mod", ""), having("z.mod", ""))
	assert.Equal(t, []string{"y.mod", "z.mod", "a.mod"}, s.Slots())
}

func TestIDsAndLocalNames(t *testing.T) {
	loads := func(mod string) bool {
		_, err := graph.Load("system.yaml", graph.LoadOptions{Files: mods(soundMod, mod)})
		return err == nil
	}
	for id, sound := range map[string]bool{"a_b": true, "a-b": true, "3d.a_b-c": true, "a.B": false, "a..b": false, "a.b.": false, ".a.b": false, "a/b": false} {
		assert.Equal(t, sound, loads("id: "+id), id)
	}
	for name, sound := range map[string]bool{"a": true, "a-b_9": true, "9a": false, "_a": false, "a.b": false, "aB": false} {
		for _, entry := range []string{"states: {%s: }", "events: {%s: x}", "speed_profiles: {%s: {}}", "transition_profiles: {%s: {type: instant}}"} {
			assert.Equal(t, sound, loads("id: z.mod\n"+fmt.Sprintf(entry, name)), entry, name)
		}
	}
}

func TestTheDefaultTransition(t *testing.T) {
	system := strings.Replace(plainSystem, "default_transition: instant", "default_transition: pause", 1)
	def := must(define(load(t, system, myMod(threeStates+"routes: [{from: a, event: go, to: b}]")), graph.Host{}))
	start(t, def).fire("go").to(400*ms).shows("a", 10).to(600*ms).shows("b", 20.1)
	start(t, def).request("b", "", 0).to(400*ms).shows("a", 10).to(600*ms).shows("b", 20.1)
}

func TestTheExampleHasNoFindings(t *testing.T) {
	assert.Empty(t, graph.Check(folder+"system.yaml", graph.LoadOptions{}))
}

func TestATimelineUsesItsEvents(t *testing.T) {
	assert.Empty(t, load(t, plainSystem, `id: my.mod
events: {sent: x, awaited: y, routed: z}
states: {a: {timeline: [{type: send, event: sent}, {type: waitEvent, event: awaited}]}}
routes: [{from: a, event: routed, to: a}]`).Warnings())
}

func TestARouteReplacesAProfilesKeysWhole(t *testing.T) {
	const profile = "transition_profiles: {two: {type: sequence, steps: [{type: hold, duration: 1}, {type: hold, duration: 1}]}}\n" + threeStates
	begin(t, profile+"routes: [{from: a, event: go, to: b, transition: {profile: two, steps: {type: hold, duration: 0.1}}}]").fire("go").to(200*ms).shows("b", 20.1)
	leaving(t, "{profile: slow, type: hold}").to(700*ms).shows("a", 10.2).to(1220*ms).shows("b", 20.02)
}

func TestWhereModsAreFound(t *testing.T) {
	dir := t.TempDir()
	files := fstest.MapFS{"config/system.yaml": {Data: []byte(plainSystem + "mod_paths: [../more, gone, mods/deep, " + filepath.Join(dir, "far") + "]\ngraph: {export: {dot: out/g.dot, mermaid: g.mmd}}")}}
	for folder, id := range map[string]string{"config/mods/deep/er": "my.mod", "more": "more.mod", "far/x": "far.mod", "own": "my.mod", "linked": "linked.mod"} {
		files[folder+"/mod.yaml"] = &fstest.MapFile{Data: []byte("id: " + id + "\nstates: {a: }")}
	}
	require.NoError(t, os.CopyFS(dir, files))
	want := []string{"0 far.mod/a", "1 linked.mod/a", "2 more.mod/a", "3 my.mod/a"}
	if os.Symlink(filepath.Join(dir, "linked"), filepath.Join(dir, "more", "link")) != nil {
		t.Skip("needs symbolic links")
	}
	require.NoError(t, os.Symlink(filepath.Join(dir, "more"), filepath.Join(dir, "linked", "loop")))
	path := filepath.Join(dir, "config", "system.yaml")
	s := must(graph.Load(path, graph.LoadOptions{}))
	assert.Equal(t, want, stateNames(s))

	dot := filepath.Join(dir, "config", "out", "g.dot")
	assert.NoFileExists(t, dot)
	assert.Len(t, must(s.Export()), 2)
	assert.Equal(t, s.DOT(), string(must(os.ReadFile(dot))))
	assert.Equal(t, s.Mermaid(), string(must(os.ReadFile(filepath.Join(dir, "config", "g.mmd")))))

	for want, o := range map[string]graph.LoadOptions{
		"two mods with id": {Mods: filepath.Join(dir, "own")},
		"absent: ":         {Mods: filepath.Join(dir, "absent")},
		"is not a folder":  {Mods: path},
		"system.yaml: ":    {Limits: clips.Limits{TextBytes: 10}},
	} {
		_, err := graph.Load(path, o)
		assert.ErrorContains(t, err, want)
	}
}

func TestExportLeavesTheGraphsOwnFiles(t *testing.T) {
	for keys, want := range map[string]string{
		"dot: system.yaml":                   "write over",
		"mermaid: ./mods/../mods/0/mod.yaml": "write over",
		"dot: g.txt, mermaid: g.txt":         "for both diagrams",
	} {
		dir, files := t.TempDir(), tree(plainSystem+"graph: {export: {"+keys+"}}", soundMod)
		require.NoError(t, os.CopyFS(dir, files))
		_, err := must(graph.Load(filepath.Join(dir, "system.yaml"), graph.LoadOptions{})).Export()
		assert.ErrorContains(t, err, want)
		for name, file := range files {
			assert.Equal(t, file.Data, must(os.ReadFile(filepath.Join(dir, name))))
		}
	}
}

func TestDiagrams(t *testing.T) {
	s := load(t, plainSystem, `id: my.mod
events: {z: z, y: y, x: x}
states: {b: {id: 2}, a: {id: 7}}
routes:
  - {from: b, event: x, to: a, transition: instant}
  - {from: a, event: z, to: b, transition: {profile: slow}}
  - {from: a, event: y, to: a, action: 'say "&lt;\": é', transition: slow}
  - {from: a, event: x, action: unseen}`)
	assert.Equal(t, `digraph states {
  rankdir=LR;
  "my.mod/a" [shape=doublecircle];
  "my.mod/b";
  "my.mod/a" -> "my.mod/a" [label="my.mod/y / say \"&amp;lt;\\\": é [slow]"];
  "my.mod/a" -> "my.mod/b" [label="my.mod/z [inline]"];
  "my.mod/b" -> "my.mod/a" [label="my.mod/x"];
}
`, s.DOT())
	assert.Equal(t, `stateDiagram-v2
  state "my.mod/a" as s7
  state "my.mod/b" as s2
  [*] --> s7
  s7 --> s7: my.mod/y / say #quot;#38;lt#59;#92;#quot;#58; é [slow]
  s7 --> s2: my.mod/z [inline]
  s2 --> s7: my.mod/x
`, s.Mermaid())
	assert.ElementsMatch(t, []string{"my.mod/a", "my.mod/b", `my.mod/y / say "&lt;\": é [slow]`, "my.mod/z [inline]", "my.mod/x"}, testtools.RenderDOT(t, s.DOT()))
}

// manyMods is a chain of mods of 20 states. Each requires only the one before, and
// adds routes to the first one's state.
func manyMods(n int) fstest.MapFS {
	texts := []string{"id: my.mod\nstates: {a: {clip: ten}}"}
	for m := 1; m < n; m++ {
		var text strings.Builder
		before := fmt.Sprint("mod.n", m-1)
		if m == 1 {
			before = "my.mod"
		}
		fmt.Fprintf(&text, "id: mod.n%d\nrequires: [%s]\nevents: {next: next, home: home, open: {slot: menu, value: %[1]d}}\nstates:\n", m, before)
		for s := range 20 {
			fmt.Fprintf(&text, "  s%d: {clip: twenty, manifest: {priority: %[1]d}, gains: {kp: 50}}\n", s)
		}
		text.WriteString("routes:\n  - {from: my.mod/a, event: open, to: s0}\n")
		for s := range 20 {
			fmt.Fprintf(&text, "  - {from: s%d, event: next, to: s%d, transition: {profile: slow, duration: 0.2}}\n  - {from: s%[1]d, event: home, to: my.mod/a}\n", s, (s+1)%20)
		}
		texts = append(texts, text.String())
	}
	return mods(texts...)
}

// BenchmarkLoad reads, checks and compiles mods from disk. The time for each mod should stay level.
func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{25, 50, 100, 200} {
		b.Run(fmt.Sprint(n, "_mods"), func(b *testing.B) {
			dir := b.TempDir()
			check(os.CopyFS(dir, manyMods(1+n)))
			b.ReportAllocs()
			for b.Loop() {
				s := must(graph.Load(filepath.Join(dir, "system.yaml"), graph.LoadOptions{}))
				require.Empty(b, s.Warnings())
				must(graph.Compile(s, clips.NewLibrary(model), graph.Host{}, controller.Options{}))
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/mod")
		})
	}
}

func TestLoadingAllocatesInProportionToTheMods(t *testing.T) {
	perMod := func(n int) float64 {
		files := manyMods(1 + n)
		return testing.AllocsPerRun(1, func() { must(define(must(graph.Load("system.yaml", graph.LoadOptions{Files: files})), graph.Host{})) }) / float64(n)
	}
	assert.Less(t, perMod(24), 1.02*perMod(4))
}
