package states

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/layers"
)

func TestTheDeadStayWhereTheyFell(t *testing.T) {
	def := load(t, quaternius(t)+states(
		"dead: {movement: locked, transition: 0.2, timeline: [{type: play, clip: Death01, end: hold}]}"))
	everyWay(func(rate int, hosted bool) {
		p := newPlayer(t, def, rate, hosted)
		p.goForward(layers.GaitJog, 5)
		p.until(2.005)
		fell := p.Root().Position
		require.Greater(t, fell.Z(), float32(3))

		p.enter("dead")
		require.True(t, p.Motion().Locked)
		p.until(6, func() { require.True(t, p.Motion().Locked) })
		assert.Equal(t, fell, p.Root().Position, "%d Hz, hosted %v", rate, hosted)
		assert.Less(t, p.Place(anim.Head).Y(), float32(0.4))

		p.enter("move")
		p.until(8)
		assert.False(t, p.Motion().Locked)
		assert.Greater(t, p.Root().Position.Z(), fell.Z()+3, "the route carries on")
	})
}

func TestALockedAttackTravelsAsItsClipDoes(t *testing.T) {
	def := load(t, quaternius(t)+states(
		"combat: {movement: locked}",
		"swing: {parent: combat, next: move, timeline: [{type: play, clip: Sword_Attack_RM, options: {repeat: 1}}]}"))
	everyWay(func(rate int, hosted bool) {
		p := newPlayer(t, def, rate, hosted)
		p.goForward(layers.GaitWalk, 1)
		p.until(2)
		from := p.Root().Position

		p.enter("swing")
		p.until(3.499, func() { require.True(t, p.Motion().Locked, "%d Hz at %v", rate, p.Now()) })
		assert.InDelta(t, 1.5, p.Root().Position.Sub(from).Len(), 0.005, "%d Hz, hosted %v", rate, hosted)
		p.until(3.501)
		assert.False(t, p.Motion().Locked)
	})
}

func TestALockBeginsAndEndsInsideATick(t *testing.T) {
	def := load(t, mannequin+states(
		"before: {next: still, timeline: [{type: wait, seconds: 0.7531}]}",
		"still: {movement: locked, next: move, timeline: [{type: wait, seconds: 0.4123}]}"))
	var ends []float32
	for _, rate := range rates {
		p := newPlayer(t, def, rate, false)
		p.goForward(layers.GaitJog, 0)
		p.enter("before")
		p.until(3)
		ends = append(ends, p.Root().Position.Z())
	}

	free := newPlayer(t, def, 60, false)
	free.goForward(layers.GaitJog, 0)
	free.until(3)
	for _, z := range ends {
		assert.InDelta(t, ends[0], z, 1e-5)
		assert.Less(t, z, free.Root().Position.Z()-0.4*2.8)
	}
}

func TestAChildCanFreeWhatItsParentLocks(t *testing.T) {
	p := newPlayer(t, load(t, mannequin+states(
		"combat: {movement: locked}", "swing: {parent: combat}", "guard: {parent: combat, movement: free}")), 60, false)
	for i, state := range []string{"swing", "guard", "swing", "move"} {
		p.enter(state)
		p.until(float64(i + 1))
		assert.Equal(t, state == "swing", p.Motion().Locked, state)
	}
}

func TestAStickCannotMoveALockedCharacter(t *testing.T) {
	p := newPlayer(t, load(t, mannequin+states("stunned: {movement: locked}")), 60, false)
	require.NoError(t, p.Steer(mgl32.Vec3{0, 0, 2}))
	p.until(1)
	p.enter("stunned")
	at := p.Root()

	require.NoError(t, p.Steer(mgl32.Vec3{2, 0, 0}))
	p.until(2)
	assert.Equal(t, at, p.Root())
	p.enter("move")
	p.until(4)
	assert.Greater(t, p.Root().Position.X(), float32(2))
}

func TestAGraphsStateLocksAndHasWindows(t *testing.T) {
	dir := t.TempDir()
	define := func(suppress string) (*poise.Definition, error) {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, "mods", "a"), 0o700))
		for name, text := range map[string]string{
			"character.yaml": mannequin + "graph: {system: system.yaml, mods: mods}\n",
			"system.yaml":    "initial_state: a.b/stand\ndefault_transition: cut\ntransition_profiles: {cut: {type: instant}}\n",
			"mods/a/mod.yaml": "id: a.b\nevents: {go: {slot: go}}\nroutes: [{from: stand, event: go, to: wave}]\nstates:\n" +
				"  stand: {timeline: [{type: play, clip: Walk, options: {sync: {target: locomotion, follow: true}}}]}\n  wave: {clip: Wave, movement: locked, stance: low, suppress: [" + suppress + "]}\n",
		} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		return poise.Load(filepath.Join(dir, "character.yaml"))
	}
	_, err := define("tlak")
	require.ErrorContains(t, err, `mod.yaml:6: states.wave.suppress[0]: unknown overlay "tlak"`)

	p := newPlayer(t, must(define("talk")), 24, false)
	p.Converse(mgl32.Vec3{0, 1.6, 50}, layers.Speaking)
	p.goForward(layers.GaitWalk, 0)
	p.until(2)
	at := p.Root()
	require.NoError(t, p.Graph().Fire("a.b/go"))
	p.until(3, func() { require.True(t, p.Motion().Locked) })

	assert.Equal(t, at, p.Root())
	assert.Equal(t, "low", p.Stance())
	assert.Equal(t, layers.Window{Open: true, Weight: 1, Progress: 0.5, Port: "graph", Clip: "Wave"}, p.Window("hit", p.Joint(anim.RightHand)))
}

// pinner is a user's layer that has the root, and silences talk, through the second second.
type pinner struct{ now time.Duration }

func (l *pinner) active() bool { return l.now >= time.Second && l.now < 2*time.Second }
func (l *pinner) Ports() ([]string, arbiter.Capacity) {
	return []string{"game.pin"}, arbiter.Capacity{}
}
func (l *pinner) Due(now time.Duration) time.Duration   { return now.Truncate(time.Second) + time.Second }
func (l *pinner) Request(*layers.Step, []*arbiter.Port) {}
func (l *pinner) Save(dst []byte) []byte                { return dst }
func (l *pinner) Restore([]byte) error                  { return nil }

func (l *pinner) Advance(s *layers.Step) {
	l.now = s.Now
	s.LockMovement(l.active())
}

func (l *pinner) Suppression(port string) float32 {
	if l.active() && port == layers.PortTalk {
		return 1
	}
	return 0
}

func TestAUsersLayerLocksAndSuppresses(t *testing.T) {
	def := load(t, mannequin)
	p := newPlayer(t, def, 7, false)
	p.Character = must(def.NewWith(1, new(pinner)))
	p.Converse(mgl32.Vec3{0, 1.6, 50}, layers.Speaking)
	p.goForward(layers.GaitWalk, 0)
	p.until(1)
	at := p.Root()

	p.until(1.99)
	assert.Equal(t, at, p.Root())
	assert.True(t, p.Motion().Locked)
	assert.Zero(t, p.weight(layers.PortTalk))

	p.until(2.01)
	assert.False(t, p.Motion().Locked)
	assert.Positive(t, p.weight(layers.PortTalk))
}

func TestALockedCharacterPlaysNoAmbientActions(t *testing.T) {
	def := load(t, mannequin+"  actions: {stretch: {clip: Stretch, tags: [ambient]}}\nconfig: {ambient: {enabled: true, delay: 1, interval: 2}}\n"+
		states("dead: {movement: locked}"))
	p := newPlayer(t, def, 10, false)
	p.until(1.5)
	require.Positive(t, p.weight(layers.PortAction))

	p.enter("dead")
	p.until(2.5)
	p.until(20, func() { require.Zero(t, p.weight(layers.PortAction)) })
}
