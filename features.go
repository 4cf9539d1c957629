package poise

import (
	"errors"
	"reflect"
	"slices"

	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/names"
	"github.com/poise/poise/internal/problem"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/blink"
	"github.com/poise/poise/layers/breath"
	"github.com/poise/poise/layers/constraints"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
	"github.com/poise/poise/layers/head"
	"github.com/poise/poise/layers/lips"
	"github.com/poise/poise/layers/springs"
)

// builtinFeatures are the features that a character file can turn on by name, in
// the order that their stages run. A line here is all that one needs to reach the
// command line, the schemas, C and JavaScript.
var builtinFeatures = []*feature.Feature{
	lips.New(lips.DefaultConfig()),
	gaze.New(gaze.DefaultConfig()),
	blink.New(blink.DefaultConfig()),
	head.New(head.DefaultConfig()),
	breath.New(breath.DefaultConfig()),
	face.New(face.DefaultConfig()),
	constraints.New(),
	springs.New(springs.DefaultConfig()),
}

// compiledFeature is a feature that a definition has.
type compiledFeature struct {
	*feature.Feature
	newLayer func() layers.Layer
}

// compileFeatures compiles a spec's features. keys has any that a character file
// gives them, by their names.
func (d *Definition) compileFeatures(features []*feature.Feature, keys map[string]yamlfile.Value, problems *problem.List) {
	seen := map[string]bool{}
	for i, f := range features {
		if err := checkFeature(f, seen); err != nil {
			problems.Add(problem.Index("features", i), err)
			continue
		}
		newLayer, err := backstage.Of(f).Compile(keys[f.Name()], d.library)
		problems.Add(pathOf(f), err)
		d.features = append(d.features, compiledFeature{Feature: f, newLayer: newLayer})
	}

	if len(d.features) > 0 {
		problems.Add("features", checkCommandKeys(d))
	}
}

// checkFeature adds a feature's name to those that have been seen.
func checkFeature(f *feature.Feature, seen map[string]bool) error {
	if f == nil || f.Name() == "" {
		return errors.New("a feature comes from feature.New, and needs a Name")
	}
	name := names.Fold(f.Name())
	if seen[name] || yamlfile.KeysOf(reflect.TypeFor[characterFile]()).Has(name) {
		return errors.New("the name " + f.Name() + " is taken, by another feature or by a key of character files")
	}
	seen[name] = true
	return backstage.Of(f).Check()
}

func (d *Definition) hasFeature(f *feature.Feature) bool {
	return slices.ContainsFunc(d.features, func(own compiledFeature) bool { return own.Feature == f })
}

// withBuiltins returns the built-in features and then some others. One of those with
// a built-in one's name, such as that with another config, takes its place.
func withBuiltins(others []*feature.Feature) []*feature.Feature {
	all := slices.Clone(builtinFeatures)
	for _, f := range others {
		sameName := func(builtin *feature.Feature) bool { return f != nil && builtin.Name() == f.Name() }
		if i := slices.IndexFunc(builtinFeatures, sameName); i >= 0 {
			all[i] = f
		} else {
			all = append(all, f)
		}
	}
	return all
}

// pathOf returns the path of a feature's key in a character file.
func pathOf(f *feature.Feature) string {
	if f.Group() == "" {
		return f.Name()
	}
	return f.Group() + "." + f.Name()
}

// Presence returns the features that make a character look alive, with their default
// configs, for [Spec.Features]. A character file turns them on with its key presence.
func Presence() []*feature.Feature {
	return slices.DeleteFunc(slices.Clone(builtinFeatures), func(f *feature.Feature) bool { return f.Group() != "presence" })
}
