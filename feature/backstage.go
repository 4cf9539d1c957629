package feature

import (
	"reflect"

	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/command"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

type door = backstage.Door[insider]

// insider is what definitions, presenters and tools may ask of features.
type insider struct{ f *Feature }

// Check returns what is wrong with the feature's spec. Only a feature that passes
// may be asked anything else.
func (in insider) Check() error { return in.f.fault }

// MovesFace returns [Spec.Face].
func (in insider) MovesFace() bool { return in.f.face }

// Config returns the config that a character file's keys are read over.
func (in insider) Config() reflect.Value { return in.f.config }

// Compile returns what makes the feature's layer for each character. keys are those
// of a character file, and may be absent.
func (in insider) Compile(keys yamlfile.Value, lib *clips.Library) (func() layers.Layer, error) {
	newLayer, err := in.f.compile(keys, lib)
	if err != nil {
		return nil, err
	}
	return func() layers.Layer { return newInstance(in.f, newLayer()) }, nil
}

// Commands returns the feature's commands, in the order that an item's apply.
func (in insider) Commands() (kinds []command.Kind[layers.Stacked]) {
	for i := range in.f.commands {
		kinds = append(kinds, in.f.commands[i].kind)
	}
	return kinds
}

// Link introduces a new character's features to each other.
func (insider) Link(character layers.Stacked) {
	for in := range instancesOf(character) {
		if linked, ok := in.Layer.(Linked); ok {
			linked.Link(character)
		}
	}
}

// Report returns the feature's lines in a definition's report, given one of its characters.
func (in insider) Report(character layers.Stacked) []layers.Feature {
	for own := range instancesOf(character) {
		if reporter, ok := own.Layer.(Reporter); ok && own.feature == in.f {
			return reporter.Report()
		}
	}
	return []layers.Feature{{Name: in.f.name, Status: layers.StatusWorking}}
}

// Traces returns what a character's features show in a trace, by their names.
func (insider) Traces(character layers.Stacked) map[string]any {
	traces := map[string]any{}
	for in := range instancesOf(character) {
		if tracer, ok := in.Layer.(Tracer); ok && !in.asleep() {
			traces[in.feature.name] = tracer.Trace()
		}
	}
	return traces
}

// NewStages returns the stages for a new presenter of a character, in order.
func (insider) NewStages(character layers.Stacked) (stages []Stage) {
	for in := range instancesOf(character) {
		presented, ok := in.Layer.(Presented)
		if !ok {
			continue
		}
		if stage := presented.NewStage(); stage != nil {
			stages = append(stages, stage)
		}
	}
	return stages
}
