package poise

import (
	"encoding/base64"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
	"github.com/poise/poise/layers"
)

// commandsOf gathers the commands of every part that a character could have, in the
// order that an item's apply. They include those of a definition's own features,
// unless it is nil.
func commandsOf(d *Definition) []command.Kind[*Character] {
	stackOf := func(c *Character) (*layers.Stack, error) { return c.stack, nil }
	kinds := slices.Concat(
		[]command.Kind[*Character]{command.Declare((*restoreCommand).give)},
		command.Via(backstage.OfType((*layers.Stack)(nil)).Commands(), "", stackOf),
		viaPart(backstage.OfType((*controller.Controller)(nil)).Commands(), "controller", (*Character).Controller),
		viaPart(backstage.OfType((*conversation.Conversation)(nil)).Commands(), "conversation", (*Character).Conversation),
		viaPart(backstage.OfType((*graph.Graph)(nil)).Commands(), "graph", (*Character).Graph),
	)

	var own []*feature.Feature
	if d != nil {
		for _, f := range d.features {
			own = append(own, f.Feature)
		}
	}
	for _, f := range withBuiltins(own) {
		kinds = append(kinds, viaFeature(f)...)
	}
	return kinds
}

func viaPart[P any](kinds []command.Kind[*P], name string, partOf func(*Character) *P) []command.Kind[*Character] {
	return command.Via(kinds, name, func(c *Character) (*P, error) {
		if part := partOf(c); part != nil {
			return part, nil
		}
		return nil, lacks(name)
	})
}

func viaFeature(f *feature.Feature) []command.Kind[*Character] {
	return command.Via(backstage.Of(f).Commands(), f.Name(), func(c *Character) (layers.Stacked, error) {
		if !c.def.hasFeature(f) {
			return nil, lacksFeature(f)
		}
		return c, nil
	})
}

// checkCommandKeys returns an error if a recording of a definition's characters could
// not be read, because a key would have two meanings.
func checkCommandKeys(d *Definition) error {
	_, err := command.NewVocabulary(reflect.TypeFor[journal.Timing](), commandsOf(d))
	return err
}

// lacks is the error for a command to a part that the character does not have.
type lacks string

func (part lacks) Error() string { return "the character has no " + string(part) }

func (lacks) Unwrap() error { return layers.ErrNoContent }

// lacksFeature gives a feature of a group its whole path, since "no head" would mislead.
func lacksFeature(f *feature.Feature) error {
	if f.Name() == "aim" {
		return fmt.Errorf("%w; set.aim says what to aim with", lacks(f.Name()))
	}
	if f.Group() == "" {
		return lacks(f.Name())
	}
	return fmt.Errorf("%w; a character file turns that on with %s: {}", lacks(pathOf(f)), f.Group())
}

type restoreCommand struct {
	Restore *snapshotText `is:"/^[A-Za-z0-9+/=\\s]+$/"` // A snapshot in base 64.
}

func (k *restoreCommand) give(c *Character) error { return c.Restore(k.Restore.saved) }

// snapshotText is a snapshot as text.
type snapshotText struct{ saved *Snapshot }

func (s snapshotText) MarshalText() ([]byte, error) {
	data, err := s.saved.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

func (s *snapshotText) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return errors.New("expected a snapshot in base 64")
	}
	s.saved = new(Snapshot)
	return s.saved.UnmarshalBinary(data)
}
