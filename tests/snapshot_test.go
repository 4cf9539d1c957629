package tests

import (
	"encoding/hex"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/testkit/snapshottest"
	"github.com/poise/poise/internal/testkit/statetest"
	"github.com/poise/poise/layers"
)

func TestRestoringAnywhereGivesTheSameFuture(t *testing.T) {
	onEveryKind(t, func(t *testing.T, _ string, def *poise.Definition) {
		a, b, stray := def.New(1), def.New(2), newGame(def, 0)
		var saved poise.Snapshot
		midFade, midTimeline, waiting := 0, 0, 0
		for seed := range uint64(150) {
			for range 10 {
				stray.tick(t, b) // So that whatever is forgotten differs.
			}
			if seed%3 > 0 {
				stray.command(t, a) // Its events wait for the next tick.
			}
			if require.NoError(t, a.Save(&saved)); seed%2 == 0 {
				require.NoError(t, b.Restore(&saved))
			} else {
				require.NoError(t, restoreBytes(b, must(saved.MarshalBinary())))
			}
			require.Equal(t, a.Pose().Matrices(nil), b.Pose().Matrices(nil), "seed %d", seed)
			require.Empty(t, b.Events())
			require.NoError(t, a.Tick(0)) // It drops the last tick's events.
			require.NoError(t, b.Tick(0))
			require.Empty(t, statetest.Differences(a, b), "seed %d: the snapshot forgets these", seed)

			if slices.ContainsFunc(a.Plan().Entries, func(e anim.Entry) bool { return e.Weight > 0.01 && e.Weight < 0.2 }) {
				midFade++
			}
			if c := a.Controller(); c == nil || c.In("stepping") {
				midTimeline++
			}
			now, one, other := a.Now(), newGame(def, seed), newGame(def, seed)
			for n := range 1 + stray.IntN(60) {
				one.tick(t, a)
				other.tick(t, b)
				if n == 0 && len(a.Events()) > 0 && a.Events()[0].Time == now {
					waiting++
				}
				// Only one of them poses every tick, which must change nothing.
				posed := stray.IntN(10) == 0
				a.Pose()
				require.Equal(t, outcomeOf(a, posed), outcomeOf(b, posed), "seed %d, tick %d", seed, n)
			}
		}
		assert.Greater(t, min(midFade, midTimeline, waiting), 15, "%d in fades, %d in timelines, %d with events waiting", midFade, midTimeline, waiting)
	})
}

// A restore drops whatever a character remembers only to save work, so this
// shows that none of that is ever out of date.
func TestRestoringBeforeEveryTickChangesNothing(t *testing.T) {
	onEveryKind(t, func(t *testing.T, _ string, def *poise.Definition) {
		a, b, one, other := def.New(1), def.New(1), newGame(def, 3), newGame(def, 3)
		var saved poise.Snapshot
		for n := range 10_000 {
			for one.IntN(12)+other.IntN(12) == 0 || n%25 == 0 && one.IntN(2)+other.IntN(2) == 0 {
				one.command(t, a)
				other.command(t, b)
			}
			require.NoError(t, errors.Join(b.Save(&saved), b.Restore(&saved), a.Tick(frame), b.Tick(frame)))
			require.Equal(t, must(a.Checksum()), must(b.Checksum()), "tick %d", n)
			require.Len(t, b.Events(), len(a.Events()), "tick %d", n)
		}
	})
}

func TestACharacterWithNoSetIsSavedWhole(t *testing.T) {
	def := controlled(false)
	a, b, config := def.New(1), def.New(2), layers.DefaultConfig()
	config.Ambient.Delay++
	require.NoError(t, errors.Join(
		a.SetEnergy(0.3), a.SetSpeechLeft(time.Second), a.SetDialogue(layers.Interrupted), a.SetConfig(config), a.Warp(mgl32.Vec3{1, 0, 0}, 1),
		a.Report(layers.Host{Velocity: mgl32.Vec3{1, 0, 0}}), a.Tick(frame), restoreBytes(b, bytesOf(t, a)), a.Tick(0), b.Tick(0)))
	assert.Empty(t, statetest.Differences(a, b))
}

// forgetful is a layer whose Save leaves a field out.
type forgetful struct {
	lookAt
	steps int
}

func (f *forgetful) Advance(*layers.Step) { f.steps++ }

func TestAForgottenFieldIsNoticed(t *testing.T) {
	newCharacter := func() *poise.Character {
		return must(poise.Mannequin().NewWith(1, &forgetful{lookAt: *newLookAt("look", 4)}))
	}
	a, b := newCharacter(), newCharacter()
	run(t, a, 3)
	require.NoError(t, restoreBytes(b, bytesOf(t, a)))
	assert.Equal(t, []string{".stack.extras[0].Layer.steps"}, statetest.Differences(a, b))
}

func future(t *testing.T, c *poise.Character) string {
	g := newGame(c.Definition(), 5)
	for range 300 {
		g.tick(t, c)
	}
	return strconv.FormatUint(must(c.Checksum()), 16)
}

func TestASnapshotContinuesInAnotherProcess(t *testing.T) {
	const variable = "POISE_TEST_SNAPSHOT"
	c := must(poise.Load(everything)).New(7)
	if path := os.Getenv(variable); path != "" {
		require.NoError(t, restoreBytes(c, must(os.ReadFile(path))))
		t.Log("future " + future(t, c))
		return
	}
	future(t, c)
	path := t.TempDir() + "/state"
	require.NoError(t, os.WriteFile(path, bytesOf(t, c), 0o600))
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	child.Env = append(os.Environ(), variable+"="+path)
	assert.Contains(t, string(must(child.Output())), "future "+future(t, c)+"\n")
}

func busy(t testing.TB, def *poise.Definition, seed uint64) *poise.Character {
	c, g := def.New(seed), newGame(def, seed)
	for range 200 {
		g.tick(t, c)
	}
	must(c.PointAt(mgl32.Vec3{9, 1, 0}, layers.PointOptions{}))
	return c
}

func TestDamagedBytesAreRefusedAndChangeNothing(t *testing.T) {
	def := must(poise.Load(everything))
	data, c, twin := bytesOf(t, busy(t, def, 1)), busy(t, def, 2), busy(t, def, 2)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		require.Error(t, restoreBytes(c, flipped), "byte %d", i)
		require.Error(t, restoreBytes(c, data[:i]), "cut at %d", i)
		require.Error(t, restoreBytes(c, snapshottest.Reseal(data[:i])), "cut at %d", i)
	}
	assert.Empty(t, statetest.Differences(c, twin))

	newer := slices.Clone(data)
	newer[8] = 3
	assert.ErrorContains(t, restoreBytes(c, snapshottest.Reseal(newer)), "version 3")
	assert.ErrorContains(t, restoreBytes(c, []byte("model: a.glb")), "not a snapshot")
	assert.Error(t, c.Restore(&poise.Snapshot{}))
	_, err := new(poise.Snapshot).MarshalBinary()
	assert.Error(t, err)
}

// carryOn poses, commands and ticks a character whose state may make no sense.
func carryOn(c *poise.Character, seed uint64) {
	monkey := statetest.NewMonkey(c.Definition(), seed)
	for _, dt := range []time.Duration{frame, 300 * time.Millisecond, 2 * time.Second} {
		c.Pose()
		_ = c.Tick(dt)
		for range 4 {
			_ = monkey.Poke(c)
		}
	}
}

func TestAForgedSnapshotIsRefusedOrSafeToRun(t *testing.T) {
	const states, every = 12, 101
	def := must(poise.Load(everything))
	c, accepted, refused := def.New(0), 0, 0
	for seed := range uint64(states) {
		data := bytesOf(t, busy(t, def, seed))
		for what, forged := range snapshottest.Forgeries(data, int(seed), every) {
			require.NotPanics(t, func() {
				before := bytesOf(t, c)
				if restoreBytes(c, forged) != nil {
					refused++
					require.Equal(t, before, bytesOf(t, c))
					return
				}
				accepted++
				carryOn(c, seed)
			}, "seed %d: %s", seed, what)
		}
	}
	assert.Greater(t, min(accepted, refused), 100, "%d were accepted and %d refused", accepted, refused)
}

// Whatever play leads to must pass the checks that stop forgeries.
func TestEveryStateComesBackFromBytes(t *testing.T) {
	onEveryKind(t, func(t *testing.T, _ string, def *poise.Definition) {
		c, other, g := def.New(1), def.New(2), newGame(def, 4)
		for n := range 1000 {
			if g.tick(t, c); n%2 == 0 {
				g.command(t, c)
			}
			require.NoError(t, restoreBytes(other, bytesOf(t, c)), "tick %d", n)
		}
	})
}

func TestACopiedSnapshotNeverGivesAnotherState(t *testing.T) {
	c := poise.Mannequin().New(1)
	ring := make([]poise.Snapshot, 3)
	require.NoError(t, c.Save(&ring[0]))
	require.NoError(t, ring[1].CopyFrom(&ring[0]))
	copy(ring[2:], slices.Clone(ring[:1])) //nolint:govet // This is the mistake.
	require.NoError(t, c.Restore(&ring[2]), "one that has only moved is whole")

	run(t, c, 5)
	require.NoError(t, c.Save(&ring[0]))
	assert.ErrorContains(t, c.Restore(&ring[2]), "CopyFrom")
	_, err := ring[2].MarshalBinary()
	assert.ErrorContains(t, err, "CopyFrom")
	require.NoError(t, c.Restore(&ring[1]))
	assert.Zero(t, c.Now())

	require.NoError(t, c.Save(&ring[2]), "it takes room of its own")
	require.NoError(t, c.Restore(&ring[0]))
	assert.Positive(t, c.Now())
	assert.Zero(t, testing.AllocsPerRun(1, func() { _ = ring[1].CopyFrom(&ring[0]) }))
	assert.Error(t, ring[1].CopyFrom(new(poise.Snapshot)))
}

func FuzzSnapshot(f *testing.F) {
	def := must(poise.Load(everything))
	c := busy(f, def, 2)
	before := bytesOf(f, c)
	f.Add(bytesOf(f, busy(f, def, 1)))
	f.Add(bytesOf(f, def.New(0)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if restoreBytes(c, snapshottest.Reseal(data)) != nil {
			require.Equal(t, before, bytesOf(t, c))
			return
		}
		carryOn(c, 1)
		require.NoError(t, restoreBytes(c, before))
	})
}

func TestASnapshotOfAnotherDefinitionIsRefused(t *testing.T) {
	data := bytesOf(t, poise.Mannequin().New(1))
	require.NoError(t, restoreBytes(must(poise.Define(poise.MannequinSpec())).New(2), data), "an equal definition is the same")
	for name, change := range map[string]func(*poise.Spec){
		"config":     func(s *poise.Spec) { s.Config.Talk.FadeIn++ },
		"order":      func(s *poise.Spec) { slices.Reverse(s.Set.Idle) },
		"action":     func(s *poise.Spec) { s.Set.Actions["step"] = layers.Action{Clip: "Step", Speed: new(0.0)} },
		"marker":     func(s *poise.Spec) { s.Markers = map[string][]anim.Marker{"Walk": {{Name: "m"}}} },
		"profile":    func(s *poise.Spec) { s.Profiles = map[string]layers.Profile{"p": {Set: *s.Set, Config: *s.Config}} },
		"controller": func(s *poise.Spec) { s.Controller = sitAndStep() },
	} {
		spec := poise.MannequinSpec()
		change(&spec)
		assert.ErrorContains(t, restoreBytes(must(poise.Define(spec)).New(1), data), "another definition", name)
	}

	spec := poise.MannequinSpec()
	spec.Controller = sitAndStep()
	spec.Controller.States[1].Next = ""
	c := must(poise.Define(spec)).New(1)
	run(t, c, 9)
	before := bytesOf(t, c)
	assert.ErrorContains(t, restoreBytes(c, bytesOf(t, controlled(true).New(1))), "another definition")
	assert.Equal(t, before, bytesOf(t, c))
}

func TestSnapshotsAreSmallAndAllocateNothing(t *testing.T) {
	onEveryKind(t, func(t *testing.T, _ string, def *poise.Definition) {
		c, g := def.New(1), newGame(def, 1)
		var saved poise.Snapshot
		var data []byte
		largest := 0
		largestInRoll := 0 // A roll keeps a plan for an inertial transition, and that two poses.
		for range 5000 {
			g.tick(t, c)
			require.NoError(t, c.Save(&saved))
			data = must(saved.AppendBinary(data[:0]))
			if slices.ContainsFunc(c.Plan().Goals, func(g anim.Goal) bool { return g.Kind.String() == "coast" }) {
				largestInRoll = max(largestInRoll, len(data))
			} else {
				largest = max(largest, len(data))
			}
		}
		t.Logf("at most %d bytes; %d when new", largest, len(bytesOf(t, def.New(1))))
		if def.Controller() == nil {
			assert.LessOrEqual(t, largest, 4096)
			assert.LessOrEqual(t, largestInRoll, 8192)
		}
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			_ = c.Save(&saved)
			_, _ = saved.AppendBinary(data[:0])
			_ = c.Restore(&saved)
			_, _ = c.Checksum()
		}))
	})
}

func TestHandlesOfAnAbandonedFutureAreStale(t *testing.T) {
	for _, stored := range []bool{false, true} {
		c := poise.Mannequin().New(1)
		route := must(c.MoveTo([]mgl32.Vec3{{0, 0, 2}}, layers.MoveOptions{}))
		var saved poise.Snapshot
		if require.NoError(t, c.Save(&saved)); stored {
			require.NoError(t, saved.UnmarshalBinary(must(saved.MarshalBinary())))
		}
		abandoned := must(c.Play("wave", layers.PlayOptions{}))
		c.StopNow(route)

		require.NoError(t, c.Restore(&saved))
		assert.Equal(t, layers.PhaseApproach, c.Phase(route), "one from before the snapshot lives again")
		assert.Equal(t, layers.PhaseOver, c.Phase(abandoned))
		again := must(c.Play("wave", layers.PlayOptions{}))
		c.StopNow(abandoned)
		assert.Equal(t, layers.PhaseOver, c.Phase(abandoned), "even after the same command")
		assert.Equal(t, layers.PhaseMain, c.Phase(again))
		assert.Equal(t, abandoned.Serial(), again.Serial())
		events := run(t, c, 300)
		assert.True(t, slices.ContainsFunc(events, func(e layers.Event) bool { return e.Type == layers.EventArrived && e.Handle == route }))
	}

	client, server := poise.Mannequin().New(1), poise.Mannequin().New(1)
	guess := must(client.Play("wave", layers.PlayOptions{}))
	must(server.Play("sit", layers.PlayOptions{}))
	require.NoError(t, restoreBytes(client, bytesOf(t, server)))
	assert.Equal(t, layers.PhaseOver, client.Phase(guess), "the server's state does not revive a wrong guess")
}

func TestEventsKeepTheirIDsWhenSimulatedAgain(t *testing.T) {
	c := poise.Mannequin().New(1)
	must(c.MoveTo([]mgl32.Vec3{{0, 0, 4}}, layers.MoveOptions{}))
	start := bytesOf(t, c)
	simulate := func(cues ...string) map[uint64]layers.Event {
		require.NoError(t, restoreBytes(c, start))
		events, count := map[uint64]layers.Event{}, 0
		for range 200 {
			for _, tag := range cues {
				c.Cue(tag)
			}
			require.NoError(t, c.Tick(20*time.Millisecond))
			for _, e := range c.Events() {
				events[e.ID], count = e, count+1
			}
		}
		require.Len(t, events, count, "IDs are distinct, even for twins")
		return events
	}
	first, corrected := simulate(), simulate("unknown", "unknown")
	require.Greater(t, len(first), 4)
	assert.Len(t, corrected, len(first)+400)
	for id, e := range first {
		assert.Equal(t, e, corrected[id], "other events do not shift it")
	}
}

func TestAChecksumTellsStatesApart(t *testing.T) {
	seen := map[uint64]bool{}
	for _, command := range strings.Fields("none seed energy tick") {
		c := poise.Mannequin().New(1)
		switch command {
		case "seed":
			c = poise.Mannequin().New(2)
		case "energy":
			require.NoError(t, c.SetEnergy(0.5))
		case "tick":
			require.NoError(t, c.Tick(1))
		}
		seen[must(c.Checksum())] = true
	}
	assert.Len(t, seen, 4)
}

// identityOf returns the fingerprint and the build in a new character's snapshot.
func identityOf(t *testing.T, change func(*poise.Spec)) (fingerprint, build string) {
	spec := poise.MannequinSpec()
	change(&spec)
	data := bytesOf(t, must(poise.Define(spec)).New(1))
	return hex.EncodeToString(data[12:20]), hex.EncodeToString(data[20:28])
}

func TestAFingerprintLeavesOutWhatAReleaseDecides(t *testing.T) {
	fingerprint, build := identityOf(t, func(*poise.Spec) {})
	assert.Equal(t, "4a9936e1a31de4e0", fingerprint, "users' stored snapshots hold this number")
	for name, change := range map[string]func(*poise.Spec){
		"a default": func(s *poise.Spec) { s.Config.Talk.FadeIn++ },
		"a derived clip": func(s *poise.Spec) {
			s.Prepare = func(lib *clips.Library) error {
				_, err := lib.Prepare("Walk", clips.PrepareOptions{Additive: true})
				return err
			}
		},
	} {
		f, b := identityOf(t, change)
		assert.Equal(t, fingerprint, f, name)
		assert.NotEqual(t, build, b, name)
	}
	f, _ := identityOf(t, func(s *poise.Spec) { s.Markers = map[string][]anim.Marker{"Walk": {{Name: "m"}}} })
	assert.NotEqual(t, fingerprint, f)
}
