using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Poise.Interop;

namespace Poise
{
    /// <summary>
    /// Something that the library holds for you. Dispose of it when you are done, or else the
    /// collector will. To use it afterwards throws <see cref="ObjectDisposedException"/>.
    /// </summary>
    public abstract class LibraryHandle : SafeHandle
    {
        private protected LibraryHandle(ulong value)
            : base(IntPtr.Zero, ownsHandle: true) => Value = value;

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        // The library refuses a handle that is freed or in use, so calls need not count references.
        internal ulong Value
        {
            get => (ulong)(long)handle;
            private protected set => handle = (IntPtr)(long)value;
        }

        /// <summary>Throws for a call that failed, or whose callback threw.</summary>
        internal static void Check(LibraryHandle? owner, int status)
        {
            if (status != Native.POISE_OK || Faults.Any)
            {
                Throw(owner, status);
            }
            GC.KeepAlive(owner); // It must not be collected during the call.
        }

        internal void Check(int status) => Check(this, status);

        /// <summary>Returns false if the call failed with this code, and throws for any other.</summary>
        internal bool Try(int status, ErrorCode expected)
        {
            bool failed = status == (int)expected;
            Check(failed ? Native.POISE_OK : status);
            return !failed;
        }

        /// <summary>Frees it. If it is inside another call, this throws and leaves it as it was.</summary>
        /// <param name="disposing">False if the collector is calling.</param>
        protected override void Dispose(bool disposing)
        {
            if (disposing && !IsInvalid)
            {
                int status = Free();
                if (status == Native.POISE_ERROR_IN_USE)
                {
                    Check(status);
                }

                ulong value = Value;
                Value = 0;
                Freed(value);
            }
            base.Dispose(disposing);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Free() != Native.POISE_ERROR_IN_USE;

        private protected abstract int Free();

        private protected virtual void Freed(ulong value)
        {
        }

        private static unsafe void Throw(LibraryHandle? owner, int status)
        {
            Exception? thrown = Faults.Take();
            if (status == Native.POISE_ERROR_HANDLE && owner is { IsInvalid: true })
            {
                throw new ObjectDisposedException(owner.GetType().Name);
            }
            if (status != Native.POISE_OK)
            {
                throw new PoiseException((ErrorCode)status, Utf8.Decode(Native.poise_last_error()), thrown);
            }
            if (thrown != null)
            {
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
        }
    }
}
