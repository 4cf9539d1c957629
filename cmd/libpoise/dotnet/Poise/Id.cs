using System;
using System.Collections.Concurrent;
using Poise.Interop;

namespace Poise
{
    /// <summary>
    /// A name as a number. A string converts to one, by a lookup that allocates only the first
    /// time; keep the id in a static field to spare even that. The default is "". A process has
    /// room for 65,536 names, of up to 1,024 bytes.
    /// </summary>
    public readonly unsafe struct Id : IEquatable<Id>
    {
        private static readonly ConcurrentDictionary<string, uint> Values = new();
        private static readonly ConcurrentDictionary<uint, IntPtr> Texts = new();

        /// <summary>Gives a name's id. Whether a character knows the name shows when the id is used.</summary>
        public Id(string name) => Value = Values.GetOrAdd(name, static name => Ask(name));

        internal Id(uint value) => Value = value;

        /// <summary>The name.</summary>
        public string Name => Utf8.Name(Text);

        internal uint Value { get; }

        /// <summary>The name in the library's memory, for the calls that take no id.</summary>
        internal byte* Text => (byte*)Texts.GetOrAdd(Value, static value => AskText(value));

        /// <summary>Gives a name's id.</summary>
        public static implicit operator Id(string name) => new(name);

        /// <summary>Whether the names are equal.</summary>
        public static bool operator ==(Id left, Id right) => left.Equals(right);

        /// <summary>Whether the names differ.</summary>
        public static bool operator !=(Id left, Id right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Id other) => Value == other.Value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Id other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Value;

        /// <summary>Returns the name.</summary>
        public override string ToString() => Name;

        private static uint Ask(string name)
        {
            uint value;
            fixed (byte* text = Utf8.Encode(name))
            {
                LibraryHandle.Check(null, Native.poise_get_id(text, &value));
            }
            return value;
        }

        private static IntPtr AskText(uint value)
        {
            byte* text;
            LibraryHandle.Check(null, Native.poise_get_name(value, &text));
            return (IntPtr)text;
        }
    }
}
