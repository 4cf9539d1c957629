package graph

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/playback"
)

type door = backstage.Door[insider]

// insider is what a character may ask of its graph.
type insider struct{ g *Graph }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.g.tap.Attach(j) }

// Window returns the open window of a marker whose playback has the greatest share.
func (in insider) Window(marker string, share func(port string, source anim.Source, at time.Duration) float32) playback.Window {
	return backstage.Of(in.g.controller).Window(marker, share)
}

// Fit checks the names that a definition's states give against a character's, as a controller's does.
func (insider) Fit(def *Definition, overlays map[string][]string, stances []string, alone bool) error {
	err := backstage.OfType((*controller.Controller)(nil)).Fit(def.controller, overlays, stances, alone)
	return def.system.placeClaims(err)
}
