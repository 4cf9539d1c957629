using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

namespace Poise.Tests
{
    internal static class Fixtures
    {
        public const int SoundRate = 16000;
        public const float RightAngle = MathF.PI / 2;

        public static readonly Duration Dt = new(16_666_667);
        public static readonly Definition Guide = Definition.Guide();
        public static readonly Definition Guard = Definition.Load("examples/c/guard.character.yaml");
        public static readonly Definition Fighter = Definition.Load("compat/testdata/v2/player.character.yaml");

        public static Duration Seconds(double seconds) => Duration.FromSeconds(seconds);

        public static string Compiled(string name) => Path.Combine(Program.CompiledFolder, name + ".poise");

        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

        public static Definition FromText(string text) => Definition.Load("c.yaml", new LoadOptions { Files = { ["c.yaml"] = Bytes(text) } });

        /// <summary>Returns something like an open vowel: a voice at 120 Hz, with its strength near 800 Hz.</summary>
        public static float[] Vowel(double seconds) => Enumerable.Range(0, (int)(seconds * SoundRate))
            .Select(i => Enumerable.Range(5, 6).Sum(harmonic => 0.06f * MathF.Sin(2 * MathF.PI * 120 * harmonic * i / SoundRate)))
            .ToArray();

        public static short[] ToInt16(float[] samples) => Array.ConvertAll(samples, sample => (short)(sample * short.MaxValue));

        public static void Run(this Character character, int ticks)
        {
            for (int i = 0; i < ticks; i++)
            {
                character.Tick(Dt);
            }
        }

        public static PoseBuffer Posed(this Character character)
        {
            var pose = new PoseBuffer(character.Definition, withSkinning: true);
            character.PoseInto(pose);
            return pose;
        }

        public static void CollectAll()
        {
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }

    /// <summary>Two characters, of which one gets typed calls and the other the same commands as text.</summary>
    internal sealed class Twins : IDisposable
    {
        public Twins(Definition definition)
        {
            Typed = definition.New();
            Told = definition.New();
        }

        public Character Typed { get; }

        public Character Told { get; }

        public void Same(Action<Character> call, string text, [CallerLineNumber] int line = 0)
        {
            call(Typed);
            Told.Command(text);
            Run(20);
            Expect.Equal(Told.Checksum(), Typed.Checksum(), line);
        }

        public void Run(int ticks)
        {
            Typed.Run(ticks);
            Told.Run(ticks);
        }

        public void Dispose()
        {
            Typed.Dispose();
            Told.Dispose();
        }
    }
}
