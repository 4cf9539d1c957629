using System;
using System.Numerics;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    // Sockets, for props, hitboxes, sweeps and ragdolls.
    public sealed unsafe partial class Character
    {
        /// <summary>
        /// Keeps the last tick's frame and the newest before it, from 1 to 1000 in all. Call it after
        /// each tick, with 1 after a warp or a shift of the origin.
        /// </summary>
        public void Keep(int frames) => Check(poise_keep(Value, frames));

        /// <summary>Writes a world matrix for each socket, at the present or at any time among the kept frames.</summary>
        public void Sockets(Duration time, ReadOnlySpan<Socket> sockets, Span<Matrix4x4> matrices)
        {
            NeedRoom(nameof(matrices), matrices.Length, sockets.Length);
            fixed (Socket* firstSocket = &Spans.First(sockets))
            fixed (Matrix4x4* firstMatrix = matrices)
            {
                Check(poise_get_sockets(Value, time.Nanoseconds, firstSocket, (nuint)sockets.Length, firstMatrix));
            }
        }

        /// <summary>Writes a body for each socket, from the last two kept frames.</summary>
        public void Bodies(ReadOnlySpan<Socket> sockets, Span<Body> bodies)
        {
            NeedRoom(nameof(bodies), bodies.Length, sockets.Length);
            fixed (Socket* firstSocket = &Spans.First(sockets))
            fixed (Body* firstBody = bodies)
            {
                Check(poise_get_bodies(Value, firstSocket, (nuint)sockets.Length, firstBody));
            }
        }

        private static void NeedRoom(string name, int length, int needed)
        {
            if (length < needed)
            {
                throw new PoiseException(ErrorCode.ShortBuffer, $"{name} has room for {length}, and needs {needed}");
            }
        }
    }
}
