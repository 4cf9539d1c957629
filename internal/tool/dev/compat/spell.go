package main

import (
	"fmt"
	"go/types"
	"iter"
	"strings"

	"github.com/poise/poise/internal/tool/dev/source"
)

var channelWords = [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}

// spell writes a type, and describes those in it that users cannot name.
func (a *api) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // So that byte is uint8.
	case *types.Named:
		return a.spellNamed(t)
	case *types.TypeParam:
		return fmt.Sprint("$", t.Index())
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", a.spell(t.Key()), a.spell(t.Elem()))
	case *types.Chan:
		return channelWords[t.Dir()] + a.spell(t.Elem())
	case *types.Signature:
		return a.spellSignature(t)
	case *types.Struct:
		return "struct{" + join(t.Fields(), "; ", a.member) + "}"
	case *types.Interface:
		if !t.IsMethodSet() {
			return t.String()
		}
		if t.NumMethods() == 0 {
			return "any"
		}
		return "interface{" + join(t.Methods(), "; ", a.method) + "}"
	}
	return t.String()
}

func (a *api) member(v *types.Var) string { return v.Name() + " " + a.spell(v.Type()) }

func (a *api) method(m *types.Func) string { return m.Name() + " " + a.spell(m.Type()) }

// unnameable reports whether a type is ours, but unexported or in an internal package.
func unnameable(o *types.TypeName) bool {
	p := o.Pkg()
	ours := p != nil && strings.HasPrefix(p.Path(), source.Module)
	return ours && (!o.Exported() || isUnpromised(p.Path()))
}

func (a *api) spellNamed(t *types.Named) string {
	o := t.Obj()
	if unnameable(o) && !a.hidden[o] {
		a.hidden[o] = true
		a.describeType(t.Origin())
	}
	if t.TypeArgs().Len() == 0 {
		return qualified(o)
	}
	return qualified(o) + "[" + join(t.TypeArgs().Types(), ", ", a.spell) + "]"
}

func (a *api) spellSignature(s *types.Signature) string {
	one := func(v *types.Var) string {
		if s.Variadic() && v == s.Params().At(s.Params().Len()-1) {
			return "..." + strings.TrimPrefix(a.spell(v.Type()), "[]")
		}
		return a.spell(v.Type())
	}

	text := "func" + a.typeParameters(s.TypeParams()) + "(" + join(s.Params().Variables(), ", ", one) + ")"
	results := join(s.Results().Variables(), ", ", one)
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(text + " " + results)
}

func (a *api) typeParameters(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	return "[" + join(list.TypeParams(), ", ", func(p *types.TypeParam) string { return a.spell(p.Constraint()) }) + "]"
}

func join[T any](items iter.Seq[T], separator string, spell func(T) string) string {
	var words []string
	for item := range items {
		words = append(words, spell(item))
	}
	return strings.Join(words, separator)
}
