using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Poise.Interop
{
    /// <summary>
    /// Turns a load's options into the library's. Its definition keeps it afterwards, since
    /// it holds what the graph's callbacks lead to.
    /// </summary>
    internal sealed unsafe class Loader
    {
        private readonly List<Anchor> anchors = new();
        private readonly List<GCHandle> pins = new(); // Until the load ends.
        private Func<string, byte[]?>? read;

        public ActionFunc? Action { get; private set; }

        /// <summary>Whether a tick may call C#.</summary>
        public bool CallsBack { get; private set; }

        /// <summary>Returns the status of the load.</summary>
        public int Load(string path, LoadOptions options, ulong* loaded)
        {
            read = options.Read;
            Action = options.Action;
            CallsBack = Action != null;
            try
            {
                poise_file[] files = options.Files.Select(file => FileOf(file.Key, file.Value)).ToArray();
                poise_gains[] gains = options.Gains.Select(joint => GainsOf(joint.Key, joint.Value)).ToArray();
                poise_factory[] factories = FactoriesOf(options);

                var given = poise_load_options.Sized;
                given.files = Pin(files);
                given.file_count = (nuint)files.Length;
                given.read = Callbacks.Read.For(read);
                given.user = UserFor(this);
                given.factories = Pin(factories);
                given.factory_count = (nuint)factories.Length;
                given.action = Callbacks.Action.For(Action);
                given.gains = Pin(gains);
                given.gains_count = (nuint)gains.Length;
                return Native.poise_load(Pin(path), &given, loaded);
            }
            finally
            {
                read = null;
                pins.ForEach(pin => pin.Free());
                pins.Clear();
            }
        }

        public bool Read(poise_file* file)
        {
            byte[]? data = read!(Utf8.Decode(file->name));
            if (data is null)
            {
                return false;
            }
            file->data = Pin(data);
            file->size = (nuint)data.Length;
            return true;
        }

        public void Fill(poise_code* code, StateCode given)
        {
            StateCode copy = given?.Copy() ?? throw new InvalidOperationException("the factory returned null");
            CallsBack = true;
            code->user = UserFor(copy);
            code->entry = Callbacks.Entry.For(copy.Entry);
            code->update = Callbacks.Update.For(copy.Update);
            code->enter = Callbacks.Enter.For(copy.Enter);
            code->exit = Callbacks.Exit.For(copy.Exit);
            code->cancel = Callbacks.Cancel.For(copy.Cancel);
            code->action = Callbacks.CodeAction.For(copy.Action);
            code->running = copy.Running ? 1 : 0;
        }

        public byte* Pin(string text) => Pin(Utf8.Encode(text));

        private T* Pin<T>(T[] items)
            where T : unmanaged
        {
            if (items.Length == 0)
            {
                return null;
            }
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            pins.Add(pin);
            return (T*)pin.AddrOfPinnedObject();
        }

        private void* UserFor(object target)
        {
            var anchor = new Anchor(target);
            anchors.Add(anchor);
            return anchor.User;
        }

        private poise_file FileOf(string name, byte[] data) =>
            new() { name = Pin(name), data = Pin(data), size = (nuint)data.Length };

        private poise_gains GainsOf(string joint, (float Kp, float Kd) gains) =>
            new() { joint = Pin(joint), kp = gains.Kp, kd = gains.Kd };

        private poise_factory[] FactoriesOf(LoadOptions options)
        {
            var all = options.Factories.Select(named => FactoryOf(Pin(named.Key), named.Value)).ToList();
            if (options.Fallback != null)
            {
                all.Add(FactoryOf(null, options.Fallback));
            }
            return all.ToArray();
        }

        private poise_factory FactoryOf(byte* name, StateFactory factory) =>
            new() { name = name, make = Callbacks.Make.Pointer, user = UserFor(Tuple.Create(this, factory)) };
    }
}
