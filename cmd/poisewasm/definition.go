//go:build js && wasm

package main

import (
	"bytes"
	"slices"

	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/memfiles"
	"github.com/poise/poise/cmd/internal/talker"
	"github.com/poise/poise/internal/tool/builtin"
	"github.com/poise/poise/internal/tool/propose"
)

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
		path, err := memfiles.Name(string(arguments[0]))
		if err != nil {
			return err
		}
		files, err := filesOf(arguments[1:])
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

// description is what JavaScript is told of a definition. Lists that are nil give null.
type description struct {
	Joints      []joint   `json:"joints"`
	Ports       []string  `json:"ports"`
	Actions     []string  `json:"actions"`
	Events      []string  `json:"controllerEvents"`
	Expressions []string  `json:"expressions"`
	Stances     []string  `json:"stances"`
	Legs        []string  `json:"legs"`
	Features    []feature `json:"features"`
	Warnings    []string  `json:"warnings"`
}

type joint struct {
	Name   string   `json:"name"`
	Parent int      `json:"parent"`
	Morphs []string `json:"morphs"`
}

type feature struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
}

// define keeps a definition, and describes it.
func define(id uint32, d *poise.Definition) error {
	sample := d.New(0)
	about := description{
		Joints:      describeJoints(d.Rig().Skeleton()),
		Ports:       sample.Ports(),
		Stances:     d.Stances(),
		Legs:        sample.Legs(),
		Actions:     d.Actions(),
		Expressions: talker.ExpressionNames(d),
	}
	if c := d.Controller(); c != nil {
		about.Events = c.Events()
	}
	for _, f := range d.Features() {
		about.Features = append(about.Features, feature{Name: f.Name, Status: f.Status.String(), Detail: f.Detail})
	}
	for _, w := range d.Model().Warnings {
		about.Warnings = append(about.Warnings, w.String())
	}

	objects[id] = d
	return putJSON(about)
}

// describeJoints lists joints in the order of their nodes, and gives each parent as its node, or -1.
func describeJoints(s *anim.Skeleton) (all []joint) {
	for node := range s.Len() {
		j := s.Joint(node)
		one := joint{Name: s.Name(j), Parent: -1, Morphs: []string{}}
		if parent := s.Parent(j); parent != anim.NoJoint {
			one.Parent = s.Node(parent)
		}
		for _, m := range s.Morphs(j) {
			one.Morphs = append(one.Morphs, m.Name)
		}
		all = append(all, one)
	}
	return all
}
