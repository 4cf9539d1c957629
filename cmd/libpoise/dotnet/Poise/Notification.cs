using Poise.Interop;

namespace Poise
{
    /// <summary>Something that a controller has just done. What its kind does not use is zero or "". A copy may be kept.</summary>
    public readonly unsafe struct Notification
    {
        internal Notification(poise_notification* raw)
        {
            Kind = Utf8.Name(raw->kind);
            Time = new Duration(raw->time);
            Machine = Utf8.Name(raw->machine);
            State = Utf8.Name(raw->state);
            Name = Utf8.Name(raw->name);
            Previous = Utf8.Name(raw->previous);
            Playback = Utf8.Name(raw->playback);
            Clip = Utf8.Name(raw->clip);
            MarkerId = Utf8.Name(raw->marker_id);
            Policy = Utf8.Name(raw->policy);
            Args = (raw->args[0], raw->args[1], raw->args[2], raw->args[3]);
        }

        /// <summary>Such as "statechange" or "marker".</summary>
        public string Kind { get; }

        /// <summary>When it happened.</summary>
        public Duration Time { get; }

        /// <summary>The machine that it is from.</summary>
        public string Machine { get; }

        /// <summary>That machine's state.</summary>
        public string State { get; }

        /// <summary>Such as the event or the marker.</summary>
        public string Name { get; }

        /// <summary>The state before a change.</summary>
        public string Previous { get; }

        /// <summary>The id of the playback that it is about.</summary>
        public string Playback { get; }

        /// <summary>That playback's clip.</summary>
        public string Clip { get; }

        /// <summary>The marker's id.</summary>
        public string MarkerId { get; }

        /// <summary>What became of an event that was offered.</summary>
        public string Policy { get; }

        /// <summary>What was dispatched or posted with it.</summary>
        public (double, double, double, double) Args { get; }
    }
}
