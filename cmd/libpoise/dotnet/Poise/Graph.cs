using System;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>A character's state graph. Events and requests go through <see cref="Character.Command"/>.</summary>
    public sealed unsafe class Graph
    {
        private readonly Character character;

        internal Graph(Character character) => this.character = character;

        /// <summary>The current state, and any change that is under way.</summary>
        public GraphState State
        {
            get
            {
                var raw = poise_graph_state.Sized;
                character.Check(poise_graph_get_state(character.Value, &raw));
                var state = new GraphState(raw);
                GC.KeepAlive(character); // The name was its own.
                return state;
            }
        }

        /// <summary>The command of <see cref="SetVelocity"/>, as the current state's speed profile shapes it.</summary>
        public (float VX, float VY, float Yaw) Velocity
        {
            get
            {
                float vx;
                float vy;
                float yaw;
                character.Check(poise_graph_get_velocity(character.Value, &vx, &vy, &yaw));
                return (vx, vy, yaw);
            }
        }

        /// <summary>Sets the command that speed profiles shape: forwards, sideways and turning, in your own units.</summary>
        public void SetVelocity(float vx, float vy, float yaw) => character.Check(poise_graph_set_velocity(character.Value, vx, vy, yaw));

        /// <summary>Writes a slot. If the next tick finds it changed, that fires its events.</summary>
        public void SetSlot(Id slot, int value) => character.Check(poise_graph_set_slot_by_id(character.Value, slot.Value, value));

        /// <summary>Gives a slot as last written.</summary>
        public int Slot(Id slot)
        {
            int value;
            character.Check(poise_graph_get_slot(character.Value, slot.Value, &value));
            return value;
        }

        /// <summary>Writes each joint's stiffness and damping.</summary>
        public void Gains(Span<float> kp, Span<float> kd)
        {
            fixed (float* firstKp = kp, firstKd = kd)
            {
                character.Check(poise_graph_get_gains(character.Value, firstKp, firstKd, (nuint)Math.Min(kp.Length, kd.Length)));
            }
        }
    }

    /// <summary>Where a graph stood at one moment. Without a change under way, what is pending is zero.</summary>
    public readonly unsafe struct GraphState
    {
        private readonly poise_graph_state raw;

        internal GraphState(in poise_graph_state raw)
        {
            this.raw = raw;
            Name = Utf8.Name(raw.name);
        }

        /// <summary>The current state, which during a transition is still its source.</summary>
        public string Name { get; }

        /// <summary>The number that its file gives it.</summary>
        public int Id => raw.id;

        /// <summary>The state that it is going to.</summary>
        public Id PendingState => new(raw.pending_state);

        /// <summary>The profile of that transition.</summary>
        public Id PendingTransition => new(raw.pending_transition);

        /// <summary>What remains before the transition begins.</summary>
        public Duration PendingDelay => new(raw.pending_delay);

        /// <summary>From 0 to 1.</summary>
        public double PendingProgress => raw.pending_progress;
    }
}
