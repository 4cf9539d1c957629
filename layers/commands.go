package layers

import (
	"slices"

	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/internal/yamlfile"
)

// Each of a stack's calls that changes it has a struct, in this file or one named
// after it, which is that call as scenarios, recordings, C and JavaScript make it.
// Package command says how they are written.

// Commands returns a stack's commands, in the order that an item's apply.
func (insider) Commands() []command.Kind[*Stack] {
	return slices.Concat(placeCommands(), groundCommands(), moodCommands(), moveCommands(), gestureCommands())
}

// moodCommands change how a character behaves, and tell it of the dialogue.
func moodCommands() []command.Kind[*Stack] {
	return []command.Kind[*Stack]{
		command.Declare((*profileCommand).give),
		command.Declare((*configCommand).give),
		command.Declare((*emotionCommand).give),

		command.Declare((*dialogueCommand).give),
		command.Declare((*energyCommand).give),
		command.Declare((*speechLeftCommand).give),
		command.Declare((*partnerCommand).give),
		command.Declare((*clearPartnerCommand).give),
		command.Declare((*beatCommand).give),
		command.Declare((*cueCommand).give),
	}
}

type profileCommand struct {
	Profile *string // Changes to one of the character's other profiles; "" is its own.
}

func (c *profileCommand) give(s *Stack) error { return s.SetProfile(*c.Profile) }

type configCommand struct {
	Config configChanges `is:"config" ts:"Record<string, unknown>"` // Overrides config keys from here on.
}

func (c *configCommand) give(s *Stack) error {
	config := s.Config()
	c.Config.read.Decode(&config)
	return s.SetConfig(config)
}

// configChanges is some keys of a config, as they were read or as they are to be written.
type configChanges struct {
	read    yamlfile.Value
	written journal.Keys
}

// DecodeValue keeps the keys until the config that they change is known. Reading
// them once now finds their mistakes.
func (c *configChanges) DecodeValue(v yamlfile.Value) {
	c.read = v
	v.Decode(new(Config))
}

func (c configChanges) EncodeValue() any { return c.written }
