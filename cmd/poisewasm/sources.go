//go:build js && wasm && !poisesmall

package main

// This file has all that reads glTF or YAML, or makes a built-in character. The small build leaves it out.

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/poise/poise"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/memfiles"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/files"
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

// siteOr returns the package's site if it has one, and otherwise the files in some arguments.
func siteOr(pairs [][]byte) (fs.FS, error) {
	if s := currentSite(); s != nil {
		return s, nil
	}
	return filesOf(pairs)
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
		d, err := poise.LoadWith(path, poise.LoadOptions{Files: files, GraphHost: takeGraphHost()})
		if err != nil {
			return fault.With(fault.Load, err)
		}
		return define(id, d)
	})
}

// compile takes this many paths, then files, and gives a compiled file. The paths are a character
// file's, or those of a model and any files of clips.
//
//go:wasmexport compile
func compile(paths uint32) int32 {
	return call(func() error {
		host := takeGraphHost()
		from, err := siteOr(arguments[paths:])
		if err != nil {
			return err
		}
		return fault.With(fault.Load, putBytes(compileAny(from, arguments[:paths], host)))
	})
}

func compileAny(from fs.FS, paths [][]byte, host graph.Host) ([]byte, error) {
	first, err := memfiles.Name(string(paths[0]))
	if err != nil {
		return nil, err
	}
	if builtin.Has(first) || isModel(from, first) {
		return compileProposal(from, paths)
	}
	if len(paths) > 1 {
		return nil, fmt.Errorf("%s: only a model takes more files of clips; a character file lists its own", first)
	}
	return poise.Compile(first, poise.LoadOptions{Files: from, GraphHost: host})
}

// isModel goes by the name too, so that a damaged model is reported as one.
func isModel(from fs.FS, name string) bool {
	if slices.Contains([]string{".glb", ".gltf", ".vrm", ".bvh", ".fbx"}, strings.ToLower(path.Ext(name))) {
		return true
	}
	data, err := fs.ReadFile(from, name)
	return err == nil && files.IsModel(data)
}

func compileProposal(from fs.FS, paths [][]byte) ([]byte, error) {
	text, err := proposeFor(from, paths)
	if err != nil {
		return nil, err
	}

	const name = "proposed.character.yaml"
	all := &memfiles.Files{Missing: func(name string) ([]byte, bool, error) {
		data, err := fs.ReadFile(from, name)
		return data, err == nil, nil // The proposal has read each file that matters, and reported any fault.
	}}
	if err := all.Add(name, []byte(text)); err != nil {
		return nil, err
	}
	return poise.Compile(name, poise.LoadOptions{Files: all})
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
		from, err := siteOr(arguments[paths:])
		if err != nil {
			return err
		}
		text, err := proposeFor(from, arguments[:paths])
		return putBytes([]byte(text), err)
	})
}

// proposeFor returns a character file for a model and any files of clips.
func proposeFor(from fs.FS, paths [][]byte) (text string, err error) {
	sources := make([]propose.Source, len(paths))
	for i := range sources {
		if sources[i], err = loadSource(from, string(paths[i])); err != nil {
			return "", err
		}
	}

	p, err := propose.From(sources)
	if err != nil {
		return "", fault.With(fault.Load, err)
	}
	return p.Text, nil
}

// loadSource loads one of the files as a model, or else a built-in one.
func loadSource(from fs.FS, name string) (propose.Source, error) {
	path, err := memfiles.Name(name)
	if err != nil {
		return propose.Source{}, err
	}
	if builtin.Has(path) {
		return propose.Source{Path: path, Model: builtin.Model(path)}, nil
	}

	model, err := clips.LoadFS(from, path, clips.Options{})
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
