package scenario

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/yamlfile"
)

// replay applies the last item of a journal to a run.
func replay(t *testing.T, j *journal.Journal, r *Run) {
	t.Helper()
	j.EndTick(time.Second)
	text, err := j.Scenario(nil)
	require.NoError(t, err)
	f, err := yamlfile.Parse("recorded.yaml", text)
	require.NoError(t, err)
	pairs := f.Root().Pairs()
	items := pairs[len(pairs)-1].Value.Items()
	require.Len(t, items, 1, "%s", text)
	words, err := vocabularyOf(r.Definition)
	require.NoError(t, err)
	it := readItem(words, items[0])
	require.NoError(t, errors.Join(f.Err(), r.apply(&it)), "%s", text)
}

func TestEveryCallOnAControllerHasAKey(t *testing.T) {
	const ms = time.Millisecond
	plays := func(clip string) controller.Steps { return controller.Steps{controller.Play{Clip: clip}} }
	def, err := poise.Define(poise.Spec{Model: poise.MannequinSpec().Model, Controller: &controller.Spec{
		Initial: "a", Parameters: []controller.Parameter{{Name: "x"}}, Rules: []controller.Rule{{Name: "jump", To: "a"}},
		States:   []controller.State{{Name: "a", Timeline: plays("Idle")}, {Name: "true", Timeline: plays("Walk")}},
		Machines: []controller.Machine{{Name: "top", Initial: "a", States: []controller.State{{Name: "a", Timeline: plays("Idle")}}}},
	}})
	require.NoError(t, err)
	s := &Scenario{Definition: def}
	live, again := s.Start(), s.Start()
	c := live.Character.Controller()
	p := c.Playback("top/Idle")
	for i, call := range []func() error{
		func() error { return c.Set("x", 1e300/3) },
		func() error { return c.SetState("true") },
		func() error {
			return c.Change(controller.To{Rule: "jump", Transition: controller.Instant, Return: true})
		},
		func() error {
			return c.Change(controller.To{
				State: "true", Transition: 250 * ms, Curve: new(anim.EaseSmoothstep), Force: true, KeepStack: true, ReturnTo: "true",
				ReturnTransition: 30 * ms, Sync: &controller.Sync{Mode: controller.SyncTime, Offset: 0.1, Clamp: true, Follow: true},
			})
		},
		func() error { return c.Pop(0) },
		func() error { return c.Freeze(1, true) },
		func() error { return c.Freeze(1, false) },
		p.Pause, p.Resume,
		func() error { return p.Seek(123*ms, true) },
		func() error { return p.SetSpeed(-1.0 / 3) },
		func() error { return p.SetWeight(0.3, 40*ms) },
		func() error { return p.Stop(50 * ms) },
		func() error { _, err := c.Dispatch("null", 0, 1e200); return err },
		func() error { return c.Post("later", 70*ms, 0.1) },
		func() error { return c.Stop(0) },
		c.Start,
	} {
		j := new(journal.Journal)
		backstage.Of(c).Attach(j)
		before, _ := c.Save(nil)
		require.NoError(t, call())
		replay(t, j, again)
		want, _ := c.Save(nil)
		got, _ := again.Character.Controller().Save(nil)
		assert.NotEqual(t, before, want, "call %d", i)
		require.Equal(t, want, got, "call %d", i)
	}
}
