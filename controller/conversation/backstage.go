package conversation

import (
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command/journal"
)

type door = backstage.Door[insider]

// insider is what a character may ask of its conversation.
type insider struct{ c *Conversation }

// Attach starts writing the host's calls in a journal, or with nil, stops.
func (in insider) Attach(j *journal.Journal) { in.c.tap.Attach(j) }

// EndInboxes cuts off every inbox so far, since the character has been reset for
// another user.
func (in insider) EndInboxes() { in.c.resets.Add(1) }
