package states

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/actor"
	"github.com/poise/poise/internal/testkit/testassets"
	"github.com/poise/poise/internal/testkit/testtools"
	"github.com/poise/poise/layers"
)

func must[T any](v T, err error) T { return testtools.Must(v, err) }

// rates are ticks a second. Only the middle one is on locomotion's own sixtieths.
var rates = []int{7, 24, 60, 144, 1000}

// These begin character files. Each ends inside its set, for a test to add actions.
const mannequin = `model: builtin:mannequin
markers:
  Step: [{name: hit, time: 0.3, duration: 0.4}]
  Wave: [{name: hit, time: 0.5, duration: 1}]
set:
  idle: Idle
  talk: [Talk]
  locomotion:
    walk: Walk
    jog: Jog
    stances: {low: {idle: Sit, gaits: [Walk, Jog]}, wary: {idle: LookAround, gaits: [Walk, Jog]}}
`

func quaternius(t testing.TB) string {
	return "model: " + testassets.Path(t, testassets.Quaternius) + `
markers:
  Sword_Attack_RM: [{name: lunge, time: 0.1, duration: 0.45}]
  Roll_RM: [{name: lunge, time: 0.2, duration: 0.7}]
set:
  idle: Idle_Loop
  locomotion: {walk: Walk_Loop, jog: Jog_Fwd_Loop}
`
}

func knight(t testing.TB) string {
	return "model: " + testassets.Path(t, testassets.Knight) + `
set:
  idle: Idle
  locomotion: {walk: Walking_A, jog: Running_B}
`
}

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "character.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func load(t testing.TB, text string) *poise.Definition {
	t.Helper()
	def, err := poise.Load(write(t, text))
	require.NoError(t, err)
	return def
}

// states returns a controller that begins in an empty state, move, and has one more on each line.
func states(lines ...string) string {
	return "controller:\n  initial: move\n  states:\n    move: {transition: 0.2}\n    " + strings.Join(lines, "\n    ") + "\n"
}

// player is a character, and if it is hosted, a host that obeys its motion.
type player struct {
	*actor.Actor
	t      *testing.T
	hosted bool
	host   layers.Host
	stick  mgl32.Vec3 // The host's own velocity.
	events []layers.Event
}

func newPlayer(t *testing.T, def *poise.Definition, rate int, hosted bool) *player {
	p := &player{Actor: actor.New(t, def, 1), t: t, hosted: hosted}
	p.Stepper.Rate = rate
	if hosted {
		require.NoError(t, p.Report(p.host))
	}
	return p
}

// goForward has the mover or the host take the character along +Z.
func (p *player) goForward(gait layers.Gait, speed float32) {
	if p.hosted {
		p.stick = mgl32.Vec3{0, 0, speed}
	} else {
		p.Go(gait, mgl32.Vec3{0, 0, 100})
	}
}

// until ticks to a time exactly, with a short last tick if need be, and calls each function after every tick.
func (p *player) until(seconds float64, after ...func()) {
	end := time.Duration(math.Round(seconds * 1e9))
	for p.Now() < end {
		for p.Stepper.Now() <= p.Now() {
			p.Stepper.Next()
		}
		p.tick(min(p.Stepper.Now(), end) - p.Now())
		for _, f := range after {
			f()
		}
	}
}

func (p *player) tick(dt time.Duration) {
	if err := p.Tick(dt); err != nil {
		p.t.Fatal(err)
	}
	p.events = append(p.events, p.Events()...)
	if !p.hosted {
		return
	}

	move := p.stick.Mul(float32(dt.Seconds()))
	if m := p.Motion(); m.Locked {
		move = m.Displacement
		p.host.Yaw += m.Yaw
	}
	p.host.Position = p.host.Position.Add(move)
	p.host.Velocity = move.Mul(float32(1 / dt.Seconds()))
	if err := p.Report(p.host); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) enter(state string) {
	p.t.Helper()
	require.NoError(p.t, p.Controller().Change(controller.To{State: state}))
}

// sent returns the events of a type so far.
func (p *player) sent(kind layers.EventType) (all []layers.Event) {
	for _, e := range p.events {
		if e.Type == kind {
			all = append(all, e)
		}
	}
	return all
}

func (p *player) weight(port string) float32 {
	_, w := p.Weight(port)
	return w
}

// joints returns where every joint is in model space.
func (p *player) joints() (all []mgl32.Vec3) {
	for _, m := range p.Pose().Matrices(nil) {
		all = append(all, m.Col(3).Vec3())
	}
	return all
}

// apart returns the greatest distance between two poses' joints.
func apart(a, b []mgl32.Vec3) (most float32) {
	for j := range a {
		most = max(most, a[j].Sub(b[j]).Len())
	}
	return most
}

// degreesApart returns the size of the shorter turn between two yaws.
func degreesApart(a, b float32) float64 {
	return math.Abs(math.Remainder(float64(a-b), 2*math.Pi)) * 180 / math.Pi
}

// everyWay calls a function for each rate, under the mover and under a host.
func everyWay(try func(rate int, hosted bool)) {
	for _, rate := range rates {
		try(rate, false)
		try(rate, true)
	}
}
