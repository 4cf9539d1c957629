package main

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

//go:embed notes.yaml
var notesText []byte

// shape is an entry of notes.yaml, whose first lines explain it.
type shape struct {
	File, From, Like, Is string
	Required, Ignored    []string
	Open                 bool
	Keys                 map[string]string
}

// note is what a shape says of a key.
type note struct{ description, is, span, fallback string }

func parseNotes(text []byte) (shapes map[string]shape, err error) {
	f, err := yamlfile.Parse("notes.yaml", text)
	if err != nil {
		return nil, err
	}
	f.Root().Decode(&shapes)
	return shapes, f.Err()
}

func parseNote(text string) (n note, err error) {
	pieces := strings.Split(text, " @")
	n.description = pieces[0]
	for _, piece := range pieces[1:] {
		word, value, _ := strings.Cut(piece, " ")
		field := map[string]*string{"is": &n.is, "range": &n.span, "default": &n.fallback}[word]
		if field == nil {
			return n, fmt.Errorf("@%s means nothing", word)
		}
		*field = value
	}
	return n, nil
}

// defaults returns the values that the reader decodes over, by shape and key.
func defaults() map[string]any {
	all := map[string]any{}
	addDefaults(all, "config", reflect.ValueOf(layers.DefaultConfig()))
	addDefaults(all, "conversation", reflect.ValueOf(conversation.DefaultSpec()))
	return all
}

func addDefaults(all map[string]any, path string, v reflect.Value) {
	switch x := v.Interface().(type) {
	case time.Duration:
		all[path] = x.Seconds()
	case fmt.Stringer:
		all[path] = x.String()
	case bool, int, int32, float32, float64:
		all[path] = x
	}
	if v.Kind() != reflect.Struct {
		return
	}
	for field, value := range v.Fields() {
		if key, _ := yamlfile.Key(field); key != "" {
			addDefaults(all, path+"."+key, value)
		}
	}
}
