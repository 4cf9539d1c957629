package controller_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/exact"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/internal/yamlfile"
)

const ms = time.Millisecond

var check = testtools.Check

func must[T any](v T, err error) T { return testtools.Must(v, err) }

const (
	rootJoint anim.Joint = iota
	legsJoint
	chestJoint
)

var model = func() *clips.Model {
	limb := anim.Identity()
	limb.Translation = mgl32.Vec3{0, 1, 0}
	s := must(anim.NewSkeleton([]anim.Node{
		{Name: "root", Parent: -1, Rest: anim.Identity()}, {Name: "legs", Rest: limb}, {Name: "chest", Rest: limb},
	}))
	m := &clips.Model{Skeleton: s}
	add := func(name string, length time.Duration, metres float32, markers ...anim.Marker) {
		a := anim.Animation{Name: name, Duration: length, Markers: markers}
		slide := func(j anim.Joint, from, to mgl32.Vec3) {
			a.Channels = append(a.Channels, anim.TranslationKeys(j, []anim.Key[mgl32.Vec3]{{Value: from}, {Time: length, Value: to}}))
		}
		if !strings.HasSuffix(name, "_upper") {
			slide(rootJoint, mgl32.Vec3{}, mgl32.Vec3{0, 0, metres})
			slide(legsJoint, mgl32.Vec3{1, 1, 0}, mgl32.Vec3{2, 1, 0})
		}
		if !strings.HasSuffix(name, "_lower") {
			slide(chestJoint, mgl32.Vec3{3, 1, 0}, mgl32.Vec3{4, 1, 0})
		}
		m.Clips = append(m.Clips, must(anim.Bake(s, a)))
	}
	at := func(name string, t time.Duration) anim.Marker { return anim.Marker{Name: name, Time: t} }
	for _, name := range []string{"idle", "run", "walk", "wave", "run_lower", "run_upper"} {
		add(name, time.Second, 0)
	}
	add("rotate", 2*time.Second, 0)
	add("pistol_upper", 2*time.Second, 0)
	add("shoot_upper", 600*ms, 0)
	add("flinch", 300*ms, 0)
	add("attack", 800*ms, 0, anim.Marker{Name: "hit", ID: "h1", Time: 300 * ms, Payload: 7}, at("end", 800*ms))
	add("slash", time.Second, 0, anim.Marker{Name: "cancel", Time: 400 * ms, Duration: 300 * ms})
	add("ticks", time.Second, 0, at("first", 0), at("b", 500*ms), at("a", 500*ms), at("last", time.Second))
	add("pose", 0, 0, at("struck", 0))
	add("stroll", time.Second, 1, at("left", 200*ms), at("right", 600*ms))
	add("sprint", 500*ms, 2, at("right", 100*ms), at("left", 400*ms))
	return m
}()

func library() *clips.Library {
	lib := clips.NewLibrary(model)
	check(lib.AddMask("top", anim.SubtreeMask(lib.Rig().Skeleton(), map[anim.Joint]float32{chestJoint: 1})))
	return lib
}

func compileText(text string, lib *clips.Library) (*controller.Definition, error) {
	file, err := yamlfile.Parse("test.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	def, err := controller.Compile(backstage.OfType((*controller.Controller)(nil)).ReadSpec(file.Root()), lib)
	file.Add("", err)
	return def, file.Err()
}

// run drives a controller at a fixed rate and keeps what it notifies.
type run struct {
	*controller.Controller
	t       *testing.T
	rate    time.Duration
	restore bool // Go on in a new controller, from a snapshot, after every tick.
	heard   []controller.Notification
	setup   func(*controller.Controller)
}

func newRun(t *testing.T, def *controller.Definition) *run {
	r := &run{t: t, rate: 60}
	r.adopt(controller.New(def, controller.Options{}))
	return r
}

// begin starts a definition written in YAML. Its lowest machine enters state "a"
// unless it names another.
func begin(t *testing.T, text string) *run {
	t.Helper()
	def, err := compileText(text, library())
	require.NoError(t, err)
	r := newRun(t, def)
	if r.ok(r.Start()); r.State(0) == "" {
		r.ok(r.SetState(def.Ports()[0] + "/a"))
	}
	return r
}

// timeline starts one state with some steps.
func timeline(t *testing.T, steps ...string) *run {
	t.Helper()
	return begin(t, "states: {a: {timeline: ["+strings.Join(steps, ", ")+"]}}")
}

func (r *run) adopt(c *controller.Controller) {
	r.Controller = c
	c.Listen(func(n controller.Notification) { r.heard = append(r.heard, n) })
	if r.setup != nil {
		r.setup(c)
	}
}

func (r *run) ok(err error) *run {
	r.t.Helper()
	require.NoError(r.t, err)
	return r
}

// to ticks up to a time in seconds, cutting the last tick short.
func (r *run) to(seconds float64) *run {
	for end := exact.Authored(seconds); r.Now() < end; {
		next := ((r.Now()+1)*r.rate/time.Second + 1) * time.Second / r.rate
		if check(r.Tick(min(next, end) - r.Now())); r.restore {
			fresh := controller.New(r.Definition(), controller.Options{})
			check(fresh.Restore(must(r.Save(nil))))
			r.adopt(fresh)
		}
	}
	return r
}

func (r *run) send(event string, want controller.Policy) *run {
	r.t.Helper()
	assert.Equal(r.t, want.String(), must(r.Dispatch(event)).String(), "dispatching %s at %v", event, r.Now())
	return r
}

// playing asserts every machine's samples, each as "clip time weight".
func (r *run) playing(want ...string) *run {
	r.t.Helper()
	var got []string
	for i := range r.Definition().Ports() {
		for _, s := range r.Samples(nil, i) {
			got = append(got, fmt.Sprintf("%s %.4g %.4g", s.Clip, s.Time.Seconds(), s.Weight))
		}
	}
	assert.Equal(r.t, want, got, "at %v", r.Now())
	return r
}

// notified asserts the notifications of some kinds, or with "", of all, each as
// "time kind name". It then forgets all so far.
func (r *run) notified(kinds string, want ...string) *run {
	r.t.Helper()
	var got []string
	for _, n := range r.heard {
		if kinds == "" || slices.Contains(strings.Fields(kinds), n.Kind.String()) {
			got = append(got, strings.TrimSpace(fmt.Sprint(n.Time.Seconds(), " ", n.Kind, " ", n.Name)))
		}
	}
	assert.Equal(r.t, want, got, "at %v", r.Now())
	return r.forget()
}

func (r *run) forget() *run {
	r.heard = nil
	return r
}

func (r *run) in(states ...string) *run {
	r.t.Helper()
	for i, want := range states {
		assert.Equal(r.t, want, r.State(i), "machine %d at %v", i, r.Now())
	}
	return r
}

const (
	unhandled  = controller.PolicyNone
	transition = controller.PolicyTransition
	steps      = controller.PolicySteps
	enqueue    = controller.PolicyEnqueue
	consume    = controller.PolicyConsume
	ignore     = controller.PolicyIgnore
	rejected   = controller.PolicyRejected
)

// These write steps in YAML.
func loop(clip string) string  { return "{type: play, clip: " + clip + "}" }
func emit(event string) string { return "{type: emit, event: " + event + "}" }
func wait(s float64) string    { return fmt.Sprintf("{type: wait, seconds: %v}", s) }

func with(clip, options string) string {
	return "{type: play, clip: " + clip + ", options: {" + options + "}}"
}

func once(clip string) string {
	return "{type: play, clip: " + clip + ", options: {repeat: 1}, wait: complete}"
}

func marker(name string) string { return "{type: waitMarker, marker: " + name + "}" }

func sequence(steps ...string) string {
	return "{type: sequence, steps: [" + strings.Join(steps, ", ") + "]}"
}

func parallel(join string, steps ...string) string {
	return "{type: parallel, join: " + join + ", steps: [" + strings.Join(steps, ", ") + "]}"
}
