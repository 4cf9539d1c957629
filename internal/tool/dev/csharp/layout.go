package main

import (
	"cmp"
	"debug/dwarf"
	"fmt"
	"strings"

	"github.com/poise/poise/internal/tool/dev/cheader"
)

const layoutStart = `using System;
using System.Numerics;
using Poise.Interop;

namespace Poise.Tests
{
    internal static unsafe class Layouts
    {
        // Gives each size and offset, as gcc has it and as this runtime does.
        public static void Each(Action<string, long, long> compare)
        {
`

func layoutFile(h *cheader.Header) string {
	var b strings.Builder
	b.WriteString(banner + layoutStart)

	for _, t := range h.Types {
		s, isStruct := t.Type.(*dwarf.StructType)
		if !isStruct {
			continue
		}

		name := cmp.Or(publicStructs[t.Name], t.Name)
		fmt.Fprintf(&b, "            {\n                %s s;\n", name)
		fmt.Fprintf(&b, "                compare(%q, %d, sizeof(%s));\n", t.Name, s.ByteSize, name)
		for _, field := range s.Field {
			const line = "                compare(\"%s.%s\", %d, (byte*)%s - (byte*)&s);\n"
			fmt.Fprintf(&b, line, t.Name, field.Name, field.ByteOffset, address(t.Name, field))
		}
		b.WriteString("            }\n")
	}
	b.WriteString("        }\n    }\n}\n")
	return b.String()
}

// address returns the C# for where a field begins, in a variable s of its struct.
func address(owner string, field *dwarf.StructField) string {
	array, isArray := field.Type.(*dwarf.ArrayType)
	switch {
	case owner == "poise_mat4":
		return "&s.M11"
	case publicStructs[owner] != "":
		return "&s." + pascalCase(field.Name)
	case !isArray:
		return "&s." + identifier(field.Name)
	case isNumber(array.Type):
		return "s." + identifier(field.Name)
	}
	return "&s." + field.Name + "_0"
}
