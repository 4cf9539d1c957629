using System;
using System.Numerics;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Gives the ground at a point, or returns false if there is none.</summary>
    public delegate bool GroundFunc(Vector3 at, out Ground ground);

    // The root and the ground.
    public sealed unsafe partial class Character
    {
        private Anchor? groundAnchor;

        /// <summary>The platform that it is on, or null.</summary>
        public Platform? Platform
        {
            get
            {
                int riding;
                Platform platform;
                Check(poise_get_platform(Value, &riding, &platform));
                return riding != 0 ? platform : null;
            }
        }

        /// <summary>
        /// Gives the root to your character controller, and says where it is. Call it before each tick.
        /// What would move the root is then the state's displacement. The command "takeRoot: true" ends this.
        /// </summary>
        public void Report(in Host host)
        {
            poise_host raw = host.ToRaw();
            Check(poise_report(Value, &raw));
        }

        /// <summary>Overwrites a root that the character owns, as after a collision. A route carries on.</summary>
        public void SetRoot(Vector3 position, float yaw) => Check(poise_set_root(Value, &position, yaw));

        /// <summary>Teleports the root, and takes the feet along.</summary>
        public void Warp(Vector3 position, float yaw) => Check(poise_warp(Value, &position, yaw));

        /// <summary>Puts it on a platform, or moves that.</summary>
        public void SetPlatform(Platform platform) => Check(poise_set_platform(Value, &platform));

        /// <summary>Takes it off its platform.</summary>
        public void LeavePlatform() => Check(poise_set_platform(Value, null));

        /// <summary>Gives the ground at the state's probes. Call it between a tick and its pose.</summary>
        public void SetGround(Ground left, Ground right) => Check(poise_set_ground(Value, &left, &right));

        /// <summary>Writes where each of the definition's legs needs to know the ground.</summary>
        public void LegProbes(Span<Vector3> probes)
        {
            fixed (Vector3* first = probes)
            {
                Check(poise_get_leg_probes(Value, first, (nuint)probes.Length));
            }
        }

        /// <summary>Gives the ground at each of those.</summary>
        public void SetLegGround(ReadOnlySpan<Ground> grounds)
        {
            fixed (Ground* first = &Spans.First(grounds))
            {
                Check(poise_set_leg_ground(Value, first, (nuint)grounds.Length));
            }
        }

        /// <summary>Has each tick ask for the ground where it needs it. Null removes the function, and any ground given.</summary>
        public void SetGroundFunc(GroundFunc? function)
        {
            Anchor? anchor = function is null ? null : new Anchor(function);
            Check(poise_set_ground_func(Value, Callbacks.Ground.For(function), anchor is null ? null : anchor.User));
            groundAnchor = anchor;
        }
    }
}
