package main

import (
	"debug/dwarf"
	"fmt"
	"strings"

	"github.com/poise/poise/internal/tool/dev/cheader"
)

const nativeStart = `using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Poise.Interop
{
    internal static unsafe class Native
    {
        private const string Library = "libpoise";

`

// nativeFile returns the header in C#, with C's names.
func nativeFile(h *cheader.Header) string {
	var b strings.Builder
	b.WriteString(banner + nativeStart)

	for _, m := range h.Macros {
		if m.Text == "INT64_MAX" {
			fmt.Fprintf(&b, "        public const long %s = long.MaxValue;\n", m.Name)
		} else {
			fmt.Fprintf(&b, "        public const int %s = %s;\n", m.Name, m.Text)
		}
	}
	for _, c := range h.Constants {
		fmt.Fprintf(&b, "        public const int %s = %d;\n", c.Name, c.Value)
	}
	for _, call := range h.Calls {
		b.WriteString("\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n")
		fmt.Fprintf(&b, "        public static extern %s;\n", signature(call, call.Type.(*dwarf.FuncType)))
	}
	b.WriteString("    }\n")

	for _, t := range h.Types {
		if function := functionOf(t.Type); function != nil {
			b.WriteString("\n    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n")
			fmt.Fprintf(&b, "    internal unsafe delegate %s;\n", signature(t, function))
		}
		if s, isStruct := t.Type.(*dwarf.StructType); isStruct && publicStructs[t.Name] == "" {
			writeStruct(&b, t.Name, s)
		}
	}
	b.WriteString("}\n")
	return b.String()
}

func signature(d cheader.Declaration, function *dwarf.FuncType) string {
	parameters := make([]string, len(function.ParamType))
	for i, t := range function.ParamType {
		parameters[i] = spell(t) + " " + identifier(d.Parameters[i])
	}
	return fmt.Sprintf("%s %s(%s)", spell(function.ReturnType), d.Name, strings.Join(parameters, ", "))
}

func writeStruct(b *strings.Builder, name string, s *dwarf.StructType) {
	fmt.Fprintf(b, "\n    [StructLayout(LayoutKind.Sequential)]\n    internal unsafe struct %s\n    {\n", name)
	for _, field := range s.Field {
		array, isArray := field.Type.(*dwarf.ArrayType)
		switch {
		case !isArray:
			fmt.Fprintf(b, "        public %s %s;\n", spell(field.Type), identifier(field.Name))
		case isNumber(array.Type):
			fmt.Fprintf(b, "        public fixed %s %s[%d];\n", spell(array.Type), identifier(field.Name), array.Count)
		default:
			for i := range array.Count {
				fmt.Fprintf(b, "        public %s %s_%d;\n", spell(array.Type), field.Name, i)
			}
		}
	}

	if s.Field[0].Name == "size" {
		fmt.Fprintf(b, "\n        public static %[1]s Sized => new %[1]s { size = (nuint)sizeof(%[1]s) };\n", name)
	}
	b.WriteString("    }\n")
}
