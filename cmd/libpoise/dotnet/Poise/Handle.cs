using System;

namespace Poise
{
    /// <summary>
    /// One action, pointing gesture, route or turn of a character. Once that is over the handle is
    /// stale, which is harmless. The default is stale.
    /// </summary>
    public readonly struct Handle : IEquatable<Handle>
    {
        internal Handle(ulong value) => Value = value;

        internal ulong Value { get; }

        /// <summary>Whether both are of one command.</summary>
        public static bool operator ==(Handle left, Handle right) => left.Equals(right);

        /// <summary>Whether they are of two commands.</summary>
        public static bool operator !=(Handle left, Handle right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Handle other) => Value == other.Value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Handle other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();
    }
}
