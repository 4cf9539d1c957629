using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Poise.Interop;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>
    /// Many characters of one definition, ticked and posed together. To dispose of a member takes it
    /// out, and to dispose of the crowd disposes of them all.
    /// </summary>
    public sealed unsafe class Crowd : LibraryHandle
    {
        private readonly Dictionary<ulong, Character> members = new();
        private readonly poise_crowd_state buffers;
        private readonly ulong[] eventfulValues;
        private readonly Character[] eventful;
        private readonly bool threaded;

        internal Crowd(Definition definition, CrowdOptions options)
            : base(Make(definition, options))
        {
            var state = poise_crowd_state.Sized;
            Check(poise_crowd_get_state(Value, &state));
            buffers = state;

            Definition = definition;
            threaded = options.Threads > 1;
            eventfulValues = new ulong[Capacity];
            eventful = new Character[Capacity];
        }

        /// <summary>What its members are made from.</summary>
        public Definition Definition { get; }

        /// <summary>How many places it has.</summary>
        public int Capacity => (int)buffers.capacity;

        /// <summary>How many members it has.</summary>
        public int Count => members.Count;

        /// <summary>How many matrices each place has.</summary>
        public int Stride => (int)buffers.stride;

        /// <summary>
        /// The matrices of every place; a free one's are zero. This is the library's own memory, so
        /// hold on to the crowd, and do not dispose of it, while you use the span.
        /// </summary>
        public ReadOnlySpan<Matrix4x4> Matrices => Lend(buffers.matrices, Capacity * Stride);

        /// <summary>The root of every place, in the library's memory as <see cref="Matrices"/> are.</summary>
        public ReadOnlySpan<Matrix4x4> Roots => Lend(buffers.roots, Capacity);

        /// <summary>Gives a new member, whose place is its <see cref="Character.Index"/>. With no room, it fails with <see cref="ErrorCode.Full"/>.</summary>
        public Character Add(ulong seed = 0)
        {
            ulong value;
            nuint index;
            Check(poise_crowd_add(Value, seed, &value, &index));

            var member = new Character(Definition, value, this, (int)index);
            lock (members)
            {
                members[value] = member;
            }
            return member;
        }

        /// <summary>Ticks and poses every member. While any has a callback, this thread does all of the work.</summary>
        public void Tick(Duration dt)
        {
            // Mono cannot exit once one of the library's threads has called C#.
            if (threaded && AnyCallsBack())
            {
                Tick(0, Capacity, dt);
            }
            else
            {
                Check(poise_crowd_tick(Value, dt.Nanoseconds));
            }
        }

        /// <summary>Does the same for the places from first to before end, on this thread. Jobs may tick separate ranges at once.</summary>
        public void Tick(int first, int end, Duration dt) => Check(poise_crowd_tick_range(Value, (nuint)first, (nuint)end, dt.Nanoseconds));

        /// <summary>Gives the members whose last tick had events, in order of place. The next call overwrites the span.</summary>
        public Span<Character> Eventful()
        {
            nuint count;
            fixed (ulong* first = eventfulValues)
            {
                Check(poise_crowd_get_eventful(Value, first, (nuint)Capacity, &count));
            }

            lock (members)
            {
                for (int i = 0; i < (int)count; i++)
                {
                    eventful[i] = members[eventfulValues[i]];
                }
            }
            return eventful.AsSpan(0, (int)count);
        }

        /// <summary>Gives a member one of the levels of detail, by its index.</summary>
        public void SetDetail(Character member, int detail) => member.Check(poise_crowd_set_detail(ValueOf(member), detail));

        /// <summary>Poses a member that leaves nothing out once in this many ticks, or with 0, never.</summary>
        public void PoseEvery(Character member, int ticks) => member.Check(poise_crowd_pose_every(ValueOf(member), ticks));

        /// <summary>Moves the origin under every member.</summary>
        public void ShiftOrigin(Vector3 origin) => Check(poise_crowd_shift_origin(Value, &origin));

        internal void Vacate(ulong member)
        {
            lock (members)
            {
                members.Remove(member);
            }
        }

        private protected override int Free() => poise_crowd_free(Value);

        private protected override void Freed(ulong value)
        {
            foreach (Character member in members.Values)
            {
                member.Forget();
            }
            members.Clear();
        }

        private static ulong Make(Definition definition, CrowdOptions options)
        {
            Id[] stops = options.Details.SelectMany(detail => detail.StopAt).ToArray();
            var details = new poise_detail[options.Details.Count];
            fixed (Id* firstStop = stops)
            fixed (poise_detail* firstDetail = details)
            {
                uint* next = (uint*)firstStop;
                for (int i = 0; i < details.Length; i++)
                {
                    Detail detail = options.Details[i];
                    details[i] = new poise_detail { stop_at = next, stop_at_count = (nuint)detail.StopAt.Count, flags = detail.Flags, every = detail.Every };
                    next += detail.StopAt.Count;
                }

                var raw = poise_crowd_options.Sized;
                raw.capacity = options.Capacity;
                raw.threads = options.Threads;
                raw.output = (int)options.Output;
                raw.skin = options.Skin;
                raw.details = firstDetail;
                raw.detail_count = (nuint)details.Length;

                ulong crowd;
                definition.Check(poise_crowd_new(definition.Value, &raw, &crowd));
                return crowd;
            }
        }

        private bool AnyCallsBack()
        {
            lock (members)
            {
                foreach (Character member in members.Values)
                {
                    if (member.CallsBack)
                    {
                        return true;
                    }
                }
                return false;
            }
        }

        private ulong ValueOf(Character member) =>
            member.Crowd == this ? member.Value : throw new PoiseException(ErrorCode.Argument, "the character is not of this crowd");

        private ReadOnlySpan<Matrix4x4> Lend(Matrix4x4* first, int count) =>
            IsInvalid ? throw new ObjectDisposedException(nameof(Crowd)) : new ReadOnlySpan<Matrix4x4>(first, count);
    }
}
