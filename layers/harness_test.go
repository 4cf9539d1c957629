package layers_test

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/layers"
)

const (
	ms     = time.Millisecond
	degree = math.Pi / 180
)

func seconds(s float64) time.Duration { return time.Duration(math.Round(s * 1e9)) }

func smoothstep(p float64) float64 { return p * p * (3 - 2*p) }

// define returns the mannequin with the default config and no starts, stops or
// turns, after change.
func define(t testing.TB, change func(set *layers.Set, c *layers.Config, spec *poise.Spec)) *poise.Definition {
	t.Helper()
	spec := poise.MannequinSpec()
	spec.Config, spec.Set.Locomotion = new(layers.DefaultConfig()), layers.Locomotion{Walk: "Walk", Jog: "Jog"}
	spec.Set.Talk = []layers.Gesture{gesture("Talk"), gesture("TalkOpen")}
	if change != nil {
		change(spec.Set, spec.Config, &spec)
	}
	def, err := poise.Define(spec)
	require.NoError(t, err)
	return def
}

// only returns the mannequin's model with the default config and just this set,
// which gets an idle if it has none.
func only(t testing.TB, set layers.Set, extra ...*anim.Clip) *poise.Definition {
	t.Helper()
	if set.Idle == nil {
		set.Idle = []layers.Variant{{Clip: "Idle"}}
	}
	def, err := poise.Define(poise.Spec{Model: poise.MannequinSpec().Model, Set: &set, Clips: extra})
	require.NoError(t, err)
	return def
}

func gesture(clip string) layers.Gesture { return layers.Gesture{Variant: layers.Variant{Clip: clip}} }

var loaded sync.Map

func cached(t testing.TB, key string, load func() (*poise.Definition, error)) *poise.Definition {
	t.Helper()
	if def, ok := loaded.Load(key); ok {
		return def.(*poise.Definition)
	}
	def, err := load()
	require.NoError(t, err)
	loaded.Store(key, def)
	return def
}

func basic(t testing.TB) *poise.Definition {
	return cached(t, "basic", func() (*poise.Definition, error) { return define(t, nil), nil })
}

// plain is basic with one talk variant, and a left arm that takes 0.6 s to point.
func plain(t testing.TB) *poise.Definition {
	return cached(t, "plain", func() (*poise.Definition, error) {
		return define(t, func(set *layers.Set, _ *layers.Config, _ *poise.Spec) {
			set.Talk, set.Pointing[0].Apex = set.Talk[:1], new(600*ms)
		}), nil
	})
}

func quaternius(t testing.TB) *poise.Definition {
	path := testassets.Path(t, "examples/quaternius.character.yaml")
	return cached(t, path, func() (*poise.Definition, error) { return poise.Load(path) })
}

func knight(t testing.TB) *poise.Definition {
	testassets.Path(t, testassets.Knight)
	return cached(t, "knight", func() (*poise.Definition, error) { return poise.Load("../examples/knight.character.yaml") })
}

// fromFile loads a character file with this text after its model.
func fromFile(t testing.TB, model, text string) *poise.Definition {
	t.Helper()
	path := filepath.Join(t.TempDir(), "character.yaml")
	require.NoError(t, os.WriteFile(path, []byte("model: "+model+"\n"+text), 0o600))
	def, err := poise.Load(path)
	require.NoError(t, err)
	return def
}

// rigs is the mannequin, with and without its optional locomotion clips, and the real rigs.
var rigs = map[string]func(testing.TB) *poise.Definition{
	"mannequin": func(testing.TB) *poise.Definition { return poise.Mannequin() },
	"basic":     basic, "quaternius": quaternius, "knight": knight,
}

func onEveryRig(t *testing.T, test func(t *testing.T, def *poise.Definition)) {
	for name, def := range rigs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, def(t))
		})
	}
}

// sim is a character being ticked by a test.
type sim struct {
	*poise.Character
	t       testing.TB
	stepper poise.Stepper
	events  []layers.Event
	before  func(dt time.Duration) // Called ahead of each tick.
	between func()                 // Called between each tick and its pose.
	after   func()
}

func start(t testing.TB, def *poise.Definition, rate int) *sim {
	return &sim{Character: def.New(1), t: t, stepper: poise.Stepper{Rate: rate}}
}

func (s *sim) tick() {
	dt := s.stepper.Next()
	if s.before != nil {
		s.before(dt)
	}
	if err := s.Tick(dt); err != nil {
		s.t.Fatal(err)
	}
	if s.between != nil {
		s.between()
	}
	if s.events = append(s.events, s.Events()...); s.after != nil {
		s.after()
	}
}

// until ticks to a time in seconds.
func (s *sim) until(at float64) *sim {
	for s.Now()+1 < seconds(at) {
		s.tick()
	}
	return s
}

// await ticks until an event comes, and returns it.
func (s *sim) await(kind layers.EventType) layers.Event {
	s.t.Helper()
	for limit := s.Now() + 3*time.Minute; s.Now() < limit; {
		s.tick()
		for _, e := range s.Events() {
			if e.Type == kind {
				return e
			}
		}
	}
	s.t.Fatalf("no %s event within three minutes", kind)
	return layers.Event{}
}

// wait ticks for a number of seconds.
func (s *sim) wait(span float64) *sim { return s.until(s.Now().Seconds() + span) }

// timeUntil ticks until something holds, and returns how many seconds that took.
func (s *sim) timeUntil(done func() bool) float64 {
	from := s.Now()
	for s.tick(); !done(); s.tick() {
		if s.Now() > from+3*time.Minute {
			s.t.Helper()
			s.t.Fatal("it did not happen within three minutes")
		}
	}
	return (s.Now() - from).Seconds()
}

// noError is require.NoError for loops, where that takes as long as a tick.
func noError(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		require.NoError(t, err)
	}
}

func (s *sim) ok(err error) { noError(s.t, err) }

func (s *sim) tune(change func(c *layers.Config)) *sim {
	config := s.Config()
	change(&config)
	s.ok(s.SetConfig(config))
	return s
}

func (s *sim) got(h layers.Handle, err error) layers.Handle {
	s.ok(err)
	return h
}

func (s *sim) play(name string) layers.Handle { return s.got(s.Play(name, layers.PlayOptions{})) }

func (s *sim) goTo(x, z float32, o layers.MoveOptions) layers.Handle {
	return s.got(s.MoveTo([]mgl32.Vec3{{x, 0, z}}, o))
}

func (s *sim) say(d layers.Dialogue) *sim {
	s.ok(s.SetDialogue(d))
	return s
}

// speed returns the root's in the last tick.
func (s *sim) speed() float64 {
	return float64(s.stepper.Rate) * float64(s.Motion().Displacement.Len())
}

func (s *sim) weight(port string) float64 {
	_, w := s.Weight(port)
	return float64(w)
}

// playing returns a port's entries by clip name, summing their weights.
func (s *sim) playing(port string) map[string]anim.Entry {
	all := map[string]anim.Entry{}
	for _, e := range s.Plan().Entries {
		if s.Ports()[e.Port] == port {
			name := s.Definition().Rig().Clip(e.Source).Name()
			e.Weight += all[name].Weight
			all[name] = e
		}
	}
	return all
}

func (s *sim) clips(port string) []string { return slices.Sorted(maps.Keys(s.playing(port))) }

// weightOf returns the weight that a port asks for a clip.
func (s *sim) weightOf(port, clip string) float64 { return float64(s.playing(port)[clip].Weight) }

// rateOf ticks once, and returns how fast a clip played.
func (s *sim) rateOf(port, clip string) float64 {
	from, before := s.Now(), s.playing(port)[clip].Time
	s.tick()
	e := s.playing(port)[clip]
	length := s.Definition().Rig().Clip(e.Source).Duration()
	return math.Remainder(float64(e.Time-before), float64(length)) / float64(s.Now()-from)
}

func (s *sim) timeToWeigh(port string, weight float64) float64 {
	return s.timeUntil(func() bool { return math.Abs(s.weight(port)-weight) < 1e-6 })
}

// legsPlay reports whether locomotion plays a clip that has part in its name.
func (s *sim) legsPlay(part string) bool {
	return slices.ContainsFunc(s.clips(locomotion), func(name string) bool { return strings.Contains(name, part) })
}

// times returns when a port sent an event, in seconds.
func (s *sim) times(port string, kind layers.EventType) (all []float64) {
	for _, e := range s.events {
		if e.Port == port && e.Type == kind {
			all = append(all, e.Time.Seconds())
		}
	}
	return all
}

// story lists a port's events as "type name".
func (s *sim) story(port string) (all []string) {
	for _, e := range s.events {
		if e.Port == port && e.Type != layers.EventFootstep {
			all = append(all, strings.TrimSpace(string(e.Type)+" "+e.Name))
		}
	}
	return all
}

func (s *sim) joint(r anim.Role) anim.Joint { return s.Definition().Model().Humanoid.Joint(r) }

// world returns where a role's joint is in the world.
func (s *sim) world(r anim.Role) mgl32.Vec3 {
	return s.Root().Matrix().Mul4x1(s.Pose().Position(s.joint(r)).Vec4(1)).Vec3()
}

// share returns how much of a role's joint a port has.
func (s *sim) share(port string, r anim.Role) (sum float64) {
	shares := anim.NewShares(s.Definition().Rig(), 0)
	shares.Compute(s.Plan().Entries)
	for i, e := range s.Plan().Entries {
		if s.Ports()[e.Port] == port {
			sum += float64(shares.At(i, s.joint(r)))
		}
	}
	return sum
}

// engine is a host that owns the root and does as it is asked while the
// character is locked, as far as a wall at z lets it.
type engine struct {
	layers.Host
	velocity mgl32.Vec3
	wall     float32
	defiant  bool
}

func (s *sim) host() *engine { return s.hostAt(layers.Host{}) }

func (s *sim) hostAt(first layers.Host) *engine {
	e := &engine{Host: first, wall: math.MaxFloat32}
	s.before = func(dt time.Duration) {
		from, travel := e.Position, e.velocity.Mul(float32(dt.Seconds()))
		if m := s.Motion(); m.Locked && !e.defiant {
			travel, e.Yaw = m.Displacement, e.Yaw+m.Yaw
		}
		e.Position = from.Add(travel)
		e.Position[2] = min(e.Position[2], e.wall)
		e.Velocity = e.Position.Sub(from).Mul(float32(1 / dt.Seconds()))
		s.ok(s.Report(e.Host))
	}
	s.ok(s.Report(e.Host))
	return e
}

func angleBetween(a, b mgl32.Vec3) float64 {
	return math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b))) / degree
}

func wrapped(yaw float32) float64 { return math.Remainder(float64(yaw), 2*math.Pi) / degree }
