package main

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/poise/poise/internal/tool/dev/source"
)

// closedList names the structs that users may write as unkeyed literals.
const closedList = "compat/closed.txt"

// goFacts describes every package that a user can import.
func goFacts() (facts, error) {
	listed, err := output("go", "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, path := range slices.DeleteFunc(strings.Fields(listed), isUnpromised) {
		folders = append(folders, strings.TrimPrefix(path, source.Module))
	}

	program, err := source.Load(folders...)
	if err != nil {
		return nil, err
	}
	closed, err := os.ReadFile(closedList)
	if err != nil {
		return nil, err
	}

	a := newAPI(string(closed))
	for _, folder := range folders {
		pkg, err := program.Import(source.Module + folder)
		if err != nil {
			return nil, err
		}
		a.describe(pkg)
	}
	return a.facts, a.err()
}

// isUnpromised reports whether a package is internal, or an example to be copied.
func isUnpromised(path string) bool {
	return strings.Contains(path+"/", "/internal/") || strings.HasPrefix(path, source.Module+"/examples/")
}

// api gathers the facts of packages. It spells types itself, so that the lines
// depend neither on parameters' names nor on the version of Go.
type api struct {
	facts
	closed facts // By name, whether it has yet to be met.
	faults []string
	hidden map[*types.TypeName]bool // The types that users meet but cannot name.
}

func newAPI(closed string) *api {
	a := &api{facts: facts{}, closed: parseFacts(closed), hidden: map[*types.TypeName]bool{}}
	maps.DeleteFunc(a.closed, func(line string, _ bool) bool { return strings.HasPrefix(line, "#") })
	return a
}

func (a *api) err() error {
	faults := slices.Clone(a.faults)
	for name, unmet := range a.closed {
		if unmet {
			const format = "%s is in %s, but is not a struct with only exported fields"
			faults = append(faults, fmt.Sprintf(format, name, closedList))
		}
	}
	slices.Sort(faults)
	if len(faults) > 0 {
		return errors.New("each struct must be able to grow, or be closed for good\n" + list("", faults))
	}
	return nil
}

func qualified(o types.Object) string {
	if o.Pkg() == nil {
		return o.Name()
	}
	path := strings.TrimPrefix(o.Pkg().Path(), source.Module+"/")
	return strings.Replace(path, source.Module, "poise", 1) + "." + o.Name()
}

func (a *api) describe(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		o := pkg.Scope().Lookup(name)
		if !o.Exported() {
			continue
		}
		switch o := o.(type) {
		case *types.Const:
			a.add("%s const %s = %s", qualified(o), a.spell(o.Type()), o.Val().ExactString())
		case *types.Var:
			a.add("%s var %s", qualified(o), a.spell(o.Type()))
		case *types.Func:
			a.add("%s %s", qualified(o), a.spell(o.Type()))
		case *types.TypeName:
			if o.IsAlias() {
				a.add("%s = %s", qualified(o), a.spell(o.Type()))
			} else {
				a.describeType(o.Type().(*types.Named))
			}
		}
	}
}

func (a *api) describeType(t *types.Named) {
	name := qualified(t.Obj())
	head := name + " type" + a.typeParameters(t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Struct:
		a.add("%s struct", head)
		a.describeFields(name, t, u)
		a.describeGrowth(name, u)
	case *types.Interface:
		a.add("%s interface", head)
		if !slices.ContainsFunc(slices.Collect(u.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			a.add("%s is exactly %s", name, a.spell(u)) // Users implement it.
		}
	default:
		a.add("%s %s", head, a.spell(u))
	}

	if types.Comparable(t) {
		a.add("%s is comparable", name)
	}
	a.describeMethods(name, "value method", t)
	a.describeMethods(name, "method", types.NewPointer(t))
	a.describeInterfaces(name, t)
}

func (a *api) describeMethods(name, kind string, receiver types.Type) {
	for m := range types.NewMethodSet(receiver).Methods() {
		if m.Obj().Exported() {
			signature := strings.TrimPrefix(a.spell(m.Type()), "func")
			a.add("%s.%s %s%s", name, m.Obj().Name(), kind, signature)
		}
	}
}

// describeInterfaces lists those of its own package that a type implements, since
// it may do so by an unexported method.
func (a *api) describeInterfaces(name string, t *types.Named) {
	scope := t.Obj().Pkg().Scope()
	for _, other := range scope.Names() {
		o, isType := scope.Lookup(other).(*types.TypeName)
		if !isType || !o.Exported() || o == t.Obj() {
			continue
		}
		i, isInterface := o.Type().Underlying().(*types.Interface)
		if !isInterface || i.NumMethods() == 0 {
			continue
		}

		if types.Implements(t, i) {
			a.add("%s implements %s by value", name, qualified(o))
		}
		if types.Implements(types.NewPointer(t), i) {
			a.add("%s implements %s by pointer", name, qualified(o))
		}
	}
}

// describeFields lists the fields of s that outer has, promoted ones too.
func (a *api) describeFields(name string, outer *types.Named, s *types.Struct) {
	for i := range s.NumFields() {
		f := s.Field(i)
		found, path, _ := types.LookupFieldOrMethod(outer, true, f.Pkg(), f.Name())
		if found != f {
			continue // Another field or a method hides it.
		}

		if f.Exported() {
			kind := "field"
			if len(path) > 1 {
				kind = "promoted field" // A literal cannot name it.
			}
			a.add("%s.%s %s %s", name, f.Name(), kind, a.spell(f.Type()))
			if tag, ok := reflect.StructTag(s.Tag(i)).Lookup("json"); ok {
				a.add("%s.%s in JSON %s", name, f.Name(), tag)
			}
		}

		inner := f.Type()
		if p, ok := inner.(*types.Pointer); ok {
			inner = p.Elem()
		}
		if embedded, ok := inner.Underlying().(*types.Struct); ok && f.Embedded() && embedded != outer.Underlying() {
			a.describeFields(name, outer, embedded)
		}
	}
}

// describeGrowth pins all the fields of a struct that unkeyed literals can build.
func (a *api) describeGrowth(name string, s *types.Struct) {
	if slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
		return
	}
	if _, listed := a.closed[name]; !listed {
		a.faults = append(a.faults, fmt.Sprintf("%s needs a first field _ struct{}, or a line in %s", name, closedList))
		return
	}
	a.closed[name] = false
	a.add("%s is exactly %s", name, a.spell(s))
}
