//go:build cgo && linux

/* As Go starts, it moves every signal handler to the signal stack, since a goroutine's stack has
 * no room for one, and puts its own in front of those for faults. .NET's handlers do not survive
 * that: they need their thread's own stack, and some never return. This gives them what they need.
 *
 * It does nothing unless the host has a handler for SIGRTMIN like .NET's, which stops a thread
 * for the collector. */
#define _GNU_SOURCE
#include <signal.h>

#if defined(__GLIBC__) && defined(__x86_64__)
#include <stdint.h>
#include <ucontext.h>

enum { RED_ZONE = 128, ALIGNMENT = 16 };

/* The linker gives these: this library's start, and the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

/* Faults that Go code does not raise: it tests a divisor before it divides. */
static const int foreign_faults[] = {SIGFPE, SIGILL, SIGTRAP};
enum { FOREIGN_FAULT_COUNT = sizeof foreign_faults / sizeof *foreign_faults };

/* The host's actions, from before Go. */
static struct sigaction on_suspend, on_bad_address, on_foreign_fault[FOREIGN_FAULT_COUNT];
static int hosted;

/* Calls the handler of SIGRTMIN with the stack pointer at top. */
static void call_at(uintptr_t top, long number, siginfo_t *info, void *context) {
    void (*handler)(int, siginfo_t *, void *) = on_suspend.sa_sigaction;
    __asm__ volatile("xchg %%rsp, %[top]; call *%[handler]; mov %[top], %%rsp"
                     : [top] "+b"(top), [handler] "+a"(handler), "+D"(number), "+S"(info), "+d"(context)
                     :
                     : "rcx", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory", "cc");
}

/* Moves the handler back to the stack that it interrupted, unless that may be a goroutine's. */
static void relay_suspend(int number, siginfo_t *info, void *context) {
    const ucontext_t *interrupted = context;
    const uintptr_t pc = interrupted->uc_mcontext.gregs[REG_RIP];
    const uintptr_t sp = interrupted->uc_mcontext.gregs[REG_RSP];
    const uintptr_t signal_stack = (uintptr_t)interrupted->uc_stack.ss_sp;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);

    const int in_go = pc >= (uintptr_t)__ehdr_start && pc < (uintptr_t)__etext;
    const int was_on_it = sp - signal_stack < interrupted->uc_stack.ss_size;
    const int is_on_it = here - signal_stack < interrupted->uc_stack.ss_size;
    if (is_on_it && !was_on_it && !in_go) {
        call_at((sp - RED_ZONE) / ALIGNMENT * ALIGNMENT, number, info, context);
    } else {
        on_suspend.sa_sigaction(number, info, context);
    }
}

/* Go passes on a fault with every signal blocked. A handler that throws would leave them so. */
static void relay_bad_address(int number, siginfo_t *info, void *context) {
    const ucontext_t *interrupted = context;
    sigset_t blocked = on_bad_address.sa_mask;
    sigaddset(&blocked, number);
    for (int other = 1; other < NSIG; other++) {
        if (sigismember(&interrupted->uc_sigmask, other) == 1) sigaddset(&blocked, other);
    }

    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    on_bad_address.sa_sigaction(number, info, context);
}

/* Reads a signal's action, and returns whether it is a function that takes a context. */
static int has_handler(int number, struct sigaction *action) {
    return sigaction(number, NULL, action) == 0 && (action->sa_flags & SA_SIGINFO) &&
           action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

/* loading.c explains the order of constructors. */
__attribute__((constructor(102))) static void before_go(void) {
    hosted = has_handler(SIGRTMIN, &on_suspend) && !(on_suspend.sa_flags & SA_ONSTACK);
    if (!hosted) return;

    struct sigaction relay = on_suspend;
    relay.sa_sigaction = relay_suspend;
    relay.sa_flags |= SA_ONSTACK;
    sigfillset(&relay.sa_mask); /* Another signal would overwrite the context, which stays on the signal stack. */
    sigaction(SIGRTMIN, &relay, NULL);

    if (has_handler(SIGSEGV, &on_bad_address)) {
        relay = on_bad_address;
        relay.sa_sigaction = relay_bad_address;
        sigaction(SIGSEGV, &relay, NULL);
    }
    for (int i = 0; i < FOREIGN_FAULT_COUNT; i++) sigaction(foreign_faults[i], NULL, &on_foreign_fault[i]);
}

__attribute__((constructor)) static void after_go(void) {
    if (!hosted) return;
    for (int i = 0; i < FOREIGN_FAULT_COUNT; i++) sigaction(foreign_faults[i], &on_foreign_fault[i], NULL);
}
#endif
