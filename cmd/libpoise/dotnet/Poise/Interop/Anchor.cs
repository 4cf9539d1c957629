using System;
using System.Runtime.InteropServices;

namespace Poise.Interop
{
    /// <summary>
    /// A user pointer that leads a callback to an object. It holds for as long as the anchor
    /// is reachable, and does not itself keep anything from being collected.
    /// </summary>
    internal sealed unsafe class Anchor
    {
        private GCHandle handle;

        public Anchor(object target)
        {
            Target = target;
            handle = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Anchor() => handle.Free();

        public object Target { get; }

        public void* User => (void*)GCHandle.ToIntPtr(handle);

        public static T TargetOf<T>(void* user) => (T)((Anchor)GCHandle.FromIntPtr((IntPtr)user).Target!).Target;
    }
}
