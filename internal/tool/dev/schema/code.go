package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/poise/poise/internal/tool/dev/source"
	"github.com/poise/poise/internal/yamlfile"
)

// field is a key as the Go source has it.
type field struct {
	key, span string
	short     bool
	tag       reflect.StructTag
	variable  *types.Var // Nil as t is.
	t         types.Type // Nil for a key that the source only lists.
}

// fieldsOf returns a struct's keys, as yamlfile finds them.
func fieldsOf(s *types.Struct) (all []field) {
	for i := range s.NumFields() {
		f := s.Field(i)
		tag := reflect.StructTag(s.Tag(i))
		if inner, ok := f.Type().Underlying().(*types.Struct); ok && f.Embedded() {
			all = append(all, fieldsOf(inner)...)
		} else if key, short := yamlfile.Key(reflect.StructField{
			Name: f.Name(),
			Tag:  tag,
		}); key != "" && f.Exported() {
			all = append(all, field{key: key, span: tag.Get("range"), short: short, tag: tag, variable: f, t: f.Type()})
		}
	}
	return all
}

// find returns the keys that a shape is from.
func (g *generator) find(from string) ([]field, error) {
	folder, name, _ := strings.Cut(from, " ")
	pkg, err := g.program.Package(path.Join(source.Module, folder))
	if err != nil {
		return nil, err
	}
	if wanted, ok := enclosed(name, "{", "}"); ok {
		return findStruct(pkg, wanted)
	}
	if t, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok {
		if s, ok := t.Type().Underlying().(*types.Struct); ok {
			return fieldsOf(s), nil
		}
	}

	var all []field
	for _, key := range words(pkg, ast.NewIdent(name)) {
		all = append(all, field{key: key})
	}
	if all == nil {
		return nil, fmt.Errorf("%s has no struct or list of names %s", folder, name)
	}
	return all, nil
}

func findStruct(pkg *source.Package, fields string) ([]field, error) {
	fields, only := strings.CutPrefix(fields, "=")
	wanted := strings.Fields(fields)
	var found [][]field
	for _, n := range source.Nodes[*ast.StructType](pkg) {
		s := pkg.Info.TypeOf(n).(*types.Struct)
		lacking := len(wanted)
		for f := range s.Fields() {
			if slices.Contains(wanted, f.Name()) {
				lacking--
			}
		}
		if lacking == 0 && (!only || s.NumFields() == len(wanted)) {
			found = append(found, fieldsOf(s))
		}
	}

	found = slices.CompactFunc(found, func(a, b []field) bool {
		return slices.EqualFunc(a, b, func(a, b field) bool { return a.key == b.key })
	})
	if len(found) != 1 {
		return nil, fmt.Errorf("%d structs of package %s have the fields %v", len(found), pkg.Types.Name(), wanted)
	}
	return found[0], nil
}

// words evaluates a list of names. A row of a table stands for its first cell.
func words(pkg *source.Package, e ast.Expr) (all []string) {
	if value := pkg.Info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return []string{constant.StringVal(value)}
	}
	var pieces []ast.Expr
	switch e := e.(type) {
	case *ast.CompositeLit:
		pieces = e.Elts
		if e.Type == nil {
			pieces = pieces[:1]
		}
	case *ast.KeyValueExpr:
		pieces = []ast.Expr{e.Value}
	case *ast.CallExpr: // One that joins lists.
		pieces = e.Args
	case *ast.SliceExpr:
		all = words(pkg, e.X)
		if low := pkg.Info.Types[e.Low].Value; low != nil {
			first, _ := constant.Int64Val(low)
			all = all[first:]
		}
	case *ast.Ident:
		for _, spec := range source.Nodes[*ast.ValueSpec](pkg) {
			if i := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == e.Name }); i >= 0 && i < len(spec.Values) {
				pieces = spec.Values[i : i+1]
			}
		}
	}

	for _, piece := range pieces {
		all = append(all, words(pkg, piece)...)
	}
	return all
}

// readsItself reports whether a type has the method UnmarshalText or DecodeValue.
func readsItself(t types.Type) bool {
	methods := types.NewMethodSet(types.NewPointer(t))
	return methods.Lookup(nil, "UnmarshalText") != nil || methods.Lookup(nil, "DecodeValue") != nil
}

// namedValues returns the list that a type's UnmarshalText gives to names.Parse, if any.
func (g *generator) namedValues(t *types.Named) ([]string, error) {
	pkg, err := g.program.Package(t.Obj().Pkg().Path())
	if err != nil {
		return nil, err
	}
	for _, f := range source.Nodes[*ast.FuncDecl](pkg) {
		if f.Name.Name != "UnmarshalText" || types.ExprString(f.Recv.List[0].Type) != "*"+t.Obj().Name() {
			continue
		}
		for n := range ast.Preorder(f) {
			if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "names.Parse" {
				return words(pkg, call.Args[len(call.Args)-1]), nil
			}
		}
	}
	return nil, nil
}

func enclosed(text, left, right string) (inside string, ok bool) {
	inside, starts := strings.CutPrefix(text, left)
	inside, ends := strings.CutSuffix(inside, right)
	return inside, starts && ends
}
