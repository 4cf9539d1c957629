using System;
using static Poise.Interop.Native;

namespace Poise
{
    /// <summary>Why a call failed. Later versions may add codes.</summary>
    public enum ErrorCode
    {
        /// <summary>It did not fail.</summary>
        None = POISE_OK,

        /// <summary>Something that it was given has been disposed of.</summary>
        Handle = POISE_ERROR_HANDLE,

        /// <summary>A bad number, an unknown name or bad text.</summary>
        Argument = POISE_ERROR_ARGUMENT,

        /// <summary>A span is too short, and nothing was written to it.</summary>
        ShortBuffer = POISE_ERROR_SHORT_BUFFER,

        /// <summary>The library is older than this binding, or the process is not 64-bit.</summary>
        Version = POISE_ERROR_VERSION,

        /// <summary>The character or crowd is inside another call.</summary>
        InUse = POISE_ERROR_IN_USE,

        /// <summary>A file is missing or has faults.</summary>
        Load = POISE_ERROR_LOAD,

        /// <summary>A snapshot is damaged, or is of another definition.</summary>
        Snapshot = POISE_ERROR_SNAPSHOT,

        /// <summary>The character lacks the clips, feature, controller, graph or stream for this.</summary>
        NoContent = POISE_ERROR_NO_CONTENT,

        /// <summary>The running action cannot be interrupted.</summary>
        Busy = POISE_ERROR_BUSY,

        /// <summary>There is no room yet.</summary>
        Full = POISE_ERROR_FULL,

        /// <summary>The call does not fit the moment, as when a line has ended.</summary>
        Refused = POISE_ERROR_REFUSED,

        /// <summary>A fault in the library. A character that was in the call can only be disposed of.</summary>
        Internal = POISE_ERROR_INTERNAL,
    }

    /// <summary>A call failed, and unless it says otherwise, changed nothing. The message has a line for each fault.</summary>
    public sealed class PoiseException : Exception
    {
        internal PoiseException(ErrorCode code, string message, Exception? inner = null)
            : base(message, inner) => Code = code;

        /// <summary>Why it failed.</summary>
        public ErrorCode Code { get; }
    }
}
