package motion

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/layers"
)

// watched is a character under observation.
type watched struct {
	*poise.Character
	*Observer
	t       testing.TB
	stepper poise.Stepper
}

func watch(t testing.TB, d *poise.Definition, rate int, ground Ground, extra ...layers.Layer) *watched {
	c, err := d.NewWith(1, extra...)
	require.NoError(t, err)
	return &watched{c, New(c, ground), t, poise.Stepper{Rate: rate}}
}

func (w *watched) run(seconds float64) {
	for range int(seconds * float64(w.stepper.Rate)) {
		require.NoError(w.t, w.Tick(w.stepper.Next()))
		w.Observe()
	}
}

func (w *watched) must(_ layers.Handle, err error) { require.NoError(w.t, err) }

func atRates(t *testing.T, test func(t *testing.T, rate int)) {
	for _, rate := range []int{30, 60, 240} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) { test(t, rate) })
	}
}

// puppet is a layer that shows whatever a test asks for, above the action layer.
type puppet func(now time.Duration, port *arbiter.Port)

const puppetRank = arbiter.RankAction + 1

func (puppet) Ports() ([]string, arbiter.Capacity) {
	return []string{"puppet"}, arbiter.Capacity{Requests: 2, Goals: 2}
}
func (puppet) Due(time.Duration) time.Duration                 { return layers.Never }
func (puppet) Advance(*layers.Step)                            {}
func (p puppet) Request(s *layers.Step, ports []*arbiter.Port) { p(s.Now, ports[0]) }
func (puppet) Save(dst []byte) []byte                          { return dst }
func (puppet) Restore([]byte) error                            { return nil }

func role(r anim.Role) anim.Joint { return poise.Mannequin().Model().Humanoid.Joint(r) }
func nameOf(r anim.Role) string   { return poise.Mannequin().Model().Skeleton.Name(role(r)) }
