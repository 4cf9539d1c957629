using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Poise.Tests
{
    /// <summary>
    /// The C# side of BenchmarkCrowd, which does what testdata/crowd.c does. For each line of input it
    /// runs a tick, and prints the processor time that it took and a hash of the matrices.
    /// </summary>
    internal static class CrowdBenchmark
    {
        private const int ProcessClock = 2; // Linux's CLOCK_PROCESS_CPUTIME_ID.

        /// <summary>In the mode "many", one call ticks and poses the crowd. In "each", every character takes two.</summary>
        public static void Run(string path, int count, string mode)
        {
            using Definition definition = Definition.Load(path);
            using Crowd crowd = definition.NewCrowd(new CrowdOptions { Capacity = count });
            var members = new Character[count];
            var pointing = new Handle[count];
            for (int i = 0; i < count; i++)
            {
                members[i] = crowd.Add((ulong)i);
                members[i].SetDialogue(Dialogue.Speaking);
                members[i].Tick(new Duration(i * 137_000_000L));
                members[i].MoveTo(new Vector3(0, 0, 10000), new MoveOptions { Speed = 2 });
                pointing[i] = members[i].PointAt(new Vector3(0, 2, 10000));
            }

            bool each = mode == "each";
            var matrices = new Matrix4x4[count * crowd.Stride];
            var stepper = new Stepper();
            for (int tick = 0; Console.ReadLine() != null; tick++)
            {
                long start = ProcessorTime();
                Duration dt = stepper.Next();
                for (int i = 0; i < count; i++)
                {
                    Direct(members[i], pointing[i], (tick + i) % 240);
                    if (each)
                    {
                        members[i].Tick(dt);
                        members[i].PoseInto(new Output { Matrices = matrices.AsSpan(i * crowd.Stride, crowd.Stride) });
                    }
                }
                if (!each)
                {
                    crowd.Tick(dt);
                }
                long took = ProcessorTime() - start;

                if (!each)
                {
                    crowd.Matrices.CopyTo(matrices);
                }
                Console.WriteLine($"{took} {Hash(matrices)}");
            }
        }

        private static void Direct(Character member, Handle pointing, int beat)
        {
            if (beat == 0)
            {
                member.Play("signal");
            }
            member.SetEnergy(beat % 32 / 32f);
            member.Track(pointing, new Vector3(Math.Abs(beat - 120) * 32, 2, 10000));
        }

        private static uint Hash(Span<Matrix4x4> matrices)
        {
            Span<uint> bits = MemoryMarshal.Cast<Matrix4x4, uint>(matrices);
            uint hash = 0;
            for (int j = 0; j < matrices.Length; j++)
            {
                hash = (hash * 31) + bits[(16 * j) + 12 + (j % 3)];
            }
            return hash;
        }

        private static unsafe long ProcessorTime()
        {
            long* time = stackalloc long[2];
            Expect.True(clock_gettime(ProcessClock, time) == 0);
            return (time[0] * 1_000_000_000) + time[1];
        }

        [DllImport("libc")]
        private static extern unsafe int clock_gettime(int clock, long* secondsAndNanoseconds);
    }
}
