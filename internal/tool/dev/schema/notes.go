package main

import (
	"embed"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"time"

	"github.com/poise/poise"
	"github.com/poise/poise/controller/conversation"
	"github.com/poise/poise/internal/backstage"
	"github.com/poise/poise/internal/yamlfile"
	"github.com/poise/poise/layers"
)

// noteFiles has what the schemas say that Go's types do not. Commands and features are not
// there, since their declarations say it all; see declared.go. Each entry is a shape of value:
//
//	file      the title of a kind of file, which then gets a schema
//	from      where the keys are, unless a struct's field leads here: "FOLDER NAME" for a
//	          type or a list of keys, or "FOLDER {FIELD...}" for the struct with those
//	          fields, or after "=", with no others
//	keys      a description for each, then any of "@is FORM", "@range LEAST,MOST", "@default VALUE"
//	like      another shape, whose notes serve for the keys that have none here
//	required  keys that must be given
//	ignored   keys that are allowed and not read
//	open      whether any other key is allowed
//	is        a form, in place of all those
//
// A form is name, number, integer, boolean, seconds, any, a shape, [FORM] for a list, {FORM}
// for a map, 'some words', (FOLDER LIST) for the words of a Go list, /a pattern/, or several
// joined by " | ". It is needed where a field's type does not say, as for a yamlfile.Value,
// and describes the items of a field that is a slice or a map. A struct's shape is SHAPE.KEY
// unless @is names another. compat/yaml.txt records the shapes' names, so keep them.
//
//go:embed notes/*.yaml
var noteFiles embed.FS

// notesText is all of them, end to end.
var notesText = func() (text []byte) {
	paths, _ := fs.Glob(noteFiles, "notes/*.yaml") // What is embedded can always be read.
	for _, path := range paths {
		file, _ := noteFiles.ReadFile(path)
		text = append(text, file...)
	}
	return text
}()

// shape is an entry of the notes.
type shape struct {
	File, From, Like, Is string
	Required, Ignored    []string
	Open                 bool
	Keys                 map[string]string
}

// note is what a shape says of a key.
type note struct{ description, is, span, fallback string }

func parseNotes(text []byte) (shapes map[string]shape, err error) {
	f, err := yamlfile.Parse("notes", text)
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
	for _, f := range backstage.OfType((*poise.Definition)(nil)).BuiltinFeatures() {
		addDefaults(all, shapeOf(f), backstage.Of(f).Config())
	}
	return all
}

func addDefaults(all map[string]any, path string, v reflect.Value) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return
	}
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
