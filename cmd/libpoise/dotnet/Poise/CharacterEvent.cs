using System.Numerics;
using Poise.Interop;

namespace Poise
{
    /// <summary>Something that happened in a tick. What its type does not use is zero or "". A copy may be kept.</summary>
    public readonly unsafe struct CharacterEvent
    {
        internal CharacterEvent(poise_event raw)
        {
            Id = raw.id;
            Type = Utf8.Name(raw.type);
            Time = new Duration(raw.time);
            Duration = new Duration(raw.duration);
            Handle = new Handle(raw.handle);
            Port = Utf8.Name(raw.port);
            Name = Utf8.Name(raw.name);
            Detail = Utf8.Name(raw.detail);
            State = Utf8.Name(raw.state);
            Position = raw.position;
            Number = raw.number;
            HasPayload = raw.has_payload != 0;
            Args = (raw.args[0], raw.args[1], raw.args[2], raw.args[3]);
        }

        /// <summary>It is the same when the event happens again after a restore.</summary>
        public ulong Id { get; }

        /// <summary>Such as "footstep", "arrived", "marker" or "statechange".</summary>
        public string Type { get; }

        /// <summary>When it happened, on the character's clock.</summary>
        public Duration Time { get; }

        /// <summary>How long it lasts.</summary>
        public Duration Duration { get; }

        /// <summary>The command that it is about.</summary>
        public Handle Handle { get; }

        /// <summary>The layer or machine that sent it.</summary>
        public string Port { get; }

        /// <summary>Such as the foot, the action, the marker or the new state.</summary>
        public string Name { get; }

        /// <summary>Such as the old state, or a reason.</summary>
        public string Detail { get; }

        /// <summary>The state of the machine that sent it.</summary>
        public string State { get; }

        /// <summary>Where it happened, in the world.</summary>
        public Vector3 Position { get; }

        /// <summary>Such as a conversation's ticket.</summary>
        public uint Number { get; }

        /// <summary>Whether <see cref="Character.EventPayload"/> has anything for it.</summary>
        public bool HasPayload { get; }

        /// <summary>What was dispatched or posted with it.</summary>
        public (double, double, double, double) Args { get; }

        /// <summary>Returns its time, port, type and name, for a log.</summary>
        public override string ToString() => $"{Time} {Port}: {Type} {Name}";
    }
}
