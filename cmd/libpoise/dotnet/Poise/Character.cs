using System;
using System.Buffers;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>
    /// One animated character. In each tick, command it, tick it, and read its pose and events.
    /// It takes one call at a time, from any thread. Units are metres and radians, with +Y up; a
    /// character faces +Z, and positive yaw turns towards +X.
    /// </summary>
    public sealed unsafe partial class Character : LibraryHandle
    {
        private const int UsualEventCount = 16;

        private poise_event[] rawEvents = Array.Empty<poise_event>();
        private CharacterEvent[] events = Array.Empty<CharacterEvent>();

        internal Character(Definition definition, ulong value, Crowd? crowd = null, int index = -1)
            : base(value)
        {
            Definition = definition;
            Crowd = crowd;
            Index = index;
            Presenter = new Presenter(this);
            Speech = new Speech(this);
            Controller = new Controller(this);
            Graph = new Graph(this);
            Conversation = new Conversation(this);
        }

        /// <summary>What it was made from.</summary>
        public Definition Definition { get; }

        /// <summary>The crowd that it is a member of, or null.</summary>
        public Crowd? Crowd { get; }

        /// <summary>Its place in its crowd's buffers, or -1.</summary>
        public int Index { get; }

        /// <summary>Its poses between ticks.</summary>
        public Presenter Presenter { get; }

        /// <summary>Its queue of lines.</summary>
        public Speech Speech { get; }

        /// <summary>Its state machines. Without any, their calls fail with <see cref="ErrorCode.NoContent"/>.</summary>
        public Controller Controller { get; }

        /// <summary>Its state graph. Without one, the calls fail with <see cref="ErrorCode.NoContent"/>.</summary>
        public Graph Graph { get; }

        /// <summary>Its conversation. Without one, the calls fail with <see cref="ErrorCode.NoContent"/>.</summary>
        public Conversation Conversation { get; }

        /// <summary>Its root and what it is doing, as of now. Each use asks the library.</summary>
        public CharacterState State
        {
            get
            {
                var state = poise_state.Sized;
                Check(poise_get_state(Value, &state));
                return new CharacterState(state, Definition);
            }
        }

        /// <summary>The sum of its ticks.</summary>
        public Duration Now => State.Now;

        internal bool CallsBack => groundAnchor != null || Controller.HasListeners || Definition.CallsBack;

        /// <summary>Ticks characters of any definitions and poses them, on this thread. If any is at fault, none is ticked.</summary>
        public static void TickMany(ReadOnlySpan<Character> characters, Duration dt, in Output output = default)
        {
            ulong[] values = ArrayPool<ulong>.Shared.Rent(characters.Length);
            try
            {
                for (int i = 0; i < characters.Length; i++)
                {
                    values[i] = Spans.At(characters, i).Value;
                }
                fixed (ulong* first = values)
                {
                    Check(null, output.Pinned((First: (IntPtr)first, characters.Length, dt), static (given, pinned) =>
                        poise_tick_many((ulong*)given.First, (nuint)given.Length, given.dt.Nanoseconds, pinned)));
                }
            }
            finally
            {
                ArrayPool<ulong>.Shared.Return(values);
            }

            for (int i = 0; i < characters.Length; i++)
            {
                GC.KeepAlive(Spans.At(characters, i));
            }
        }

        /// <summary>Advances by dt, from 0 to 24 hours. It decides, and does not pose.</summary>
        public void Tick(Duration dt) => Check(poise_tick(Value, dt.Nanoseconds));

        /// <summary>Writes the pose as of the last tick. That changes nothing, so a server can leave it out.</summary>
        public void PoseInto(in Output output) => Check(output.Pinned(Value, static (value, pinned) => poise_pose(value, pinned)));

        /// <summary>Gives the last tick's events in order of time. The next call overwrites the span.</summary>
        public Span<CharacterEvent> Events()
        {
            nuint count = 0;
            while (!Try(ReadEvents(&count), ErrorCode.ShortBuffer))
            {
                rawEvents = new poise_event[Math.Max(2 * (int)count, UsualEventCount)];
                events = new CharacterEvent[rawEvents.Length];
            }

            for (int i = 0; i < (int)count; i++)
            {
                events[i] = new CharacterEvent(rawEvents[i]);
            }
            GC.KeepAlive(this); // The events' text was its own.
            return events.AsSpan(0, (int)count);
        }

        /// <summary>Gives the payload of one of those events as JSON, which is "null" if it has none.</summary>
        public string EventPayload(int index) =>
            Utf8.Read(this, (text, capacity, size) => poise_get_event_payload(Value, (nuint)index, text, capacity, size));

        /// <summary>
        /// Gives the commands of a scenario's script item, in YAML or JSON and in a scenario's seconds
        /// and degrees, such as "{cue: greeting, face: 90}". This reaches every command, but allocates.
        /// A command that is refused does not undo the others.
        /// </summary>
        public void Command(string text)
        {
            fixed (byte* bytes = Utf8.Encode(text))
            {
                Check(poise_command(Value, bytes));
            }
        }

        /// <summary>Makes it as new, without allocating. That drops its speech, listeners and ground function.</summary>
        public void Reset(ulong seed = 0)
        {
            Check(poise_reset(Value, seed));
            Controller.Forget();
            groundAnchor = null;
        }

        /// <summary>Gives what a port asked for in the last tick, and its greatest share of any joint.</summary>
        public (float Desired, float Weight) Weight(Id port)
        {
            float desired;
            float weight;
            Check(poise_get_weight(Value, port.Text, &desired, &weight));
            return (desired, weight);
        }

        /// <summary>Writes the same for each of the definition's ports.</summary>
        public void Weights(Span<float> desired, Span<float> weights)
        {
            fixed (float* firstDesired = desired, firstWeight = weights)
            {
                Check(poise_get_weights(Value, firstDesired, firstWeight, (nuint)Math.Min(desired.Length, weights.Length)));
            }
        }

        /// <summary>Gives the window of a marker. With the joint -1, its weight is the greatest of any joint.</summary>
        public MarkerWindow Window(Id marker, int joint = -1)
        {
            var window = poise_window.Sized;
            Check(poise_get_window(Value, marker.Value, joint, &window));
            return new MarkerWindow(window);
        }

        /// <summary>Gives a curve's value as of the last tick, or 0 if no clip that is playing has it.</summary>
        public float Curve(Id curve)
        {
            float value;
            Check(poise_get_curve(Value, curve.Value, &value));
            return value;
        }

        /// <summary>Gives the config in force as JSON, with the keys of a character file.</summary>
        public string Config() => Utf8.Read(this, (text, capacity, size) => poise_get_config(Value, text, capacity, size));

        /// <summary>Says in words what put a joint where it is, or what gave one of that joint's morph targets its weight.</summary>
        public string Explain(int joint, int morph = -1) =>
            Utf8.Read(this, (text, capacity, size) => poise_explain(Value, joint, morph, text, capacity, size));

        /// <summary>Takes note that its crowd has freed it.</summary>
        internal void Forget()
        {
            Value = 0;
            Dispose();
        }

        private protected override int Free() => poise_character_free(Value);

        private protected override void Freed(ulong value) => Crowd?.Vacate(value);

        private int ReadEvents(nuint* count)
        {
            fixed (poise_event* first = rawEvents)
            {
                return poise_get_events(Value, first, (nuint)rawEvents.Length, (nuint)sizeof(poise_event), count);
            }
        }
    }
}
