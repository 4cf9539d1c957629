using System;

namespace Poise.Interop
{
    /// <summary>
    /// Holds the first exception that a thread's callbacks throw, since none may pass through the
    /// library, until the call that led to them returns.
    /// </summary>
    internal static class Faults
    {
        [ThreadStatic]
        private static Exception? held;

        [ThreadStatic]
        private static int depth; // How many callbacks this thread is inside.

        public static bool Any => held != null;

        /// <summary>Marks the thread as inside a callback, until the result is disposed.</summary>
        public static Scope Enter()
        {
            depth++;
            return default;
        }

        public static void Hold(Exception exception) => held ??= exception;

        /// <summary>Removes and returns what is held. A call from inside a callback gets nothing.</summary>
        public static Exception? Take()
        {
            if (depth > 0)
            {
                return null;
            }
            Exception? taken = held;
            held = null;
            return taken;
        }

        public readonly struct Scope : IDisposable
        {
            public void Dispose() => depth--;
        }
    }
}
