using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Poise.Interop
{
    /// <summary>Has IL2CPP compile an entry for a method. It knows the attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>A pointer to a static method, which is valid while this is reachable.</summary>
    internal sealed class Callback<T>
        where T : Delegate
    {
        public Callback(T method)
        {
            Method = method;
            Pointer = Marshal.GetFunctionPointerForDelegate(method);
        }

        public T Method { get; }

        public IntPtr Pointer { get; }

        /// <summary>Returns the pointer, or null if the user gave nothing for it to call.</summary>
        public IntPtr For(Delegate? given) => given is null ? IntPtr.Zero : Pointer;
    }

    /// <summary>Every way from the library into C#. Each is static, and lets no exception out.</summary>
    internal static unsafe class Callbacks
    {
        public static readonly Callback<poise_read_func> Read = new(OnRead);
        public static readonly Callback<poise_factory_func> Make = new(OnMake);
        public static readonly Callback<poise_action_func> Action = new(OnAction);
        public static readonly Callback<poise_entry_func> Entry = new(OnEntry);
        public static readonly Callback<poise_update_func> Update = new(OnUpdate);
        public static readonly Callback<poise_notice_func> Enter = new(OnEnter);
        public static readonly Callback<poise_notice_func> Exit = new(OnExit);
        public static readonly Callback<poise_notice_func> Cancel = new(OnCancel);
        public static readonly Callback<poise_code_action_func> CodeAction = new(OnCodeAction);
        public static readonly Callback<poise_ground_func> Ground = new(OnGround);
        public static readonly Callback<poise_listen_func> Listen = new(OnListen);

        // The functions below capture nothing, so that a callback allocates nothing.
        private delegate int Body<T>(T target, void* first, void* second);

        /// <summary>Runs a body on what a user pointer leads to. If that throws, it returns 0.</summary>
        private static int Guard<T>(void* user, void* first, void* second, Body<T> body)
        {
            using Faults.Scope scope = Faults.Enter();
            try
            {
                return body(Anchor.TargetOf<T>(user), first, second);
            }
            catch (Exception exception)
            {
                Faults.Hold(exception);
                return 0;
            }
        }

        private static int Notice(NoticeFunc? function, void* tick)
        {
            function?.Invoke(new CodeTick((poise_code_tick*)tick));
            return 0;
        }

        [MonoPInvokeCallback(typeof(poise_read_func))]
        private static int OnRead(void* user, poise_file* file) =>
            Guard<Loader>(user, file, null, static (loader, file, _) => loader.Read((poise_file*)file) ? 1 : 0);

        [MonoPInvokeCallback(typeof(poise_factory_func))]
        private static byte* OnMake(void* user, ulong setup, byte* state, int id, poise_code* code)
        {
            var (loader, factory) = Anchor.TargetOf<Tuple<Loader, StateFactory>>(user);
            using Faults.Scope scope = Faults.Enter();
            try
            {
                loader.Fill(code, factory(new Setup(setup, Utf8.Decode(state), id)));
                return null;
            }
            catch (Exception exception)
            {
                Faults.Hold(exception);
                return loader.Pin(exception.Message.Replace('\0', ' '));
            }
        }

        [MonoPInvokeCallback(typeof(poise_action_func))]
        private static int OnAction(void* user, ulong turn, byte* action) =>
            Guard<Loader>(user, &turn, action, static (loader, turn, action) =>
                loader.Action!(new Turn(*(ulong*)turn), Utf8.Name((byte*)action)) ? 1 : 0);

        [MonoPInvokeCallback(typeof(poise_entry_func))]
        private static void OnEntry(void* user, poise_code_frame* frame) =>
            _ = Guard<StateCode>(user, frame, null, static (code, frame, _) =>
            {
                code.Entry?.Invoke(new CodeFrame((poise_code_frame*)frame));
                return 0;
            });

        [MonoPInvokeCallback(typeof(poise_update_func))]
        private static void OnUpdate(void* user, poise_code_tick* tick, poise_code_frame* frame) =>
            _ = Guard<StateCode>(user, tick, frame, static (code, tick, frame) =>
            {
                code.Update?.Invoke(new CodeTick((poise_code_tick*)tick), new CodeFrame((poise_code_frame*)frame));
                return 0;
            });

        [MonoPInvokeCallback(typeof(poise_notice_func))]
        private static void OnEnter(void* user, poise_code_tick* tick) =>
            _ = Guard<StateCode>(user, tick, null, static (code, tick, _) => Notice(code.Enter, tick));

        [MonoPInvokeCallback(typeof(poise_notice_func))]
        private static void OnExit(void* user, poise_code_tick* tick) =>
            _ = Guard<StateCode>(user, tick, null, static (code, tick, _) => Notice(code.Exit, tick));

        [MonoPInvokeCallback(typeof(poise_notice_func))]
        private static void OnCancel(void* user, poise_code_tick* tick) =>
            _ = Guard<StateCode>(user, tick, null, static (code, tick, _) => Notice(code.Cancel, tick));

        [MonoPInvokeCallback(typeof(poise_code_action_func))]
        private static int OnCodeAction(void* user, poise_code_tick* tick, byte* action) =>
            Guard<StateCode>(user, tick, action, static (code, tick, action) =>
                code.Action!(new CodeTick((poise_code_tick*)tick), Utf8.Name((byte*)action)) ? 1 : 0);

        [MonoPInvokeCallback(typeof(poise_ground_func))]
        private static int OnGround(void* user, Vector3* at, Ground* ground) =>
            Guard<GroundFunc>(user, at, ground, static (function, at, ground) =>
                function(*(Vector3*)at, out *(Ground*)ground) ? 1 : 0);

        [MonoPInvokeCallback(typeof(poise_listen_func))]
        private static void OnListen(void* user, ulong character, poise_notification* notification) =>
            _ = Guard<Controller>(user, notification, null, static (controller, notification, _) =>
            {
                controller.Tell(new Notification((poise_notification*)notification));
                return 0;
            });
    }
}
