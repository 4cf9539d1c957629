using System.Runtime.InteropServices;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Steers a controller's live playback. Pausing and stopping go through <see cref="Character.Command"/>.</summary>
    public readonly struct Playback
    {
        private readonly Character character;
        private readonly Id id;

        internal Playback(Character character, Id id)
        {
            this.character = character;
            this.id = id;
        }

        /// <summary>Sets its speed, where 1 is the clip's own.</summary>
        public void SetSpeed(double speed) => character.Check(poise_playback_set_speed(character.Value, id.Value, speed));

        /// <summary>Takes it to a weight over a time.</summary>
        public void SetWeight(double weight, Duration over = default) =>
            character.Check(poise_playback_set_weight(character.Value, id.Value, weight, over.Nanoseconds));

        /// <summary>Moves it to a time, with or without the markers on the way.</summary>
        public void Seek(Duration to, bool emitEvents = false) =>
            character.Check(poise_playback_seek(character.Value, id.Value, to.Nanoseconds, emitEvents ? 1 : 0));
    }

    /// <summary>One clip of one playback.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PlaybackSample
    {
        private readonly poise_sample raw; // The library writes arrays of these, so this is the only field.

        /// <summary>The playback's id.</summary>
        public Id Playback => new(raw.playback);

        /// <summary>The clip.</summary>
        public Id Clip => new(raw.clip);

        /// <summary>How far into the clip it is.</summary>
        public Duration Time => new(raw.time);

        /// <summary>Its weight.</summary>
        public double Weight => raw.weight;

        /// <summary>Whether the playback can still be steered.</summary>
        public bool Live => raw.live != 0;
    }
}
