using System;
using System.Numerics;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    // Moving, pointing and acting.
    public sealed unsafe partial class Character
    {
        /// <summary>Goes to a position, ending in the event "arrived" or "cancelled".</summary>
        public Handle MoveTo(Vector3 position, in MoveOptions options = default) =>
            MoveTo(new ReadOnlySpan<Vector3>(&position, 1), options);

        /// <summary>Follows 1 to 64 waypoints, ending in the event "arrived" or "cancelled".</summary>
        public Handle MoveTo(ReadOnlySpan<Vector3> waypoints, in MoveOptions options = default)
        {
            poise_move_options raw = options.ToRaw();
            ulong route;
            fixed (Vector3* first = &Spans.First(waypoints))
            {
                Check(poise_move_to(Value, first, (nuint)waypoints.Length, &raw, &route));
            }
            return new Handle(route);
        }

        /// <summary>Keeps a distance from a target; call it again as that moves. A positive speed is the greatest.</summary>
        public Handle Follow(Vector3 target, float distance, float speed = 0)
        {
            ulong route;
            Check(poise_follow(Value, &target, distance, speed, &route));
            return new Handle(route);
        }

        /// <summary>Turns on the spot, or during a route, sets the facing to take at its end.</summary>
        public Handle Face(float yaw)
        {
            ulong turn;
            Check(poise_face(Value, yaw, &turn));
            return new Handle(turn);
        }

        /// <summary>Moves at a level velocity in the world, as a stick asks, until the next.</summary>
        public void Steer(Vector3 velocity) => Check(poise_steer(Value, &velocity));

        /// <summary>Keeps facing one way while it moves.</summary>
        public void SetFacing(float yaw) => Check(poise_set_facing(Value, &yaw));

        /// <summary>Goes back to facing the way of travel.</summary>
        public void FaceTravel() => Check(poise_set_facing(Value, null));

        /// <summary>Takes one of the definition's stances.</summary>
        public void SetStance(Id stance) => Check(poise_set_stance(Value, stance.Value));

        /// <summary>Leaves the ground at an upward speed.</summary>
        public void Jump(float speed) => Check(poise_jump(Value, speed));

        /// <summary>Gives the cruising speed of a gait, or 0 if there is no such gait.</summary>
        public float GaitSpeed(Id gait)
        {
            float speed;
            Check(poise_get_gait_speed(Value, gait.Value, &speed));
            return speed;
        }

        /// <summary>Points at a target for a time, or by default, until stopped.</summary>
        public Handle PointAt(Vector3 target, Duration hold = default)
        {
            var options = poise_point_options.Sized;
            options.hold = hold.Nanoseconds;
            ulong gesture;
            Check(poise_point_at(Value, &target, &options, &gesture));
            return new Handle(gesture);
        }

        /// <summary>Moves the target of a pointing gesture.</summary>
        public void Track(Handle pointing, Vector3 target) => Check(poise_track(Value, pointing.Value, &target));

        /// <summary>Starts an action by name or alias. One that is unknown or refused also sends the event "rejected".</summary>
        public Handle Play(Id action, in PlayOptions options = default)
        {
            poise_play_options raw = options.ToRaw();
            ulong started;
            Check(poise_play(Value, action.Text, &raw, &started));
            return new Handle(started);
        }

        /// <summary>Does the same, but returns false if the running action cannot be interrupted.</summary>
        public bool TryPlay(Id action, out Handle playing, in PlayOptions options = default)
        {
            poise_play_options raw = options.ToRaw();
            ulong started = 0;
            bool accepted = Try(poise_play(Value, action.Text, &raw, &started), ErrorCode.Busy);
            playing = new Handle(started);
            return accepted;
        }

        /// <summary>Moves the target of an action that is being warped.</summary>
        public void MoveWarpTarget(Handle action, WarpTarget target)
        {
            poise_warp_target raw = target.ToRaw();
            Check(poise_move_warp_target(Value, action.Value, &raw));
        }

        /// <summary>Ends gracefully: an action plays its outro, the arm is lowered, a route brakes.</summary>
        public void Stop(Handle running) => Check(poise_stop(Value, running.Value));

        /// <summary>Ends at once: a pose fades out from where it is, and the root stands still.</summary>
        public void StopNow(Handle running) => Check(poise_stop_now(Value, running.Value));

        /// <summary>Says how far an action, gesture, route or turn has got.</summary>
        public Phase Phase(Handle running)
        {
            int phase;
            Check(poise_get_phase(Value, running.Value, &phase));
            return (Phase)phase;
        }
    }
}
