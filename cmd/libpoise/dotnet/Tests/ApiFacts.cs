using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Poise.Tests
{
    /// <summary>Lists what programs can use of the binding, a fact a line, for compat/csharp.txt.</summary>
    internal static class ApiFacts
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static void Print()
        {
            foreach (Type type in typeof(Character).Assembly.GetExportedTypes())
            {
                Console.WriteLine($"{type.Name} is a {Spell(type.BaseType)}");
                if (type.IsSubclassOf(typeof(LibraryHandle)))
                {
                    Console.WriteLine($"{type.Name}.Dispose(), inherited");
                }

                bool isDelegate = type.IsSubclassOf(typeof(Delegate));
                foreach (MemberInfo member in isDelegate ? type.GetMember("Invoke") : type.GetMembers(Declared))
                {
                    if (Describe(member) is string fact)
                    {
                        Console.WriteLine($"{type.Name}.{member.Name}{fact}");
                    }
                }
            }
        }

        // Properties and events show as the methods that they are made of.
        private static string? Describe(MemberInfo member) => member switch
        {
            FieldInfo { IsSpecialName: true } => null,
            FieldInfo { IsLiteral: true } constant => $" = {constant.GetRawConstantValue()}",
            FieldInfo field => $" {Spell(field.FieldType)}",
            MethodInfo method => $"({Spell(method.GetParameters())}) {Spell(method.ReturnType)}{(method.IsStatic ? ", static" : "")}",
            ConstructorInfo constructor => $"({Spell(constructor.GetParameters())})",
            _ => null,
        };

        private static string Spell(IEnumerable<ParameterInfo> parameters) => string.Join(", ", parameters.Select(p =>
        {
            string given = p.IsOptional ? " = " + Convert.ToString(p.RawDefaultValue ?? "default", CultureInfo.InvariantCulture) : "";
            return $"{(p.IsOut ? "out " : "")}{Spell(p.ParameterType)} {p.Name}{given}";
        }));

        private static string Spell(Type type) =>
            type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Spell))}>" : type.Name;
    }
}
