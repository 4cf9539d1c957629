package graph

import (
	"time"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/playback"
	"github.com/poise/poise/internal/yamlfile"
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

// Files returns what a system was read from: its own file, and then its mods'.
func (insider) Files(s *System) (all []*yamlfile.File) {
	for _, source := range s.sources {
		all = append(all, source.File)
	}
	return all
}

// Compose is [Load] for what Files gave. The system is in no folder, so it exports nothing.
func (insider) Compose(system *yamlfile.File, mods []*yamlfile.File) (*System, error) {
	l := newLoader()
	l.readSystem(l.addSource(system), func(*section) (sources []*source, searched []string) {
		for _, mod := range mods {
			sources = append(sources, l.addSource(mod))
		}
		return sources, []string{"the compiled file"}
	})

	l.dotPath = ""
	l.mermaidPath = ""
	return finish(l.diagnosed())
}
