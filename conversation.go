package poise

import (
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// Conversation returns the compiled conversation, or nil if there is none.
func (d *Definition) Conversation() *conversation.Definition { return d.conversation }

// Conversation returns the character's conversation, or nil if it has none. The
// character ticks, saves and restores it, and lists its events.
func (c *Character) Conversation() *conversation.Conversation { return c.conversation }

func (d *Definition) compileConversation(spec *conversation.Spec, problems *problem.List) {
	if spec != nil {
		var err error
		d.conversation, err = conversation.Compile(*spec, d.library, d.layers)
		problems.Add("conversation", err)
	}
}

// startConversation returns the extra layers with the character's conversation,
// if it has one, among them.
func (c *Character) startConversation(extra []layers.Layer) []layers.Layer {
	if c.def.conversation == nil {
		return extra
	}
	c.conversation = conversation.New(c.def.conversation)
	return append([]layers.Layer{c.conversation.Layer()}, extra...)
}

// endConversation cuts off the inboxes of a character that has been reset.
func (c *Character) endConversation() {
	if c.conversation != nil {
		backstage.Of(c.conversation).EndInboxes()
	}
}

// readConversation decodes a character file's key over the defaults.
func readConversation(v yamlfile.Value) *conversation.Spec {
	if !v.Present() {
		return nil
	}
	spec := conversation.DefaultSpec()
	v.Decode(&spec)
	return &spec
}
