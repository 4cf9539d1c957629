package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/poise/poise/internal/tool/dev/source"
)

// outputs names what the command line prints, by the Go type that it encodes.
var outputs = map[string]string{
	"main.benchReport":    "bench",
	"main.explained":      "explain",
	"golden.Report":       "golden-check",
	"main.goldenRecorded": "golden-record",
	"main.inspection":     "inspect",
	"main.sampled":        "sample",
	"scenario.Line":       "trace",
}

// addsOnly lists the types whose MarshalJSON writes all that their fields say.
var addsOnly = []string{"scenario.Line"}

// jsonFacts describes every value that the command line gives to a JSON encoder. It
// goes by the types, so a field counts however seldom it is printed.
func jsonFacts() (facts, error) {
	const folder = "cmd/poise"
	program, err := source.Load(folder)
	if err != nil {
		return nil, err
	}
	pkg, err := program.Package(path.Join(source.Module, folder))
	if err != nil {
		return nil, err
	}

	d := jsonDescriber{facts: facts{}}
	for _, call := range source.Nodes[*ast.CallExpr](pkg) {
		if !callsEncode(&pkg.Info, call) {
			continue
		}
		t := pointee(pkg.Info.TypeOf(call.Args[0]))
		if name, known := outputs[shortName(t)]; known {
			d.value(name+" ", t)
		} else {
			d.failf("%s is printed as JSON; name it among the outputs in internal/tool/dev/compat/json.go", shortName(t))
		}
	}
	return d.facts, d.err
}

func callsEncode(info *types.Info, call *ast.CallExpr) bool {
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector {
		return false
	}
	method, isMethod := info.Uses[selector.Sel].(*types.Func)
	return isMethod && method.FullName() == "(*encoding/json.Encoder).Encode"
}

func shortName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

// pointee returns what a pointer points to, or any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, isPointer := t.Underlying().(*types.Pointer); isPointer {
		return pointer.Elem()
	}
	return t
}

func hasMethod(t types.Type, name string) bool {
	return types.NewMethodSet(types.NewPointer(t)).Lookup(nil, name) != nil
}

// jsonDescriber follows the rules of encoding/json. A place is an output's name and a
// path as jq writes it, with * for any key of a map.
type jsonDescriber struct {
	facts facts
	err   error
}

func (d *jsonDescriber) failf(format string, args ...any) {
	d.err = errors.Join(d.err, fmt.Errorf(format, args...))
}

// value describes a place and all that lies below it.
func (d *jsonDescriber) value(place string, t types.Type) {
	orNull := ""
	if pointee(t) != t {
		t = pointee(t)
		orNull = " or null"
	}
	is := func(kind string) { d.facts.add("%s is %s%s", strings.TrimSpace(place), kind, orNull) }

	switch {
	case hasMethod(t, "MarshalJSON") && !slices.Contains(addsOnly, shortName(t)):
		d.failf("%s: %s writes its own JSON, which cannot be described", place, shortName(t))
		return
	case hasMethod(t, "MarshalText"):
		is("a string")
		return
	}

	switch t := t.Underlying().(type) {
	case *types.Basic:
		is(scalarKind(t))
	case *types.Array:
		is(fmt.Sprint("a list of ", t.Len()))
		d.value(place+"[]", t.Elem())
	case *types.Slice:
		is("a list")
		d.value(place+"[]", t.Elem())
	case *types.Map:
		is("an object")
		d.value(place+".*", t.Elem())
	case *types.Struct:
		is("an object")
		d.fields(place, t)
	default:
		is("any value")
	}
}

func scalarKind(t *types.Basic) string {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return "a boolean"
	case info&types.IsInteger != 0:
		return "an integer"
	case info&types.IsFloat != 0:
		return "a number"
	}
	return "a string"
}

// fields describes a struct's, with those of an embedded one in line.
func (d *jsonDescriber) fields(place string, t *types.Struct) {
	for i := range t.NumFields() {
		field := t.Field(i)
		tag := strings.Split(reflect.StructTag(t.Tag(i)).Get("json"), ",")
		key := tag[0]
		embedded, isStruct := field.Type().Underlying().(*types.Struct)

		switch {
		case field.Embedded() && isStruct && key == "":
			d.fields(place, embedded)
		case !field.Exported() || key == "-":
		case key == "":
			d.field(place+"."+field.Name(), field.Type(), tag[1:])
		default:
			d.field(place+"."+key, field.Type(), tag[1:])
		}
	}
}

func (d *jsonDescriber) field(place string, t types.Type, options []string) {
	if slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero") {
		t = pointee(t) // A nil one is left out, and so is never null.
	} else {
		d.facts.add("%s is always there", place)
	}

	if slices.Contains(options, "string") {
		t = types.Typ[types.String]
	}
	d.value(place, t)
}
