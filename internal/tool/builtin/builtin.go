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

// Has reports whether a path stands for a built-in model.
func Has(path string) bool { return path == Mannequin || path == Guide || path == Dog }

// Model returns the shared model for a path, or nil unless [Has] knows it.
func Model(path string) *clips.Model {
	switch path {
	case Mannequin:
		return mannequin.Model()
	case Guide:
		return guide.Model()
	case Dog:
		return dog.Model()
	}
	return nil
}
