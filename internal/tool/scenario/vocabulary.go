package scenario

import (
	"reflect"
	"slices"
	"sync"

	"github.com/poise/poise"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/command/journal"
)

// runPart is the part of the commands that are for the run itself, which stands in
// for a host. Only scenario files have them.
const runPart = "run"

// Commands returns what a script can tell a definition's characters, in the order
// that an item's commands apply. For nil, it leaves out only users' own features.
func Commands(def *poise.Definition) []command.Kind[*Run] {
	inside := backstage.OfType(def)
	if def != nil {
		inside = backstage.Of(def)
	}
	characterOf := func(r *Run) (*poise.Character, error) { return r.Character, nil }
	kinds := command.Via(inside.Commands(), "", characterOf)

	before := func(key string, own ...command.Kind[*Run]) {
		for i := range own {
			own[i].Part = runPart
		}
		at := slices.IndexFunc(kinds, func(k command.Kind[*Run]) bool { return k.Key() == key })
		kinds = slices.Insert(kinds, at, own...)
	}
	before("restore", command.Declare(giveGroundFunc), command.Declare((*groundAnswersCommand).give))
	before("dialogue", command.Declare((*stopAudioCommand).give), command.Declare((*audioCommand).give),
		command.Declare((*sayCommand).give))
	before("takeRoot", command.Declare((*hostCommand).give))
	return kinds
}

// OnlyInFiles reports whether a kind of command is refused by [Command].
func OnlyInFiles(kind *command.Kind[*Run]) bool { return kind.Part == runPart }

type vocabulary = command.Vocabulary[*Run]

func newVocabulary(def *poise.Definition) (*vocabulary, error) {
	return command.NewVocabulary(reflect.TypeFor[journal.Timing](), Commands(def))
}

var builtinVocabulary = sync.OnceValues(func() (*vocabulary, error) { return newVocabulary(nil) })

// vocabularyOf takes nil for a definition that could not be loaded.
func vocabularyOf(def *poise.Definition) (*vocabulary, error) {
	if def != nil && backstage.Of(def).HasOwnFeatures() {
		return newVocabulary(def)
	}
	return builtinVocabulary()
}
