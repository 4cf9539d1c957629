package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/testkit/testtools"
)

const ms = time.Millisecond

var check = testtools.Check

func must[T any](v T, err error) T { return testtools.Must(v, err) }

const (
	leg anim.Joint = 1 + iota
	arm
)

// model's clips last a second, and raise the leg and the arm by 1, so that a
// pose reads as a number: clip "ten" at 0.25 s is 10.25. The rest pose is 0.
var model = func() *clips.Model {
	s := must(anim.NewSkeleton([]anim.Node{
		{Name: "root", Parent: -1, Rest: anim.Identity()}, {Name: "leg", Rest: anim.Identity()}, {Name: "arm", Rest: anim.Identity()},
	}))
	m := &clips.Model{Skeleton: s}
	slide := func(j anim.Joint, from, to mgl32.Vec3) anim.Channel {
		return anim.TranslationKeys(j, []anim.Key[mgl32.Vec3]{{Value: from}, {Time: time.Second, Value: to}})
	}
	add := func(name string, x float32, joints []anim.Joint, more ...anim.Channel) {
		a := anim.Animation{Name: name, Duration: time.Second, Channels: more, Markers: []anim.Marker{{Name: name + "-cue", Time: 100 * ms}}}
		for _, j := range joints {
			a.Channels = append(a.Channels, slide(j, mgl32.Vec3{0, x}, mgl32.Vec3{0, x + 1}))
		}
		m.Clips = append(m.Clips, must(anim.Bake(s, a)))
	}
	both := []anim.Joint{leg, arm}
	add("ten", 10, both)
	add("twenty", 20, both)
	add("thirty", 30, both)
	add("arm", 40, both[1:])
	add("stride", 50, both, slide(0, mgl32.Vec3{}, mgl32.Vec3{0, 0, 2}))
	return m
}()

const plainSystem = `initial_state: my.mod/a
default_transition: instant
transition_profiles:
  instant: {type: instant}
  slow: {type: running_blend, duration: 1, curve: linear}
  pause: {type: hold, duration: 0.5}
`

// tree is a system file, and mods in folders of their own.
func tree(system string, mods ...string) fstest.MapFS {
	files := fstest.MapFS{"system.yaml": {Data: []byte(system)}}
	for i, text := range mods {
		files[fmt.Sprintf("mods/%d/mod.yaml", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func load(t testing.TB, system string, mods ...string) *graph.System {
	t.Helper()
	s, err := graph.Load("system.yaml", graph.LoadOptions{Files: tree(system, mods...)})
	require.NoError(t, err)
	return s
}

// myMod gives a mod an id, and events go, back and other on slots of those names.
func myMod(rest string) string {
	return "id: my.mod\nevents: {go: go, back: back, other: other}\n" + rest
}

func define(s *graph.System, host graph.Host) (*poise.Definition, error) {
	return poise.Define(poise.Spec{Model: model, Graph: s, GraphHost: host})
}

// run drives a character in ticks of 20 ms, and keeps its events.
type run struct {
	*graph.Graph
	t         testing.TB
	character *poise.Character
	events    []string
}

func start(t testing.TB, def *poise.Definition) *run {
	c := def.New(0)
	return &run{Graph: c.Graph(), t: t, character: c}
}

func beginWith(t testing.TB, host graph.Host, mod string) *run {
	t.Helper()
	def, err := define(load(t, plainSystem, myMod(mod)), host)
	require.NoError(t, err)
	return start(t, def)
}

func begin(t testing.TB, mod string) *run {
	t.Helper()
	return beginWith(t, graph.Host{}, mod)
}

const threeStates = `states:
  a: {clip: ten, gains: {kp: 100, kd: 10}}
  b: {clip: twenty, gains: {kp: 200, kd: 20}}
  c: {clip: thirty, gains: {kp: 300, kd: 30}}
`

// leaving is at 0.2 s in state a, with a route to b about to fire.
func leaving(t testing.TB, transition string) *run {
	t.Helper()
	return begin(t, threeStates+"routes: [{from: a, event: go, to: b, transition: "+transition+"}]").to(200 * ms).forget().fire("go")
}

func (r *run) tick(dt time.Duration) *run {
	check(r.character.Tick(dt))
	for _, e := range r.character.Events() {
		r.events = append(r.events, strings.TrimSpace(fmt.Sprint(e.Type, " ", e.Time.Seconds(), " ", strings.TrimPrefix(e.Name, "my.mod/"))))
	}
	return r
}

func (r *run) to(end time.Duration) *run {
	for r.character.Now() < end {
		r.tick(min(20*ms, end-r.character.Now()))
	}
	return r
}

func (r *run) ok(err error) *run {
	r.t.Helper()
	require.NoError(r.t, err)
	return r
}

func (r *run) fire(event string) *run { return r.ok(r.Fire("my.mod/" + event)) }

func (r *run) request(state, transition string, delay time.Duration) *run {
	return r.ok(r.Request("my.mod/"+state, graph.RequestOptions{Transition: transition, Delay: delay}))
}

func (r *run) x(j anim.Joint) float64 { return float64(r.character.Pose().Local(j).Translation[1]) }

// shows asserts the current state and the leg's place.
func (r *run) shows(state string, x float64) *run {
	r.t.Helper()
	assert.Equal(r.t, "my.mod/"+state, r.State().Name, "at %v", r.character.Now())
	assert.InDelta(r.t, x, r.x(leg), 1e-3, "at %v", r.character.Now())
	return r
}

func (r *run) drives(kp, kd float64) *run {
	r.t.Helper()
	assert.InDeltaSlice(r.t, []float64{kp, kd}, []float32{r.Gains().Kp[leg], r.Gains().Kd[leg]}, 1e-3, "at %v", r.character.Now())
	return r
}

// heard asserts the events of some types, each as "type time name", and forgets all so far.
func (r *run) heard(types string, want ...string) *run {
	r.t.Helper()
	var got []string
	for _, e := range r.events {
		if slices.Contains(strings.Fields(types), strings.Fields(e)[0]) {
			got = append(got, e)
		}
	}
	assert.Equal(r.t, want, got)
	return r.forget()
}

func (r *run) forget() *run {
	r.events = nil
	return r
}

func place(f graph.Frame, x float64) {
	for _, j := range []anim.Joint{leg, arm} {
		at := anim.Identity()
		at.Translation[1] = float32(x)
		f.Pose.SetLocal(j, at)
	}
}

// slider is a factory whose states act as the clips do, from their param x. Its
// data is their time, so that it must be saved.
func slider(s *graph.Setup) (graph.Behavior, error) {
	x := s.Float("x", 70)
	code := graph.Code[time.Duration]{
		Running: s.Bool("running", true),
		Update: func(t graph.Tick, sum *time.Duration, f graph.Frame) {
			*sum += t.Delta
			place(f, x+float64(*sum)/1e9)
			f.Kd[leg] = float32(*sum) / 1e9
		},
	}
	if s.Bool("entry", true) {
		code.Entry = func(f graph.Frame) {
			place(f, x)
			f.Kd[leg] = 0
		}
	}
	return code, nil
}

var sliders = graph.Host{Fallback: slider}
