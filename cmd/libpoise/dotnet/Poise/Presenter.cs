using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Draws a character at another rate than it ticks: capture after each tick, and ask for each frame.</summary>
    public sealed unsafe class Presenter
    {
        private readonly Character character;

        internal Presenter(Character character) => this.character = character;

        /// <summary>Keeps the last tick's pose.</summary>
        public void Capture() => character.Check(poise_capture(character.Value));

        /// <summary>Use this in place of capturing after a warp or a restore, so that nothing is drawn on its way there.</summary>
        public void Cut() => character.Check(poise_cut(character.Value));

        /// <summary>Writes the pose at a time between the last two captures.</summary>
        public void At(Duration time, in Output output) =>
            character.Check(output.Pinned((character.Value, time), static (given, pinned) => poise_present(given.Value, given.time.Nanoseconds, pinned)));
    }
}
