using System;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Makes the code of a state during a load, or throws to say why it cannot. It must read each of the state's params.</summary>
    public delegate StateCode StateFactory(Setup setup);

    /// <summary>Fills in a state's frame at time 0.</summary>
    public delegate void EntryFunc(CodeFrame frame);

    /// <summary>Fills in a state's frame at the end of a tick.</summary>
    public delegate void UpdateFunc(CodeTick tick, CodeFrame frame);

    /// <summary>Hears of a change of state.</summary>
    public delegate void NoticeFunc(CodeTick tick);

    /// <summary>Is offered an action that the host left, and returns whether it took it.</summary>
    public delegate bool CodeActionFunc(CodeTick tick, string action);

    /// <summary>Is offered an action as its route fires, and returns whether it took it.</summary>
    public delegate bool ActionFunc(Turn turn, string action);

    /// <summary>
    /// A graph's state that is your code. It needs an entry, an update or both. All characters share it,
    /// so for a restored one to go on alike, it must keep nothing outside <see cref="CodeTick.Data"/>.
    /// </summary>
    public sealed class StateCode
    {
        /// <summary>Fills in the frame at time 0, once for all characters.</summary>
        public EntryFunc? Entry { get; set; }

        /// <summary>Fills it in at the end of each tick.</summary>
        public UpdateFunc? Update { get; set; }

        /// <summary>Hears that the state has become the current one.</summary>
        public NoticeFunc? Enter { get; set; }

        /// <summary>Hears that it has been left.</summary>
        public NoticeFunc? Exit { get; set; }

        /// <summary>Hears that a transition to it was dropped.</summary>
        public NoticeFunc? Cancel { get; set; }

        /// <summary>Gets the actions that the host leaves.</summary>
        public CodeActionFunc? Action { get; set; }

        /// <summary>Lets blends show and advance its updated frames.</summary>
        public bool Running { get; set; }

        internal StateCode Copy() => (StateCode)MemberwiseClone();
    }

    /// <summary>What a state's code is told.</summary>
    public readonly unsafe ref struct CodeTick
    {
        private readonly poise_code_tick* raw;

        internal CodeTick(poise_code_tick* raw) => this.raw = raw;

        /// <summary>The time on the state's own clock.</summary>
        public Duration Elapsed => new(raw->elapsed);

        /// <summary>The time since the last update.</summary>
        public Duration Delta => new(raw->delta);

        /// <summary>The velocity, as this state's speed profile shapes it.</summary>
        public (float VX, float VY, float Yaw) Velocity => (raw->vx, raw->vy, raw->yaw);

        /// <summary>
        /// Gives the state's own data for this character, of up to 256 bytes. It is zero when a
        /// transition to the state begins, and is part of a snapshot.
        /// </summary>
        public ref T Data<T>()
            where T : unmanaged
        {
            if (sizeof(T) > POISE_CODE_DATA_SIZE)
            {
                throw new PoiseException(ErrorCode.Argument, $"{typeof(T).Name} has {sizeof(T)} bytes, and a state's data may have {POISE_CODE_DATA_SIZE}");
            }
            return ref *(T*)raw->data;
        }

        /// <summary>Goes to a state, whose name may leave out this mod's id.</summary>
        public void Request(Id state, Id transition = default, Duration delay = default) => new Turn(raw->turn).Request(state, transition, delay);
    }

    /// <summary>What a state's code fills in. It arrives as the rest pose, with the gains of the state's file.</summary>
    public readonly unsafe ref struct CodeFrame
    {
        private readonly poise_code_frame* raw;

        internal CodeFrame(poise_code_frame* raw) => this.raw = raw;

        /// <summary>Each joint in its parent.</summary>
        public Span<JointTransform> Locals => new(raw->locals, (int)raw->joint_count);

        /// <summary>Each joint's stiffness.</summary>
        public Span<float> Kp => new(raw->kp, (int)raw->joint_count);

        /// <summary>Each joint's damping.</summary>
        public Span<float> Kd => new(raw->kd, (int)raw->joint_count);

        /// <summary>Each morph target's weight.</summary>
        public Span<float> Morphs => new(raw->morphs, (int)raw->morph_count);
    }

    /// <summary>What an <see cref="ActionFunc"/> may do from inside a tick.</summary>
    public readonly ref struct Turn
    {
        private readonly ulong value;

        internal Turn(ulong value) => this.value = value;

        /// <summary>Goes to a state, by a transition profile or else the default.</summary>
        public void Request(Id state, Id transition = default, Duration delay = default) =>
            LibraryHandle.Check(null, poise_turn_request(value, state.Value, transition.Value, delay.Nanoseconds));

        /// <summary>Fires an event.</summary>
        public void Fire(Id name) => LibraryHandle.Check(null, poise_turn_fire(value, name.Value));
    }
}
