package conversation

import (
	"errors"
	"math"

	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/problem"
)

// A recording gets each input that was taken. A refusal changes nothing, so it is
// left out.

// Commands returns a conversation's commands, in the order that an item's apply.
func (insider) Commands() []command.Kind[*Conversation] {
	return []command.Kind[*Conversation]{
		command.Declare((*interruptStreamCommand).give),
		command.Declare((*openStreamCommand).give),
		command.Declare((*chunkCommand).give),
		command.Declare((*conditionCommand).give),
		command.Declare((*signalOffCommand).give),
		command.Declare((*signalCommand).give),
	}
}

type interruptStreamCommand struct {
	InterruptStream bool // Drops the conversation's stream.
}

func (*interruptStreamCommand) give(c *Conversation) error { return c.InterruptStream() }

type openStreamCommand struct {
	OpenStream bool // Begins a stream, in a conversation with no lifecycle.
}

func (*openStreamCommand) give(c *Conversation) error {
	_, err := c.OpenStream()
	return err
}

// ticketOr returns the ticket that a command gives, or else the present one. Where
// there is none, it returns one that is stale.
func ticketOr(given *Ticket, present Ticket) Ticket {
	switch {
	case given != nil:
		return *given
	case present == 0:
		return math.MaxUint32
	}
	return present
}

type conditionCommand struct {
	Condition []conditionKeys // Conditions for the lifecycle.
}

type conditionKeys struct {
	Name   Condition `yaml:",short" required:"true"` // The condition.
	Ticket *Ticket   // The default is the last request's.
	Reason string    // Why it failed.
}

func (k *conditionCommand) give(c *Conversation) error {
	var problems problem.List
	for i, keys := range k.Condition {
		problems.Add(problem.Index("", i), keys.post(c))
	}
	return problems.Err()
}

func (k *conditionKeys) post(c *Conversation) error {
	if k.Name == 0 {
		return errors.New("a condition needs a name")
	}
	return c.Post(Message{Condition: k.Name, Ticket: ticketOr(k.Ticket, c.Status().Ticket), Reason: k.Reason})
}

func (c *Conversation) recordMessage(m *Message) {
	j := journal.Of(&c.tap)
	if j == nil {
		return
	}
	keys := conditionKeys{Name: m.Condition, Reason: m.Reason}
	if m.Condition.ticketed() {
		keys.Ticket = new(m.Ticket)
	}
	j.Add(conditionCommand{Condition: []conditionKeys{keys}})
}

type signalOffCommand struct {
	SignalOff []Signal // Levels of the dialogue driver to turn off.
}

func (k *signalOffCommand) give(c *Conversation) error { return c.signalEach(k.SignalOff, false) }

type signalCommand struct {
	Signal []Signal // Levels of the dialogue driver to turn on, or pulses to give.
}

func (k *signalCommand) give(c *Conversation) error { return c.signalEach(k.Signal, true) }

func (c *Conversation) signalEach(signals []Signal, on bool) error {
	var problems problem.List
	for _, s := range signals {
		problems.Add("", c.Signal(s, on))
	}
	return problems.Err()
}

func (c *Conversation) recordSignal(s Signal, on bool) {
	switch j := journal.Of(&c.tap); {
	case j == nil:
	case on:
		j.Add(signalCommand{Signal: []Signal{s}})
	default:
		j.Add(signalOffCommand{SignalOff: []Signal{s}})
	}
}
