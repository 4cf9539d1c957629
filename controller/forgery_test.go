package controller_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/testkit/snapshottest"
)

func TestAForgedSnapshotIsRefusedOrSafeToRun(t *testing.T) {
	const definitions, every = 12, 31
	lib, accepted, refused := library(), 0, 0
	for seed := range uint64(definitions) {
		a := author{rand.New(rand.NewPCG(seed, 2)), map[string]controller.Play{}}
		spec := a.spec()
		spec.MaxTransitions = 2 // So that calls are left waiting.
		c, inputs := controller.New(must(controller.Compile(spec, lib)), controller.Options{}), a.inputs()
		stop := c.On(controller.KindStateChange, func(controller.Notification) { _ = pick(a, inputs...).call(c) })
		check(c.Start())
		for _, in := range inputs[:10] {
			check(c.Tick(in.at - c.Now()))
			_ = in.call(c)
		}
		stop()
		for what, forged := range snapshottest.Forgeries(must(c.Save(nil)), int(seed), every) {
			require.NotPanics(t, func() {
				before := must(c.Save(nil))
				if c.Restore(forged) != nil {
					refused++
					require.Equal(t, before, must(c.Save(nil)))
					return
				}
				accepted++
				for _, in := range inputs[10:14] {
					_, _ = c.Samples(nil, 0), c.Tick(time.Second/2)
					_ = in.call(c)
				}
			}, "seed %d: %s", seed, what)
		}
	}
	assert.Greater(t, min(accepted, refused), 100, "%d were accepted and %d refused", accepted, refused)
}
