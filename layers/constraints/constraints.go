// Package constraints turns on a model's VRMC_node_constraint: the twist joints, sleeves
// and linked parts that follow other joints.
//
// Constraints have no history, so they are part of every pose of the character, and
// are applied after its IK. The feature has no state, and does nothing in a tick.
package constraints

import (
	"fmt"

	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/feature"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/internal/inert"
)

// New returns the feature.
func New() *feature.Feature {
	return feature.New(feature.Spec[config, *layer]{Name: "constraints", Group: "presence", Compile: compile})
}

// config has no keys, since the model says all.
type config struct{}

func compile(_ config, lib *clips.Library) (func() *layer, error) {
	all := backstage.Of(lib).Constraints()
	for _, c := range all {
		lib.Rig().AddConstraint(c)
	}
	report := reportOn(all)
	return func() *layer { return &layer{report: &report} }, nil
}

func reportOn(all []anim.Constraint) layers.Feature {
	if len(all) == 0 {
		return layers.Feature{Name: "constraints", Status: layers.StatusLacking, Detail: "needs a model with VRMC_node_constraint"}
	}

	counts := map[anim.ConstraintKind]int{}
	for _, c := range all {
		counts[c.Kind]++
	}
	detail := fmt.Sprintf("%d roll, %d aim and %d rotation",
		counts[anim.RollConstraint], counts[anim.AimConstraint], counts[anim.RotationConstraint])
	return layers.Feature{Name: "constraints", Status: layers.StatusWorking, Detail: detail}
}

// layer only reports.
type layer struct {
	inert.Layer
	report *layers.Feature
}

func (l *layer) Report() []layers.Feature { return []layers.Feature{*l.report} }
