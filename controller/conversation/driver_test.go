package conversation_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	cv "github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/layers"
)

func TestTheDriverTakesTurns(t *testing.T) {
	type input struct {
		at     time.Duration
		signal cv.Signal
		on     bool
	}
	for name, test := range map[string]struct {
		script []input
		want   []string
	}{
		"a turn": {
			[]input{{0, cv.UserSpeaking, true}, {sec, cv.UserSpeaking, false}, {sec, cv.Commit, true}, {1100 * ms, cv.CharacterSpeaking, true}, {3 * sec, cv.CharacterSpeaking, false}},
			[]string{"0.000 listening", "1.000 thinking", "1.250 speaking", "3.000 settling", "3.600 attending", "63.600 idle"},
		},
		"a pause, and a timer restarted": {
			[]input{{0, cv.UserSpeaking, true}, {sec, cv.UserSpeaking, false}, {5 * sec, cv.Attend, true}},
			[]string{"0.000 listening", "1.300 attending", "65.000 idle"},
		},
		"speech alone does not interrupt": {
			[]input{{0, cv.CharacterSpeaking, true}, {sec, cv.UserSpeaking, true}}, []string{"0.000 speaking"},
		},
		"an interrupted voice counts again once it has stopped": {
			[]input{{0, cv.CharacterSpeaking, true}, {sec, cv.Interrupt, true}, {2 * sec, cv.CharacterSpeaking, true}, {3 * sec, cv.CharacterSpeaking, false}, {3 * sec, cv.CharacterSpeaking, true}},
			[]string{"0.000 speaking", "1.000 interrupted", "1.250 attending", "3.000 speaking"},
		},
		"a reaction pauses the thinking": {
			[]input{{0, cv.Commit, true}, {sec, cv.React, true}, {4 * sec, cv.Ready, false}},
			[]string{"0.000 thinking", "1.000 reacting", "1.400 thinking", "2.900 attending", "4.000 idle"},
		},
		"a commit outlasts a reaction": {
			[]input{{0, cv.React, true}, {100 * ms, cv.Commit, true}, {sec, cv.Ready, false}},
			[]string{"0.000 reacting", "0.400 thinking", "1.000 idle"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, only(cv.PartDriver))
			for _, in := range test.script {
				h.tick(in.at - h.c.Now())
				require.NoError(t, h.Signal(in.signal, in.on))
			}
			h.tick(70 * sec)
			assert.Equal(t, test.want, h.timed(cv.PortDialogue))
		})
	}
}

func TestTheDriversReading(t *testing.T) {
	h := newHost(t, only(cv.PartDriver))
	assert.Equal(t, cv.DriverReading{Blend: 1}, h.Driver())
	require.NoError(t, h.Signal(cv.CharacterSpeaking, true))
	h.tick(125 * ms)
	assert.Equal(t, cv.DriverReading{State: layers.Speaking, Elapsed: 125 * ms, Blend: 0.5, Energy: 0.6}, h.Driver())
	require.NoError(t, h.c.SetEnergy(7))
	require.NoError(t, h.Signal(cv.React, true))
	h.tick(300 * ms)
	assert.Equal(t, cv.DriverReading{State: layers.Reacting, Previous: layers.Speaking, Elapsed: 300 * ms, Blend: 1, Energy: 1}, h.Driver())
	require.NoError(t, h.Signal(cv.CharacterSpeaking, false))
	h.tick(100 * ms)
	assert.Equal(t, cv.DriverReading{State: layers.Settling, Previous: layers.Reacting}, h.Driver())
	assert.Equal(t, layers.Settling, h.c.Dialogue())
	last := h.events[len(h.events)-1]
	assert.Equal(t, []string{cv.PortDialogue, "settling", "reacting"}, []string{last.Port, last.Name, last.Detail})
}

// table is the driver's rules written out plainly, one case for each.
type table struct {
	cv.DriverSpec
	on                          [cv.React + 1]bool
	muted, reacting             bool
	state                       layers.Dialogue
	timer, reactingFor, silence time.Duration
}

func (r *table) signal(s cv.Signal, on bool) {
	switch s {
	case cv.Interrupt:
		r.muted = r.on[cv.CharacterSpeaking]
	case cv.CharacterSpeaking:
		r.muted = r.muted && on
	}
	r.on[s] = on
}

func (r *table) pass(dt time.Duration) {
	if r.silence += dt; r.on[cv.UserSpeaking] {
		r.silence = 0
	}
	if r.reacting {
		r.reactingFor += dt
	} else {
		r.timer += dt
	}
}

func (r *table) settle() {
	for r.apply() {
		continue
	}
	r.on[cv.Attend], r.on[cv.Interrupt], r.on[cv.React] = false, false, false
}

// apply takes the first rule that matches, and reports whether it did anything.
func (r *table) apply() bool {
	restart := func(s layers.Dialogue, pulse cv.Signal) bool {
		r.state, r.timer, r.on[pulse] = s, 0, false
		return true
	}
	enter := func(s layers.Dialogue) bool { return r.state != s && restart(s, cv.React) }
	past := func(s layers.Dialogue, d time.Duration) bool { return r.state == s && r.timer >= d }
	r.reacting = r.reacting && r.reactingFor < r.Reacting
	switch s := r.state; {
	case !r.on[cv.Ready]:
		r.reacting, r.on[cv.Commit] = false, false
		return enter(layers.Idle)
	case r.on[cv.Interrupt] && (s != layers.Idle || r.reacting):
		r.reacting, r.on[cv.Commit] = false, false
		return restart(layers.Interrupted, cv.Interrupt)
	case s == layers.Interrupted && r.timer < r.Interrupted:
		return false
	case r.on[cv.React]:
		r.reacting, r.reactingFor, r.on[cv.React] = true, 0, false
		return true
	case r.reacting, s == layers.Thinking && r.timer < r.ThinkingMin:
		return false
	case r.on[cv.CharacterSpeaking] && !r.muted:
		r.on[cv.Commit] = false
		return enter(layers.Speaking)
	case r.on[cv.Commit]:
		return restart(layers.Thinking, cv.Commit)
	case r.on[cv.UserSpeaking]:
		return enter(layers.Listening)
	case s == layers.Speaking:
		return enter(layers.Settling)
	case s == layers.Listening && r.silence >= r.Silence,
		past(layers.Thinking, r.ThinkingMax), past(layers.Settling, r.Settling), s == layers.Interrupted:
		return enter(layers.Attending)
	case r.on[cv.Attend] && (s == layers.Idle || s == layers.Attending):
		return restart(layers.Attending, cv.Attend)
	case past(layers.Attending, r.Attending):
		return enter(layers.Idle)
	}
	return false
}

func TestTheDriverFollowsItsTable(t *testing.T) {
	const beat = 50 * ms // Every time is a multiple, so the table need only look once a tick.
	seen, ticks := map[layers.Dialogue]int{}, 1500
	if testing.Short() {
		ticks = 100
	}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		times := cv.DefaultSpec().Driver
		if some := func(least int) time.Duration { return time.Duration(least+random.IntN(6)) * beat }; seed > 3 {
			times = cv.DriverSpec{
				Interrupted: some(0), Reacting: some(1), ThinkingMin: some(0), ThinkingMax: some(0), Silence: some(0), Settling: some(0), Attending: some(0) * 4,
			}
		}
		spec := toySpec(only(cv.PartDriver), func(s *cv.Spec) { s.Driver = times })
		h, want := hostOf(t, must(poise.Define(spec))), table{DriverSpec: times, silence: time.Hour}
		want.on[cv.Ready] = true
		for tick := range ticks {
			for random.IntN(5) == 0 {
				s := cv.Signal(random.IntN(7))
				on := s >= cv.Attend || random.IntN(3) == 0 != (s == cv.Ready)
				require.NoError(t, h.Signal(s, on))
				want.signal(s, on)
			}
			h.tick(beat)
			want.settle()
			want.pass(beat)
			want.settle()
			state, timer := want.state, want.timer
			if want.reacting {
				state, timer = layers.Reacting, want.reactingFor
			}
			if got := h.Driver(); got.State != state || got.Elapsed != timer || (got.Energy > 0) != (state == layers.Speaking || state == layers.Reacting) || h.c.Dialogue() != state {
				t.Fatalf("seed %d, tick %d: got %v for %v, want %v for %v", seed, tick, got.State, got.Elapsed, state, timer)
			}
			seen[state]++
		}
	}
	assert.Len(t, seen, 8)
}
