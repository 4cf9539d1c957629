using System;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>The energy of one utterance, for a host that decides what to do with it. Any thread may use it at any time.</summary>
    public sealed unsafe class Meter : LibraryHandle
    {
        /// <summary>Makes a meter for sound with this many frames a second.</summary>
        public Meter(int rate, int channels = 1)
            : base(0)
        {
            ulong meter;
            Check(poise_meter_new(rate, channels, &meter));
            Value = meter;
        }

        /// <summary>Adds interleaved samples from -1 to 1, in chunks of any size.</summary>
        public void Write(ReadOnlySpan<float> samples)
        {
            fixed (float* first = &Spans.First(samples))
            {
                Check(poise_meter_write(Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Does the same for 16-bit samples.</summary>
        public void Write(ReadOnlySpan<short> samples)
        {
            fixed (short* first = &Spans.First(samples))
            {
                Check(poise_meter_write_int16(Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Marks the end of the sound.</summary>
        public void End() => Check(poise_meter_end(Value));

        /// <summary>Cuts the sound short for good.</summary>
        public void Cancel() => Check(poise_meter_cancel(Value));

        /// <summary>Says how much has been heard. Without this, the playhead moves as the meter is read.</summary>
        public void SetPlayhead(Duration playhead) => Check(poise_meter_set_playhead(Value, playhead.Nanoseconds));

        /// <summary>Gives the reading at the playhead, and moves that on by dt.</summary>
        public MeterReading Read(Duration dt)
        {
            var reading = poise_meter_reading.Sized;
            Check(poise_meter_read(Value, dt.Nanoseconds, &reading));
            return new MeterReading(reading);
        }

        /// <summary>In place of reading, gives a character the talk of its coming tick. It returns whether the sound is playing.</summary>
        public bool Drive(Character character, Duration dt)
        {
            int playing;
            int status = poise_meter_drive(Value, character.Value, dt.Nanoseconds, &playing);
            Check(character.IsInvalid ? character : this, status);
            GC.KeepAlive(character);
            return playing != 0;
        }

        private protected override int Free() => poise_meter_free(Value);
    }

    /// <summary>A meter at its playhead.</summary>
    public readonly struct MeterReading
    {
        private readonly poise_meter_reading raw;

        internal MeterReading(in poise_meter_reading raw) => this.raw = raw;

        /// <summary>How much has been heard.</summary>
        public Duration Playhead => new(raw.playhead);

        /// <summary>How much is to come, or <see cref="Duration.Never"/> until the end is marked.</summary>
        public Duration Left => new(raw.left);

        /// <summary>From 0 to 1.</summary>
        public float Energy => raw.energy;

        /// <summary>Whether the sound is playing.</summary>
        public bool Playing => raw.playing != 0;
    }
}
