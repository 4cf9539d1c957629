package arbiter

import (
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/prefetch"
)

type door = backstage.Door[insider]

// insider is what this module's other packages may ask of an arbiter.
type insider struct{ a *Arbiter }

// Room returns the memory that a tick with a usual plan reads.
func (in insider) Room() [5]prefetch.Span {
	const usualEntries, usualGoals = 7, 6
	a := in.a
	return [...]prefetch.Span{
		prefetch.SpanOf(a),
		prefetch.Start(a.ports, len(a.ports)),
		prefetch.Start(a.plan.Entries, usualEntries),
		prefetch.Start(a.plan.Goals, usualGoals),
		prefetch.Start(a.standings, usualGoals),
	}
}
