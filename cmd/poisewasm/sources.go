//go:build js && wasm && !poisesmall

package main

// This file has all that reads glTF or YAML, or makes a built-in character. The small build leaves it out.

import (
	"bytes"
	"slices"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/memfiles"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/propose"
)

// Linters do not know that an export is a use.
var _ = []any{defineMannequin, defineGuide, load, compile, proposal, mannequinGLB, guideGLB}

// filesOf reads arguments that are names and contents in turn.
func filesOf(pairs [][]byte) (*memfiles.Files, error) {
	files := &memfiles.Files{}
	for pair := range slices.Chunk(pairs, 2) {
		if err := files.Add(string(pair[0]), pair[1]); err != nil {
			return nil, err
		}
	}
	return files, nil
}

//go:wasmexport mannequin
func defineMannequin(id uint32) int32 {
	return call(func() error { return define(id, poise.Mannequin()) })
}

//go:wasmexport guide
func defineGuide(id uint32) int32 {
	return call(func() error { return define(id, poise.Guide()) })
}

// load takes a path, then files.
//
//go:wasmexport load
func load(id uint32) int32 {
	return call(func() error {
		path, files, err := pathAndFiles()
		if err != nil {
			return err
		}
		d, err := poise.LoadWith(path, poise.LoadOptions{Files: files})
		if err != nil {
			return fault.With(fault.Load, err)
		}
		return define(id, d)
	})
}

// compile takes what load does, and gives a compiled file.
//
//go:wasmexport compile
func compile() int32 {
	return call(func() error {
		path, files, err := pathAndFiles()
		if err != nil {
			return err
		}
		return fault.With(fault.Load, putBytes(poise.Compile(path, poise.LoadOptions{Files: files})))
	})
}

// pathAndFiles reads arguments that are a path, then files.
func pathAndFiles() (path string, files *memfiles.Files, err error) {
	if path, err = memfiles.Name(string(arguments[0])); err != nil {
		return "", nil, err
	}
	files, err = filesOf(arguments[1:])
	return path, files, err
}

// proposal takes this many paths, then files.
//
//go:wasmexport propose
func proposal(paths uint32) int32 {
	return call(func() error {
		files, err := filesOf(arguments[paths:])
		if err != nil {
			return err
		}
		sources := make([]propose.Source, paths)
		for i := range sources {
			if sources[i], err = loadSource(files, string(arguments[i])); err != nil {
				return err
			}
		}

		p, err := propose.From(sources)
		if err != nil {
			return fault.With(fault.Load, err)
		}
		result = append(result, p.Text...)
		return nil
	})
}

// loadSource loads one of the files as a model, or else a built-in one.
func loadSource(files *memfiles.Files, name string) (propose.Source, error) {
	path, err := memfiles.Name(name)
	if err != nil {
		return propose.Source{}, err
	}
	if builtin.Has(path) {
		return propose.Source{Path: path, Model: builtin.Model(path)}, nil
	}

	model, err := clips.LoadFS(files, path, clips.Options{})
	return propose.Source{Path: path, Model: model}, fault.With(fault.Load, err)
}

//go:wasmexport mannequinGLB
func mannequinGLB() int32 { return builtinGLB(builtin.Mannequin) }

//go:wasmexport guideGLB
func guideGLB() int32 { return builtinGLB(builtin.Guide) }

// builtinGLB gives a built-in model without its clips.
func builtinGLB(path string) int32 {
	return call(func() error {
		model := *builtin.Model(path)
		model.Clips = nil
		var file bytes.Buffer
		err := clips.Write(&file, &model)
		return putBytes(file.Bytes(), err)
	})
}
