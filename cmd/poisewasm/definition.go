//go:build js && wasm

package main

import (
	"github.com/poise/poise"
	"github.com/poise/poise/anim"
	"github.com/poise/poise/clips"
	"github.com/poise/poise/cmd/internal/about"
	"github.com/poise/poise/cmd/internal/fault"
	"github.com/poise/poise/cmd/internal/talker"
)

//go:wasmexport loadCompiled
func loadCompiled(id uint32) int32 {
	return call(func() error {
		d, err := poise.LoadCompiled(arguments[0], poise.LoadOptions{GraphHost: takeGraphHost()})
		if err != nil {
			return fault.With(fault.Load, err)
		}
		return define(id, d)
	})
}

// description is what JavaScript is told of a definition. Lists that are nil give null.
type description struct {
	Base            [16]float32    `json:"base"`
	Joints          []joint        `json:"joints"`
	Ports           []string       `json:"ports"`
	Actions         []string       `json:"actions"`
	Events          []string       `json:"controllerEvents"`
	Expressions     []string       `json:"expressions"`
	Stances         []string       `json:"stances"`
	Legs            []string       `json:"legs"`
	Clips           []string       `json:"clips"`
	Machines        []string       `json:"machines"`
	Features        []about.Object `json:"features"`
	Graph           about.Object   `json:"graph,omitempty"`
	Stream          *stream        `json:"stream,omitempty"`
	HasConversation bool           `json:"hasConversation"`
	Warnings        []string       `json:"warnings"`
}

type joint struct {
	Name   string   `json:"name"`
	Role   string   `json:"role"`
	Parent int      `json:"parent"`
	Morphs []string `json:"morphs"`
}

// stream is the format of a conversation's frames.
type stream struct {
	Joints    []int   `json:"joints"`
	FrameSize int     `json:"frameSize"`
	Rate      float64 `json:"rate"`
}

// define keeps a definition, and describes it.
func define(id uint32, d *poise.Definition) error {
	sample := d.New(0)
	told := description{
		Features:        about.Features(d),
		Graph:           about.Graph(d),
		HasConversation: d.Conversation() != nil,
		Joints:          describeJoints(d.Model()),
		Base:            d.Rig().Skeleton().Base(),
		Ports:           sample.Ports(),
		Stances:         d.Stances(),
		Legs:            sample.Legs(),
		Actions:         d.Actions(),
		Expressions:     talker.ExpressionNames(d),
	}
	if c := d.Controller(); c != nil {
		told.Events = c.Events()
		told.Machines = c.Ports()
	}
	if c := d.Conversation(); c != nil && c.Format() != nil {
		f := c.Format()
		told.Stream = &stream{Joints: nodesOf(d, f.Joints()), FrameSize: f.Size(), Rate: f.Rate()}
	}
	for _, c := range d.Model().Clips {
		told.Clips = append(told.Clips, c.Name())
	}
	for _, w := range d.Model().Warnings {
		told.Warnings = append(told.Warnings, w.String())
	}

	objects.add(id, d)
	return putJSON(told)
}

// describeJoints lists joints in the order of their nodes, and gives each parent as its node, or -1.
func describeJoints(m *clips.Model) (all []joint) {
	s := m.Skeleton
	for node := range s.Len() {
		j := s.Joint(node)
		one := joint{Name: s.Name(j), Parent: -1, Morphs: []string{}}
		if parent := s.Parent(j); parent != anim.NoJoint {
			one.Parent = s.Node(parent)
		}
		for _, morph := range s.Morphs(j) {
			one.Morphs = append(one.Morphs, morph.Name)
		}
		all = append(all, one)
	}

	for _, role := range anim.Roles() {
		if m.Humanoid.Has(role) {
			all[s.Node(m.Humanoid.Joint(role))].Role = role.String()
		}
	}
	return all
}

// nodesOf returns some joints as JavaScript numbers them.
func nodesOf(d *poise.Definition, joints []anim.Joint) []int {
	nodes := make([]int, len(joints))
	for i, j := range joints {
		nodes[i] = d.Rig().Skeleton().Node(j)
	}
	return nodes
}
