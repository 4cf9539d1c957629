using System;
using System.Numerics;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Hears a controller. It may command and ask the character, but not tick, save, restore or dispose of it.</summary>
    public delegate void Listener(Character character, in Notification notification);

    /// <summary>
    /// A character's state machines, each named by its index among the definition's. Their
    /// notifications are among the character's events. What is not here goes through <see cref="Character.Command"/>.
    /// </summary>
    public sealed unsafe class Controller
    {
        private const int UsualSampleCount = 8;

        private readonly Character character;
        private PlaybackSample[] samples = Array.Empty<PlaybackSample>();
        private Listener? listeners;
        private Anchor? anchor;

        internal Controller(Character character) => this.character = character;

        /// <summary>Comes with each notification as it happens. What a listener tells the controller happens in the same instant.</summary>
        public event Listener Notified
        {
            add => Listen(listeners + value);
            remove => Listen(listeners - value);
        }

        /// <summary>The machines' root motion in the last tick: travel in the frame that the root had, and then a turn.</summary>
        public (Vector3 Travel, float Yaw) Motion
        {
            get
            {
                Vector3 travel;
                float yaw;
                character.Check(poise_controller_get_motion(character.Value, &travel, &yaw));
                return (travel, yaw);
            }
        }

        /// <summary>Writes a parameter.</summary>
        public void Set(Id parameter, double value) => character.Check(poise_controller_set_by_id(character.Value, parameter.Value, value));

        /// <summary>Writes a boolean parameter.</summary>
        public void Set(Id parameter, bool value) => Set(parameter, value ? 1 : 0);

        /// <summary>Reads a parameter. A boolean is 0 or 1.</summary>
        public double Parameter(Id parameter)
        {
            double value;
            character.Check(poise_controller_get_parameter_by_id(character.Value, parameter.Value, &value));
            return value;
        }

        /// <summary>Offers an event to the machines now, with up to four numbers, and returns whether one took it.</summary>
        public bool Dispatch(Id name, ReadOnlySpan<double> args = default)
        {
            int handled;
            fixed (double* first = &Spans.First(args))
            {
                character.Check(poise_controller_dispatch(character.Value, name.Text, first, (nuint)args.Length, &handled));
            }
            return handled != 0;
        }

        /// <summary>Puts an event in the mailbox, and keeps it for up to ttl until something would handle it.</summary>
        public void Post(Id name, Duration ttl, ReadOnlySpan<double> args = default)
        {
            fixed (double* first = &Spans.First(args))
            {
                character.Check(poise_controller_post(character.Value, name.Text, ttl.Nanoseconds, first, (nuint)args.Length));
            }
        }

        /// <summary>Gives a machine's leaf state, or "" if it has none.</summary>
        public Id State(int machine = 0)
        {
            uint state;
            character.Check(poise_controller_get_state_id(character.Value, (nuint)machine, &state));
            return new Id(state);
        }

        /// <summary>Says whether a state is a current leaf or an ancestor of one.</summary>
        public bool In(Id state)
        {
            int answer;
            character.Check(poise_controller_get_in(character.Value, state.Value, &answer));
            return answer != 0;
        }

        /// <summary>Says whether a rule of this name leads from a current state.</summary>
        public bool Available(Id rule)
        {
            int answer;
            character.Check(poise_controller_get_available(character.Value, rule.Value, &answer));
            return answer != 0;
        }

        /// <summary>Says whether a live playback of a machine is inside a marker's window.</summary>
        public bool WindowOpen(Id marker, int machine = 0)
        {
            int open;
            character.Check(poise_controller_get_window_open_by_id(character.Value, (nuint)machine, marker.Value, &open));
            return open != 0;
        }

        /// <summary>Gives what a machine is playing, oldest first. The next call overwrites the span.</summary>
        public Span<PlaybackSample> Samples(int machine = 0)
        {
            nuint count = 0;
            while (!character.Try(ReadSamples(machine, &count), ErrorCode.ShortBuffer))
            {
                samples = new PlaybackSample[Math.Max(2 * (int)count, UsualSampleCount)];
            }
            return samples.AsSpan(0, (int)count);
        }

        /// <summary>Sets or moves the target that plays name in their warpTo.</summary>
        public void SetWarpTarget(Id name, WarpTarget target)
        {
            poise_warp_target raw = target.ToRaw();
            character.Check(poise_controller_set_warp_target(character.Value, name.Value, &raw));
        }

        /// <summary>Forgets such a target.</summary>
        public void ClearWarpTarget(Id name) => character.Check(poise_controller_set_warp_target(character.Value, name.Value, null));

        /// <summary>Gives what steers whichever live playback has an id.</summary>
        public Playback Playback(Id id) => new(character, id);

        internal bool HasListeners => listeners != null;

        internal void Tell(in Notification notification) => listeners?.Invoke(character, notification);

        internal void Forget() => listeners = null;

        private void Listen(Listener? all)
        {
            // The library has one function for all listeners, so it hears only of the first and the last.
            if ((all is null) != (listeners is null) && !(all is null && character.IsInvalid))
            {
                anchor ??= new Anchor(this);
                character.Check(poise_controller_listen(character.Value, Callbacks.Listen.For(all), anchor.User));
            }
            listeners = all;
        }

        private int ReadSamples(int machine, nuint* count)
        {
            fixed (PlaybackSample* first = samples)
            {
                return poise_controller_get_samples(character.Value, (nuint)machine, (poise_sample*)first, (nuint)samples.Length, count);
            }
        }
    }
}
