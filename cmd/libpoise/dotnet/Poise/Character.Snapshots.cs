using System;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    // Snapshots and recordings.
    public sealed unsafe partial class Character
    {
        /// <summary>Returns its whole state as versioned bytes.</summary>
        public byte[] Save()
        {
            byte[] data = Array.Empty<byte>();
            int size;
            while (!TrySave(data, out size))
            {
                data = new byte[size];
            }
            Array.Resize(ref data, size);
            return data;
        }

        /// <summary>Writes the same without allocating, or returns false if there is no room. The size is set either way.</summary>
        public bool TrySave(Span<byte> data, out int size)
        {
            nuint needed = 0;
            fixed (byte* first = data)
            {
                bool saved = Try(poise_save(Value, first, (nuint)data.Length, &needed), ErrorCode.ShortBuffer);
                size = (int)needed;
                return saved;
            }
        }

        /// <summary>
        /// Takes on a state that any character of an equal definition saved, in any process, and continues
        /// from it bit for bit. Damage is found, but forgery is not.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> data)
        {
            fixed (byte* first = &Spans.First(data))
            {
                Check(poise_restore(Value, first, (nuint)data.Length));
            }
        }

        /// <summary>Gives a number that is equal for equal states. Compare it among peers to find a desync.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            Check(poise_get_checksum(Value, &checksum));
            return checksum;
        }

        /// <summary>Starts recording its commands and ticks, and drops any earlier recording.</summary>
        public void Record() => Check(poise_record(Value));

        /// <summary>Ends the recording. What it holds can still be read.</summary>
        public void StopRecording() => Check(poise_recording_stop(Value));

        /// <summary>Gives the recording as a scenario that "poise run" replays bit for bit.</summary>
        /// <param name="characterPath">Relative to where you will store the scenario, or "" for the mannequin.</param>
        public string RecordedScenario(string characterPath)
        {
            byte[] encoded = Utf8.Encode(characterPath);
            return Utf8.Read(this, (text, capacity, size) =>
            {
                fixed (byte* path = encoded)
                {
                    return poise_recording_get_scenario(Value, path, text, capacity, size);
                }
            });
        }
    }
}
