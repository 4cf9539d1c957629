package scenario

import (
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/exact"
)

// Conversation is a conversation's parts at the end of a tick.
type Conversation struct {
	State   string   `json:"state,omitempty"`
	Ticket  uint32   `json:"ticket,omitempty"`
	Cause   string   `json:"cause,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Stream  *Stream  `json:"stream,omitempty"`
	Driver  *Driver  `json:"driver,omitempty"`
	Refused []string `json:"refused,omitempty"` // The script's inputs before this tick.
}

// Stream is a [conversation.StreamReading].
type Stream struct {
	Ticket   uint32  `json:"ticket"`
	Phase    string  `json:"phase"`
	Ended    bool    `json:"ended"`
	Playhead float64 `json:"playhead"`
	Ahead    float64 `json:"ahead"`
	Next     int64   `json:"next"`
	Room     int     `json:"room"`
	Weight   float32 `json:"weight"`
}

// Driver is a [conversation.DriverReading].
type Driver struct {
	State    string  `json:"state"`
	Previous string  `json:"previous"`
	Elapsed  float64 `json:"elapsed"`
	Blend    float32 `json:"blend"`
	Energy   float32 `json:"energy"`
}

// conversationLine returns nil for a character without a conversation.
func (r *Run) conversationLine() *Conversation {
	c := r.Character.Conversation()
	if c == nil {
		return nil
	}

	line := &Conversation{}
	if s := c.Status(); s.State != 0 {
		line.State = s.State.String()
		line.Ticket = uint32(s.Ticket)
		line.Reason = s.Reason
		if s.Cause != conversation.CauseNone {
			line.Cause = s.Cause.String()
		}
	}
	if c.Definition().Has(conversation.PartStream) {
		s := c.Stream()
		line.Stream = &Stream{
			Ticket:   uint32(s.Ticket),
			Phase:    s.Phase.String(),
			Ended:    s.Ended,
			Playhead: exact.Seconds(s.Playhead),
			Ahead:    exact.Seconds(s.Ahead),
			Next:     s.Next,
			Room:     s.Room,
			Weight:   s.Weight,
		}
	}

	d := c.Driver()
	if c.Definition().Has(conversation.PartDriver) {
		line.Driver = &Driver{
			State:    d.State.String(),
			Previous: d.Previous.String(),
			Elapsed:  exact.Seconds(d.Elapsed),
			Blend:    d.Blend,
			Energy:   d.Energy,
		}
	}
	line.Refused = r.refusals
	return line
}
