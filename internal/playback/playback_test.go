package playback

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/anim"
)

const ms = time.Millisecond

// player is a playback with its markers and the time.
type player struct {
	Playback
	markers []anim.Marker
	cues    *Cues
	now     time.Duration
}

func newPlayer(t *testing.T, o Options, markers ...anim.Marker) *player {
	t.Helper()
	cues, err := NewCues(markers)
	require.NoError(t, err)
	return &player{Playback: Start(0, o, cues), markers: markers, cues: cues}
}

// to takes the events up to a time and lists them: a marker by its name, a window
// by a bracket, each after its time in milliseconds.
func (p *player) to(now time.Duration) string {
	var events []string
	for p.now = now; p.Due(p.cues) <= now; {
		at, e := p.Due(p.cues), p.Next(p.cues)
		name := [...]string{Open: "(", Close: ")", Loop: "loop", Complete: "complete"}[e.Kind]
		if e.Kind == Marker {
			name = p.markers[e.Marker].Name
		}
		events = append(events, fmt.Sprint(float64(at)/1e6, ":", name))
	}
	return strings.Join(events, " ")
}

func mark(name string, at time.Duration) anim.Marker { return anim.Marker{Name: name, Time: at} }

var (
	edges = []anim.Marker{mark("start", 0), mark("b", 40*ms), mark("a", 40*ms), mark("end", 100*ms)}
	span  = anim.Marker{Name: "w", Time: 20 * ms, Duration: 30 * ms}
	plain = Options{To: 100 * ms, Speed: 1}
)

func TestEventsAndPositionAfter150Milliseconds(t *testing.T) {
	for name, c := range map[string]struct {
		Options
		markers []anim.Marker
		events  string
		at      Position
	}{
		"endless":         {plain, edges, "0:start 40:b 40:a 100:end 100:loop 100:start 140:b 140:a", Position{1, 50 * ms}},
		"once":            {Options{To: 100 * ms, Speed: 1, Repeat: 1}, edges, "0:start 40:b 40:a 100:end 100:complete", Position{0, 100 * ms}},
		"reverse":         {Options{To: 100 * ms, Speed: -1}, edges, "0:end 60:b 60:a 100:start 100:loop 100:end", Position{-1, 50 * ms}},
		"twice, quickly":  {Options{To: 100 * ms, Speed: 2, Repeat: 2}, nil, "50:loop 100:complete", Position{1, 100 * ms}},
		"rounded up":      {Options{To: 100 * ms, Speed: 3, Repeat: 2}, nil, "33.333334:loop 66.666667:complete", Position{1, 100 * ms}},
		"a range":         {Options{From: 10 * ms, To: 90 * ms, Speed: 1}, edges, "30:b 30:a 80:loop 110:b 110:a", Position{1, 80 * ms}},
		"standing still":  {Options{To: 100 * ms}, edges, "0:start", Position{}},
		"quiet":           {Options{To: 20 * ms, Speed: 1, Quiet: true}, nil, "", Position{7, 10 * ms}},
		"quiet, finite":   {Options{To: 20 * ms, Speed: 1, Repeat: 3, Quiet: true}, nil, "60:complete", Position{2, 20 * ms}},
		"quiet, backward": {Options{To: 20 * ms, Speed: -1, Repeat: 3, Quiet: true}, nil, "60:complete", Position{-2, 0}},
		"a held pose":     {Options{Speed: 1}, edges[:1], "0:start", Position{}},
		"a finite pose":   {Options{Speed: 1, Repeat: 3}, edges[:1], "0:start 0:complete", Position{Lap: 2}},
		"a window":        {plain, []anim.Marker{span}, "20:w 20:( 50:) 100:loop 120:w 120:( 150:)", Position{1, 50 * ms}},
		"a window back":   {Options{To: 100 * ms, Speed: -1, Repeat: 1}, []anim.Marker{span}, "50:( 80:w 80:) 100:complete", Position{}},
		"a window cut":    {Options{To: 30 * ms, Speed: 1, Repeat: 1}, []anim.Marker{span}, "20:w 20:( 30:) 30:complete", Position{0, 30 * ms}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t, c.Options, c.markers...)
			assert.Equal(t, c.events, p.to(150*ms))
			assert.Equal(t, c.at, p.At(150*ms))
			assert.Equal(t, strings.HasSuffix(c.events, "complete"), p.Completed())
		})
	}
}

func TestSeekingFrom30Milliseconds(t *testing.T) {
	for _, c := range []struct {
		to     time.Duration
		emit   bool
		events string
	}{
		{45 * ms, false, ""}, {45 * ms, true, "30:a"}, {40 * ms, false, ""}, {60 * ms, false, "30:)"}, {60 * ms, true, "30:a 30:)"},
		{-ms, false, "30:)"}, {0, true, "30:) 30:start"}, {time.Hour, false, "30:) 30:loop 30:start"},
	} {
		p := newPlayer(t, plain, mark("start", 0), span, mark("a", 40*ms))
		p.to(30 * ms)
		assert.True(t, p.WindowOpen(p.cues, 1))
		p.Seek(p.now, c.to, c.emit, p.cues)
		assert.Equal(t, c.events, p.to(p.now), "to %v, emitting %v", c.to, c.emit)
	}
}

func TestAPausedPlaybackCanRestAtItsEnd(t *testing.T) {
	p := newPlayer(t, plain)
	p.SetPaused(0, true)
	p.Seek(0, time.Hour, false, nil)
	assert.Empty(t, p.to(50*ms))
	assert.Equal(t, Position{0, 100 * ms}, p.At(p.now))
	p.SetPaused(p.now, false)
	assert.Equal(t, "50:loop", p.to(60*ms))
}

func TestTurningRoundOnAWindowsEdge(t *testing.T) {
	for at, want := range map[time.Duration]string{20 * ms: "20:)", 50 * ms: "50:(", 25 * ms: "30:w 30:)"} {
		p := newPlayer(t, plain, span)
		p.to(at)
		p.SetSpeed(at, -1, p.cues)
		assert.Equal(t, want, p.to(at+10*ms), "at %v", at)
	}
}

func TestAStoppedPlaybackFadesAndRunsOnInSilence(t *testing.T) {
	p := newPlayer(t, plain, span)
	p.Weight = Steady(1)
	p.to(30 * ms)
	p.Stop(p.now, 200*ms, anim.EaseLinear)
	assert.Equal(t, "30:)", p.to(130*ms))
	assert.Equal(t, Position{1, 30 * ms}, p.At(p.now))
	assert.Equal(t, 0.5, p.Weight.At(p.now))
	assert.Equal(t, []bool{false, false, true}, []bool{p.Live(), p.Gone(229 * ms), p.Gone(230 * ms)})
}

func TestFadesStartFromThePresentWeight(t *testing.T) {
	var f Fade
	f.To(0, 1, 100*ms, anim.EaseSmoothstep)
	assert.Equal(t, 0.15625, f.At(25*ms))
	f.After(50*ms, 10*ms, 0, 40*ms, anim.EaseLinear)
	assert.Equal(t, []float64{0.5, 0.5, 0.25, 0}, []float64{f.At(50 * ms), f.At(60 * ms), f.At(80 * ms), f.At(time.Hour)})
	assert.Equal(t, 100*ms, f.End())
}

func TestMix(t *testing.T) {
	lengths := []time.Duration{0, 100 * ms, 300 * ms}
	assert.Equal(t, Mix{1, 100 * ms, 0.5}, NewMix(lengths, []float64{0, 0.5, 0.5}), "a tie")
	assert.Equal(t, Mix{0, 200 * ms, 1}, NewMix(lengths, []float64{0.5, 0.25, 0.25}), "a pose leads")
	assert.Equal(t, Mix{0, 0, 1}, NewMix(lengths, []float64{1, 0, 0}), "only a pose")
}

func TestANewLeadKeepsThePhaseAndClosesWindows(t *testing.T) {
	p, next := newPlayer(t, plain, span), newPlayer(t, plain, mark("here", 50*ms), mark("ahead", 60*ms))
	p.to(25 * ms)
	assert.Equal(t, []int{0}, p.Relead(p.now, 200*ms, 0, p.cues, next.cues, nil))
	p.cues, p.markers = next.cues, next.markers
	assert.Equal(t, 75*ms, TimeIn(300*ms, p.Phase(p.now)))
	assert.Equal(t, "35:ahead 175:loop", p.to(200*ms))
}

func TestTooManyWindowsAreRefused(t *testing.T) {
	markers := make([]anim.Marker, maxWindows+1)
	for i := range markers {
		markers[i] = span
	}
	_, err := NewCues(markers)
	assert.ErrorContains(t, err, "at most 64")
}
