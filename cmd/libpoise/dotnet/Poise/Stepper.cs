using Poise.Interop;

namespace Poise
{
    /// <summary>
    /// Gives the lengths of ticks at a fixed rate. They vary by a nanosecond, so that tick n ends
    /// at n / rate however long the run, as in a scenario.
    /// </summary>
    public sealed class Stepper
    {
        /// <summary>Starts at tick 0, with this many ticks a second. A rate below 1 means 60.</summary>
        public Stepper(int rate = 60) => Rate = rate;

        /// <summary>Ticks a second.</summary>
        public int Rate { get; }

        /// <summary>How many ticks it has given. Set it when you restore a snapshot.</summary>
        public long Tick { get; set; }

        /// <summary>Returns the length of the next tick.</summary>
        public Duration Next() => new(Native.poise_tick_length(Rate, Tick++));
    }
}
