package poise

import (
	"sync"

	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/guide"
)

// GuideModel is what a character file gives as its model to use the guide's.
const GuideModel = builtin.Guide

// Guide returns the built-in character that has a face. It has the mannequin's
// clips and actions, and all of [Presence].
func Guide() *Definition { return guideDefinition() }

var guideDefinition = sync.OnceValue(func() *Definition { return mustDefine(GuideSpec()) })

// GuideSpec returns a fresh copy of the guide's spec, to change and pass to
// [Define]. Its model is shared and must not be changed.
func GuideSpec() Spec {
	spec := stockSpec(guide.Model())
	spec.Features = Presence()
	return spec
}

// Builtin returns the character that [MannequinModel] or [GuideModel] stands for,
// or nil for any other path.
func Builtin(path string) *Definition {
	switch path {
	case MannequinModel:
		return Mannequin()
	case GuideModel:
		return Guide()
	}
	return nil
}
