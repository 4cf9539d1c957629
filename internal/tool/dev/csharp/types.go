package main

import (
	"debug/dwarf"
	"slices"
	"strings"
)

// primitives has C#'s names for C's numbers.
var primitives = map[string]string{
	"char":     "byte",
	"double":   "double",
	"float":    "float",
	"int16_t":  "short",
	"int32_t":  "int",
	"int64_t":  "long",
	"size_t":   "nuint",
	"uint32_t": "uint",
	"uint64_t": "ulong",
	"void":     "void",
}

// publicStructs are those that the binding's users hold in arrays, which cross as they are.
// None is generated, but their layouts are checked like the others'.
var publicStructs = map[string]string{
	"poise_body":      "Body",
	"poise_ground":    "Ground",
	"poise_mat4":      "Matrix4x4",
	"poise_platform":  "Platform",
	"poise_quat":      "Quaternion",
	"poise_socket":    "Socket",
	"poise_transform": "JointTransform",
	"poise_vec3":      "Vector3",
}

// spell returns C#'s name for a type. One that has none keeps C's, which will not compile.
func spell(t dwarf.Type) string {
	if name, found := primitives[t.String()]; found {
		return name
	}
	if name, found := publicStructs[t.String()]; found {
		return name
	}

	switch t := t.(type) {
	case *dwarf.QualType:
		return spell(t.Type)
	case *dwarf.PtrType:
		if functionOf(t) != nil {
			return "IntPtr"
		}
		return spell(t.Type) + "*"
	case *dwarf.TypedefType:
		if _, isStruct := t.Type.(*dwarf.StructType); !isStruct {
			return spell(t.Type)
		}
	}
	return t.String()
}

// functionOf returns the function that a type points to, or nil.
func functionOf(t dwarf.Type) *dwarf.FuncType {
	pointer, isPointer := t.(*dwarf.PtrType)
	if !isPointer {
		return nil
	}
	function, _ := pointer.Type.(*dwarf.FuncType)
	return function
}

// keywords are those of C# that a header is likely to use as names.
var keywords = []string{"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}

func identifier(name string) string {
	if slices.Contains(keywords, name) {
		return "@" + name
	}
	return name
}

// pascalCase turns "turn_rate" into "TurnRate".
func pascalCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// isNumber reports whether C# can have a fixed array of a type. For any other, each
// item is a field, whose name ends in its index.
func isNumber(t dwarf.Type) bool { return primitives[t.String()] != "" }
