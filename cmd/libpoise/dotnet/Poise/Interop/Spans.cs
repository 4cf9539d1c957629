using System;
using System.Runtime.InteropServices;

namespace Poise.Interop
{
    /// <summary>
    /// Reads spans without ReadOnlySpan's indexer or GetPinnableReference. Debian's Mono gives
    /// those two other signatures than the standard does, so a call of either fails there.
    /// </summary>
    internal static class Spans
    {
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static T At<T>(ReadOnlySpan<T> items, int index) => First(items.Slice(index, 1));
    }
}
