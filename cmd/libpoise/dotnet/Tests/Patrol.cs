using System;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Poise.Tests
{
    /// <summary>Does what examples/c/patrol.scenario.yaml says, and prints each tick's hash as a trace has it.</summary>
    internal static class Patrol
    {
        private const int Rate = 60;
        private const int Seconds = 12;
        private const ulong FnvOffset = 0xcbf29ce484222325;
        private const ulong FnvPrime = 0x100000001b3;

        public static void Run(string path)
        {
            using Definition definition = Definition.Load(path);
            using Character guard = definition.New(seed: 7);
            var pose = new PoseBuffer(definition);
            var stepper = new Stepper(Rate);
            while (stepper.Tick < Seconds * Rate)
            {
                Direct(guard, stepper.Tick);
                guard.Tick(stepper.Next());
                guard.PoseInto(pose);
                Console.WriteLine($"{Hash(definition.Model, guard.State, pose):x16}");
            }
        }

        private static void Direct(Character guard, long tick)
        {
            switch (tick)
            {
                case Rate / 2:
                    guard.SetDialogue(Dialogue.Speaking);
                    guard.SetEnergy(0.3f);
                    guard.SetSpeechLeft(TimeSpan.FromSeconds(6));
                    break;
                case 3 * Rate / 2:
                    guard.SetEnergy(0.9f);
                    break;
                case 2 * Rate:
                    guard.SetEnergy(0.4f);
                    guard.MoveTo(stackalloc Vector3[] { new(0, 0, 2), new(1.5f, 0, 4) }, new MoveOptions { Gait = Gait.Walk });
                    break;
                case 4 * Rate:
                    guard.PointAt(new Vector3(3, 1.6f, 7));
                    break;
                case 5 * Rate:
                    guard.Track(guard.State.Pointing, new Vector3(4, 2, 5));
                    break;
                case 6 * Rate:
                    guard.Stop(guard.State.Pointing);
                    break;
                case 7 * Rate:
                    guard.Command("{dialogue: idle, face: 180, config: {liveliness: 1.5}}");
                    break;
                case 8 * Rate:
                    guard.Controller.Set("pace", 1.5);
                    guard.Controller.Dispatch("noise");
                    break;
                case 10 * Rate:
                    guard.Play("signal", new PlayOptions { Speed = 1.25 });
                    break;
            }
        }

        // A trace hashes the root, and then each joint with its morphs in the order of the file's nodes.
        private static ulong Hash(Model model, CharacterState root, PoseBuffer pose)
        {
            ulong hash = Add<float>(FnvOffset, new[] { root.Position.X, root.Position.Y, root.Position.Z, root.Yaw, root.Scale });
            foreach (int joint in Enumerable.Range(0, model.Joints.Count).OrderBy(j => model.Joints[j].Node))
            {
                hash = Add(hash, pose.Matrices.Slice(joint, 1));
                foreach (int morph in Enumerable.Range(0, model.Morphs.Count).Where(m => model.Morphs[m].Joint == joint))
                {
                    hash = Add(hash, pose.Morphs.Slice(morph, 1));
                }
            }
            return hash;
        }

        private static ulong Add<T>(ulong hash, Span<T> items)
            where T : struct
        {
            foreach (byte b in MemoryMarshal.AsBytes(items))
            {
                hash = (hash ^ b) * FnvPrime;
            }
            return hash;
        }
    }
}
