// Package builtin finds the models that are made by code, by the paths that stand for them.
package builtin

import (
	"github.com/poise/poise/clips"
	"github.com/poise/poise/internal/tool/dog"
	"github.com/poise/poise/internal/tool/guide"
	"github.com/poise/poise/internal/tool/mannequin"
)

// The paths of the built-in models.
const (
	Mannequin = "builtin:mannequin"
	Guide     = "builtin:guide"
	Dog       = "builtin:dog"
)

var models = map[string]func() *clips.Model{Mannequin: mannequin.Model, Guide: guide.Model, Dog: dog.Model}

// Has reports whether a path stands for a built-in model.
func Has(path string) bool { return models[path] != nil }

// Model returns the shared model for a path that [Has] knows.
func Model(path string) *clips.Model { return models[path]() }
