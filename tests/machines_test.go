package tests

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poise/poise/arbiter"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/layers"
)

func TestACharactersControllerCannotBeRunAlone(t *testing.T) {
	def := controlled(true)
	c := def.New(1)
	ctl, before := c.Controller(), bytesOf(t, c)
	own := must(arbiter.New(def.Rig(), def.Controller().Ports(), def.Controller().Capacity()))
	for _, err := range []error{ctl.Tick(time.Second), ctl.Restore(must(ctl.Save(nil))), ctl.Claim(own)} {
		assert.ErrorContains(t, err, "belongs to a character")
	}
	assert.Equal(t, before, bytesOf(t, c))
}

func TestNotificationsBecomeEvents(t *testing.T) {
	for kind, event := range []layers.EventType{
		layers.EventStateChange, layers.EventStateComplete, layers.EventEnter, layers.EventExit, layers.EventBlended, layers.EventEmit, layers.EventDispatch,
		layers.EventMarker, layers.EventWindowOpen, layers.EventWindowClose, layers.EventPlaybackLoop, layers.EventPlaybackComplete, layers.EventLimit,
	} {
		assert.EqualValues(t, event, controller.Kind(kind).String())
	}
	c := controlled(true).New(1)
	must(c.Controller().Dispatch("unheard", 7, 8))
	events := run(t, c, 1)
	i := slices.IndexFunc(events, func(e layers.Event) bool { return e.Type == layers.EventDispatch })
	require.GreaterOrEqual(t, i, 0)
	assert.Equal(t, layers.Event{
		ID: events[i].ID, Type: layers.EventDispatch, Port: "controller", Name: "unheard", Detail: "none", State: "sit", Args: [4]float64{7, 8},
	}, events[i])
}
