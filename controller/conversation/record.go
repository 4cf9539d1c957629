package conversation

import (
	"slices"

	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/plain"
)

// A recording gets each input that was taken, as its key in a scenario. A refusal
// changes nothing, so it is left out.

func (c *Conversation) recordMessage(m *Message) {
	if j := journal.Of(&c.tap); j != nil {
		j.Add("condition", journal.Keys{
			"name", m.Condition, "ticket", journal.If(m.Condition.ticketed(), m.Ticket), "reason", journal.If(m.Reason != "", m.Reason),
		})
	}
}

func (c *Conversation) recordChunk(chunk *Chunk) {
	if j := journal.Of(&c.tap); j != nil {
		framed := len(chunk.Frames) > 0
		j.Add("chunk", journal.Keys{
			"ticket", chunk.Ticket, "first", journal.If(framed, chunk.First), "end", journal.If(chunk.End, true),
			"data", journal.If(framed, slices.Clone(plain.Slice(chunk.Frames))),
		})
	}
}

func (c *Conversation) recordSignal(s Signal, on bool) {
	if j := journal.Of(&c.tap); j != nil {
		j.Add("signal", journal.If(on, s), "signalOff", journal.If(!on, s))
	}
}

func (c *Conversation) recordFlag(key string) {
	if j := journal.Of(&c.tap); j != nil {
		j.Add(key, true)
	}
}
