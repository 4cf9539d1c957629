package main

import (
	"go/token"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/poise/poise"
	"github.com/poise/poise/controller"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/controller/graph"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/layers"
	"github.com/poise/poise/layers/aim"
	"github.com/poise/poise/layers/blink"
	"github.com/poise/poise/layers/breath"
	"github.com/poise/poise/layers/face"
	"github.com/poise/poise/layers/gaze"
	"github.com/poise/poise/layers/head"
	"github.com/poise/poise/layers/lips"
)

// section is one table of the page.
type section struct {
	title string
	names []string
}

// ownLayers is what only the author of a layer needs, and so only Go has. It includes what
// runs a controller outside any character.
var ownLayers = []string{
	"Definition.NewWith", "Definition.Rig",
	"Controller.Claim", "Controller.Request", "Controller.Restore", "Controller.Save", "Controller.Tick",
	"Graph.Layer", "Conversation.Layer",
}

// accessors give a Go program what another host already holds, or has no need to.
var accessors = []string{
	"Character.Controller", "Character.Conversation", "Character.Definition", "Character.Graph", "Character.GroundFunc",
	"Controller.Definition", "Controller.Playback", "Conversation.Definition", "Graph.Definition",
	"Crowd.Character", "Crowd.Members", "Crowd.NewJob",
}

// layerMethods are those by which a stack runs any layer.
var layerMethods = []string{
	"Advance", "Due", "Fill", "Link", "Ports", "Report", "Request", "Restore", "Save", "Seed",
	"SetEmotion", "ShiftOrigin", "Slots", "Trace",
}

// sections returns all that Go can command or ask.
func sections() []section {
	return []section{
		{title: "Definitions", names: slices.Concat([]string{"Load", "LoadCompiled", "Mannequin", "Guide"}, methods[*poise.Definition]())},
		{title: "Characters", names: methods[*poise.Character]()},
		{title: "Drawing", names: slices.Concat(methods[*poise.Stepper](), methods[*poise.Presenter](), methods[*poise.Frame]())},
		{title: "Crowds", names: slices.Concat(methods[*poise.Crowd](), methods[*poise.Job]())},
		{title: "Speech", names: slices.Concat(methods[*layers.Meter](), methods[*lips.Speech](), methods[*lips.Line]())},
		{title: "Features", names: slices.Concat(featureCommands(), featureQuestions())},
		{title: "Controllers", names: slices.Concat(methods[*controller.Controller](), methods[controller.Playback]())},
		{title: "Graphs", names: slices.Concat(methods[*graph.Graph](), graphCode())},
		{title: "Conversations", names: methods[*conversation.Conversation]()},
		{title: "Recordings", names: methods[*poise.Recording]()},
	}
}

// methods returns the names of a type's methods, each after the type's own.
func methods[T any]() []string {
	t := reflect.TypeFor[T]()
	return methodsOf(t, named(t).Name(), nil)
}

func methodsOf(t reflect.Type, prefix string, except []string) (names []string) {
	for m := range t.Methods() {
		name := prefix + "." + m.Name
		forOurselves := m.Type.NumIn() > 1 && m.Type.In(1) == reflect.TypeFor[backstage.Pass]()
		leftOut := slices.Contains(except, m.Name) || slices.Contains(ownLayers, name) || slices.Contains(accessors, name)
		if !forOurselves && !leftOut {
			names = append(names, name)
		}
	}
	return names
}

// named returns a type, or what it points to.
func named(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func qualified(t reflect.Type) string { return path.Base(t.PkgPath()) + "." + t.Name() }

// featureCommands returns the types that feature.Give takes.
func featureCommands() (names []string) {
	for _, f := range backstage.OfType((*poise.Definition)(nil)).BuiltinFeatures() {
		for _, kind := range backstage.Of(f).Commands() {
			if token.IsExported(kind.Type.Name()) {
				names = append(names, qualified(kind.Type))
			}
		}
	}
	return names
}

func featureQuestions() []string {
	names := []string{"hands.Held"}
	for _, layer := range []any{&aim.Layer{}, &blink.Layer{}, &breath.Layer{}, &face.Layer{}, &gaze.Layer{}, &head.Layer{}, &lips.Layer{}} {
		t := reflect.TypeOf(layer)
		names = append(names, methodsOf(t, qualified(t.Elem()), layerMethods)...)
	}
	return names
}

// graphCode returns what a host adds to a graph, and what its code can call.
func graphCode() (names []string) {
	for _, t := range []reflect.Type{reflect.TypeFor[graph.Host](), reflect.TypeFor[graph.Code[int]]()} {
		owner, _, _ := strings.Cut(t.Name(), "[")
		for field := range t.Fields() {
			if field.IsExported() {
				names = append(names, owner+"."+field.Name)
			}
		}
	}
	return slices.Concat(names, methods[*graph.Setup](), methods[graph.Tick]())
}

// commandKeys returns the keys that give commands in text.
func commandKeys() (keys []string) {
	for _, kind := range backstage.OfType((*poise.Definition)(nil)).Commands() {
		keys = append(keys, kind.Key())
	}
	return keys
}
