using System;
using System.Text;

namespace Poise.Interop
{
    /// <summary>A call that writes text, and says how many bytes that needs.</summary>
    internal unsafe delegate int TextCall(byte* text, nuint capacity, nuint* size);

    /// <summary>Text on its way to and from the library.</summary>
    internal static unsafe class Utf8
    {
        private const int Slots = 8192;
        private const int Probes = 8;

        // Threads share this without a lock: an entry never changes, and a lost one is made again.
        private static readonly Entry?[] Remembered = new Entry?[Slots];

        /// <summary>Returns the bytes of a text, with a final zero.</summary>
        public static byte[] Encode(string text)
        {
            if (text is null)
            {
                throw new ArgumentNullException(nameof(text));
            }
            if (text.Contains('\0', StringComparison.Ordinal))
            {
                throw new PoiseException(ErrorCode.Argument, "the text has a zero character, which would cut it short");
            }
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string Decode(byte* text) => Encoding.UTF8.GetString(Bytes(text));

        public static string[] Decode(byte** texts, nuint count)
        {
            var all = new string[count];
            for (int i = 0; i < all.Length; i++)
            {
                all[i] = Decode(texts[i]);
            }
            return all;
        }

        /// <summary>Decodes a name, and allocates only the first time that it meets it.</summary>
        public static string Name(byte* text)
        {
            Span<byte> bytes = Bytes(text);
            uint hash = 2166136261; // FNV-1a.
            foreach (byte b in bytes)
            {
                hash = (hash ^ b) * 16777619;
            }

            // If every slot that it may have is taken, it replaces the last.
            uint slot = 0;
            for (uint probe = 0; probe < Probes; probe++)
            {
                slot = (hash + probe) % Slots;
                Entry? entry = Remembered[slot];
                if (entry is null)
                {
                    break;
                }
                if (bytes.SequenceEqual(entry.Bytes))
                {
                    return entry.Text;
                }
            }

            var made = new Entry(bytes);
            Remembered[slot] = made;
            return made.Text;
        }

        /// <summary>Returns what a call writes, however long that is.</summary>
        public static string Read(LibraryHandle? owner, TextCall call)
        {
            nuint size = 1024;
            while (true)
            {
                var buffer = new byte[size];
                fixed (byte* text = buffer)
                {
                    int status = call(text, size, &size);
                    if (status != Native.POISE_ERROR_SHORT_BUFFER)
                    {
                        LibraryHandle.Check(owner, status);
                        return Decode(text);
                    }
                }
            }
        }

        private static Span<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return new Span<byte>(text, length);
        }

        private sealed class Entry
        {
            public Entry(ReadOnlySpan<byte> bytes)
            {
                Bytes = bytes.ToArray();
                Text = Encoding.UTF8.GetString(bytes);
            }

            public byte[] Bytes { get; }

            public string Text { get; }
        }
    }
}
