package graph

import (
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
)

type door = backstage.Door[insider]

// insider is what a character may ask of its graph.
type insider struct{ g *Graph }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.g.tap.Attach(j) }
