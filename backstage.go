package poise

import (
	"slices"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/retarget"
)

// door is that of a [Definition]. A character has its stack's.
type door = backstage.Door[insider]

// insider is what the tools may ask about definitions.
type insider struct{ d *Definition }

// Commands returns what the definition's characters can be told, in the order that an
// item's commands apply. With no definition, it leaves out only users' own features.
func (in insider) Commands() []command.Kind[*Character] { return commandsOf(in.d) }

// HasOwnFeatures reports whether the definition has features that are not built in.
func (in insider) HasOwnFeatures() bool {
	isOwn := func(f compiledFeature) bool { return !slices.Contains(builtinFeatures, f.Feature) && !f.fromSet }
	return slices.ContainsFunc(in.d.features, isOwn)
}

// Expressions returns a VRM avatar's expressions.
func (in insider) Expressions() []retarget.Expression {
	return backstage.Of(in.d.library).Expressions()
}

// BuiltinFeatures returns the features that any character file can turn on.
func (insider) BuiltinFeatures() []*feature.Feature { return builtinFeatures }

// LoadModel returns a character file's model, with all its clips and markers. The
// file need not have a set, and what it says of playing is not checked.
func (insider) LoadModel(path string, o LoadOptions) (*clips.Model, error) { return loadModel(path, o) }

// Lacks returns the error for a call on a part that a character does not have.
func (insider) Lacks(part string) error { return lacks(part) }

// Remembers reports whether a presenter must be shown every tick, since it has stages.
func (insider) Remembers(p *Presenter) bool { return len(p.stages) > 0 }

// LoadText is [LoadWith] for a character file that is not yet at its path.
func (insider) LoadText(path string, text []byte, o LoadOptions) (*Definition, error) {
	r, err := o.textReader(path, text)
	if err != nil {
		return nil, err
	}
	return r.define()
}
