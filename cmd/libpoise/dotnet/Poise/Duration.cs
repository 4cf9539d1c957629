using System;
using Poise.Interop;

namespace Poise
{
    /// <summary>
    /// A time in whole nanoseconds. A <see cref="TimeSpan"/> converts to one, but is itself too
    /// coarse to give the ticks that other hosts do.
    /// </summary>
    public readonly struct Duration : IEquatable<Duration>, IComparable<Duration>
    {
        private const double PerSecond = 1e9;
        private const long PerTimeSpanTick = 100;

        /// <summary>Makes a time of some nanoseconds.</summary>
        public Duration(long nanoseconds) => Nanoseconds = nanoseconds;

        /// <summary>A time that is not known.</summary>
        public static Duration Never => new(Native.POISE_NEVER);

        /// <summary>The time, exactly.</summary>
        public long Nanoseconds { get; }

        /// <summary>The time in seconds.</summary>
        public double Seconds => Nanoseconds / PerSecond;

        /// <summary>Converts exactly.</summary>
        public static implicit operator Duration(TimeSpan time) => new(checked(time.Ticks * PerTimeSpanTick));

        /// <summary>Adds two times.</summary>
        public static Duration operator +(Duration left, Duration right) => new(checked(left.Nanoseconds + right.Nanoseconds));

        /// <summary>Subtracts a time.</summary>
        public static Duration operator -(Duration left, Duration right) => new(checked(left.Nanoseconds - right.Nanoseconds));

        /// <summary>Compares two times.</summary>
        public static bool operator ==(Duration left, Duration right) => left.Nanoseconds == right.Nanoseconds;

        /// <summary>Compares two times.</summary>
        public static bool operator !=(Duration left, Duration right) => left.Nanoseconds != right.Nanoseconds;

        /// <summary>Compares two times.</summary>
        public static bool operator <(Duration left, Duration right) => left.Nanoseconds < right.Nanoseconds;

        /// <summary>Compares two times.</summary>
        public static bool operator <=(Duration left, Duration right) => left.Nanoseconds <= right.Nanoseconds;

        /// <summary>Compares two times.</summary>
        public static bool operator >(Duration left, Duration right) => left.Nanoseconds > right.Nanoseconds;

        /// <summary>Compares two times.</summary>
        public static bool operator >=(Duration left, Duration right) => left.Nanoseconds >= right.Nanoseconds;

        /// <summary>Rounds to the nearest nanosecond.</summary>
        /// <exception cref="OverflowException">It is not a number, or is beyond 292 years.</exception>
        public static Duration FromSeconds(double seconds)
        {
            double nanoseconds = Math.Round(seconds * PerSecond, MidpointRounding.AwayFromZero);
            if (Math.Abs(nanoseconds) < long.MaxValue)
            {
                return new Duration((long)nanoseconds);
            }
            throw new OverflowException(FormattableString.Invariant($"{seconds} is not a number of seconds within 292 years"));
        }

        /// <inheritdoc/>
        public int CompareTo(Duration other) => Nanoseconds.CompareTo(other.Nanoseconds);

        /// <inheritdoc/>
        public bool Equals(Duration other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Duration other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Nanoseconds.GetHashCode();

        /// <summary>Returns the seconds, as in "1.5s", or "never".</summary>
        public override string ToString() => this == Never ? "never" : FormattableString.Invariant($"{Seconds}s");
    }
}
