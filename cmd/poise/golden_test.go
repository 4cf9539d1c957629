package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/internal/tool/golden"
)

const waving = "duration: 0.6\nscript: [{at: 0.1, action: wave, fadeIn: 0.2}]"

func TestGoldenRecordAndCheck(t *testing.T) {
	inFolder(t, map[string]string{"a.scenario.yaml": waving, "b.yml": "Duration: 0.1", "c.yaml": "model: builtin:mannequin", "package.json": "{}"})
	r := call("golden check a.scenario.yaml --file f")
	assert.Equal(t, result{1, "", "f: the golden file is missing; make it with poise golden record\n"}, r)

	assert.Equal(t, "f: recorded 1 run, 36 ticks, 4 poses, 1 event\n", succeed(t, "golden record a.scenario.yaml --file f"))
	assert.Contains(t, succeed(t, "golden record . --file all --exact --json"), `{"file":"all","runs":2,"ticks":42,`)
	succeed(t, "golden record .")
	succeed(t, "golden record . --file apart/ --ticks 2,4-5 --joints head,leftHand")
	assert.Contains(t, succeed(t, "golden check b.yml --file apart"), "apart/b.golden: ok: 1 run, 3 ticks, 3 poses, 0 events\nnote: the model has 33 joints that the file lacks")
	assert.Equal(t, contents(t, "f"), contents(t, "a.golden"))
	checks := []string{"golden check a.scenario.yaml --file f", "golden check . --file all", "golden check ."}
	for _, line := range checks {
		assert.Contains(t, succeed(t, line), ": ok: ")
	}

	require.NoError(t, os.WriteFile("a.scenario.yaml", []byte(waving[:len(waving)-2]+"2}]"), 0o600))
	for _, line := range checks {
		r := call(line)
		assert.Equal(t, 1, r.status, line)
		assert.Contains(t, r.out, "takes about 10% more time to fade in")
		assert.Contains(t, r.messages, "the check failed")
	}
	report := decodeLines[golden.Report](t, call("golden check . --file all --json").out)[0]
	require.Len(t, report.Failures, 1)
	assert.Equal(t, []any{false, "a.scenario.yaml", int64(7)}, []any{report.Passed, report.Failures[0].Run, report.Failures[0].Tick})
	assert.FileExists(t, report.Picture)
	succeed(t, "golden check . --file all --mm 50 --degrees 9 --weight 0.2")
}

func TestExplain(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": waving})
	x := decodeLines[explained](t, succeed(t, "explain s.yaml --at 0.2 --joint right_hand --json"))[0]
	require.Len(t, x.Clips, 2)
	assert.Equal(t, []any{int64(12), "rightHand"}, []any{x.Tick, x.Joint})
	assert.Equal(t, explainedClip{"action", "Wave", 0.1, 7000, false, 0.5, 1, 0.5, []explainedShare{}}, x.Clips[0])
	assert.Equal(t, []explainedShare{{"action", 0.5}}, x.Clips[1].TakenBy)
	assert.Regexp(t, `locomotion .* 0.500  action 0.500`, succeed(t, "explain s.yaml --at 0.2 --joint rightHand"))
}

func TestBakeWritesTheRun(t *testing.T) {
	inFolder(t, map[string]string{"wave.scenario.yaml": waving, "c.yaml": "model: out.glb\nset: {idle: wave}", "again.yaml": "character: c.yaml\nduration: 1"})
	succeed(t, "bake wave.scenario.yaml -o out.glb")
	assert.Contains(t, succeed(t, "sample out.glb --clip wave --time 0.6"), "root motion")
	succeed(t, "golden record out.glb")
	assert.Contains(t, succeed(t, "golden check out.glb --file out.golden"), "ok: 2 runs, 38 ticks")
	r := call("bake again.yaml -o ./out.glb")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.messages, "is the model itself")
	succeed(t, "bake wave.scenario.yaml -o out.glb")
}

func TestBakeSparesAFileOfClips(t *testing.T) {
	library := relative(t, 1, sameNames, "Nod", "Yes")
	inFolder(t, map[string]string{
		"library.glb": library, "c.yaml": "model: builtin:mannequin\nclips: library.glb\nset: {idle: Yes}", "s.yaml": "character: c.yaml\nduration: 0.1",
	})
	r := call("bake s.yaml -o library.glb")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.messages, "library.glb has clips that poise did not bake")
	assert.Equal(t, library, contents(t, "library.glb"))
}

func TestGoldenExplainAndBakeRefuse(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": waving, "s.scenario.json": `{"duration": 1}`, "bad": "poise golden 1\nrun"})
	require.NoError(t, os.Mkdir("empty", 0o700))
	for line, want := range map[string]result{
		"golden":                              {2, "", "one of: check, record"},
		"golden verify s.yaml":                {2, "", "unknown command"},
		"golden record s.yaml --ticks 5-2":    {2, "", "--ticks takes"},
		"golden record s.yaml --mm 0":         {2, "", "--mm must be above 0"},
		"golden record s.yaml --mm NaN":       {2, "", "a tolerance must be"},
		"golden check s.yaml --exact --mm 1":  {2, "", "has no tolerance"},
		"golden record builtin:mannequin":     {2, "", "needs a --file"},
		"golden record s.yaml --file s.yaml":  {1, "", "not a golden file"},
		"golden record empty --file f":        {1, "", "no scenario in this folder"},
		"golden record .":                     {1, "", "would share the golden file"},
		"golden check s.yaml --file bad":      {1, "", `bad:2: "run" is out of place`},
		"explain s.yaml --at -1 --joint head": {2, "", "--at takes"},
		"explain s.yaml --at 9 --joint head":  {1, "", "the run ends at 0.6 s"},
		"explain s.yaml --at 0 --joint haed":  {1, "", `the closest is "head"`},
		"bake s.yaml -o out.gltf":             {2, "", "must be a .glb"},
	} {
		r := call(line)
		assert.Equal(t, result{want.status, "", r.messages}, r, line)
		assert.Contains(t, r.messages, want.messages, line)
	}
	assert.Equal(t, waving, contents(t, "s.yaml"))
}
