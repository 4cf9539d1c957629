//go:build js && wasm

package main

import (
	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/backstage"
)

var conversationMethods = partMethods((*poise.Character).Conversation, map[string]func(*conversation.Conversation) error{
	"conversation.status":     needing(conversation.PartLifecycle, status),
	"conversation.driver":     needing(conversation.PartDriver, driver),
	"conversation.stream":     needing(conversation.PartStream, streamReading),
	"conversation.openStream": needing(conversation.PartStream, openStream),
	"conversation.push":       needing(conversation.PartStream, push),
})

// needing makes a method fail for a conversation that lacks a part.
func needing(part conversation.Part, body func(*conversation.Conversation) error) func(*conversation.Conversation) error {
	return func(c *conversation.Conversation) error {
		if !c.Definition().Has(part) {
			return backstage.OfType((*poise.Definition)(nil)).Lacks("conversation with a " + part.String())
		}
		return body(c)
	}
}

// status gives the reason as text, after the numbers.
func status(c *conversation.Conversation) error {
	s := c.Status()
	cause := ""
	if s.Cause != conversation.CauseNone {
		cause = s.Cause.String()
	}

	put(float64(s.Ticket))
	err := putNames(s.State.String(), cause)
	result = append(result, s.Reason...)
	return err
}

func driver(c *conversation.Conversation) error {
	r := c.Driver()
	putSeconds(r.Elapsed)
	putAll(r.Blend, r.Energy)
	return putNames(r.State.String(), r.Previous.String())
}

func streamReading(c *conversation.Conversation) error {
	r := c.Stream()
	putSeconds(r.Playhead)
	putSeconds(r.Ahead)
	put(float64(r.Next), float64(r.Room), float64(r.Ticket), float64(r.Weight))
	putAnswer(r.Ended)
	return putNames(r.Phase.String())
}

func openStream(c *conversation.Conversation) error {
	ticket, err := c.OpenStream()
	put(float64(ticket))
	return err
}

// push takes the frames as an argument.
func push(c *conversation.Conversation) error {
	return c.Push(conversation.Chunk{
		Ticket: conversation.Ticket(in.whole()),
		First:  int64(in.whole()),
		End:    in.flag(),
		Frames: numbers[float32](arguments[0]),
	})
}
