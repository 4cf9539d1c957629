using System;
using System.Text;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>
    /// A character's queue of lines, which its ticks play one after another. They move its lips and
    /// drive its talk; you play the sound. Any thread may add, write and interrupt while another ticks.
    /// </summary>
    public sealed unsafe class Speech
    {
        private readonly Character character;

        internal Speech(Character character) => this.character = character;

        /// <summary>What the last tick made of the speech. Unlike the other calls, this takes the character.</summary>
        public SpeechState State
        {
            get
            {
                var state = poise_speech_state.Sized;
                character.Check(poise_speech_get_state(character.Value, &state));
                return new SpeechState(state);
            }
        }

        /// <summary>Queues a line whose sound has this many frames a second. Write to it, and then end it.</summary>
        public Line Add(int rate, int channels = 1)
        {
            ulong line;
            character.Check(poise_speech_add(character.Value, rate, channels, &line));
            return new Line(line);
        }

        /// <summary>Queues a line that has only timing.</summary>
        public Line AddMute() => Add(0, 0);

        /// <summary>Queues a whole line, of interleaved samples from -1 to 1. Keep the result to set its playhead.</summary>
        public Line Say(ReadOnlySpan<float> samples, int rate, int channels = 1)
        {
            Line line = Add(rate, channels);
            fixed (float* first = &Spans.First(samples))
            {
                return Finish(line, poise_line_write(line.Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Does the same for 16-bit samples.</summary>
        public Line Say(ReadOnlySpan<short> samples, int rate, int channels = 1)
        {
            Line line = Add(rate, channels);
            fixed (short* first = &Spans.First(samples))
            {
                return Finish(line, poise_line_write_int16(line.Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Drops every line. The next tick starts to shut the mouth.</summary>
        public void Interrupt() => character.Check(poise_speech_interrupt(character.Value));

        private static Line Finish(Line line, int statusOfWriting)
        {
            try
            {
                line.Check(statusOfWriting);
                line.End();
                return line;
            }
            catch
            {
                line.Dispose(); // Or it would hold up the queue.
                throw;
            }
        }
    }

    /// <summary>One line of speech. To dispose of it ends it, and what it has been given is still played.</summary>
    public sealed unsafe class Line : LibraryHandle
    {
        internal Line(ulong value)
            : base(value)
        {
        }

        /// <summary>Adds interleaved samples from -1 to 1. After its end or an interruption, this fails with <see cref="ErrorCode.Refused"/>.</summary>
        public void Write(ReadOnlySpan<float> samples)
        {
            fixed (float* first = &Spans.First(samples))
            {
                Check(poise_line_write(Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Does the same for 16-bit samples.</summary>
        public void Write(ReadOnlySpan<short> samples)
        {
            fixed (short* first = &Spans.First(samples))
            {
                Check(poise_line_write_int16(Value, first, (nuint)samples.Length));
            }
        }

        /// <summary>Adds timing, or a chunk of it, as a speech service gives it. Its times count from an offset into the line.</summary>
        public void AddTiming(string json, Duration offset = default) => AddTiming(Encoding.UTF8.GetBytes(json), offset);

        /// <summary>Does the same for JSON in UTF-8.</summary>
        public void AddTiming(ReadOnlySpan<byte> json, Duration offset = default)
        {
            fixed (byte* first = &Spans.First(json))
            {
                Check(poise_line_add_timing(Value, first, (nuint)json.Length, offset.Nanoseconds));
            }
        }

        /// <summary>Says that it has all of its sound, or with none, all of its timing. The next cannot start until then.</summary>
        public void End() => Check(poise_line_end(Value));

        /// <summary>Says how much of it has been heard. Without this, the playhead moves with the ticks.</summary>
        public void SetPlayhead(Duration playhead) => Check(poise_line_set_playhead(Value, playhead.Nanoseconds));

        private protected override int Free() => poise_line_free(Value);
    }

    /// <summary>What one tick made of a character's speech.</summary>
    public readonly unsafe struct SpeechState
    {
        /// <summary>How many visemes there are: sil PP FF TH DD kk CH SS nn RR aa E I O U.</summary>
        public const int VisemeCount = 15;

        private readonly poise_speech_state raw;

        internal SpeechState(in poise_speech_state raw) => this.raw = raw;

        /// <summary>Whether it played a line, or waited for more of one.</summary>
        public bool Playing => raw.playing != 0;

        /// <summary>Whether the lips are following speech.</summary>
        public bool Speaking => raw.speaking != 0;

        /// <summary>How far into that they are.</summary>
        public Duration Playhead => new(raw.playhead);

        /// <summary>From 0 to 1.</summary>
        public float Loudness => raw.loudness;

        /// <summary>Gives a viseme's weight. They sum to 1.</summary>
        public float Viseme(int index) =>
            index is >= 0 and < VisemeCount ? raw.visemes[index] : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
