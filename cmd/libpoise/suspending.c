//go:build cgo && linux

/* .NET stops a thread for its collector with SIGRTMIN, and its handler needs more room than a
 * signal stack has. As Go starts, it moves every handler to the signal stack, since a goroutine's
 * has less still. So this moves that one back to the thread's own stack, unless the thread is in Go. */
#define _GNU_SOURCE
#include <signal.h>

#if defined(__GLIBC__) && defined(__x86_64__)
#include <stdint.h>
#include <ucontext.h>

enum { RED_ZONE = 128, ALIGNMENT = 16 };

/* The linker gives these: this library's start, and the end of its code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

static struct sigaction theirs;

/* Calls the handler with the stack pointer at top. */
static void call_at(uintptr_t top, long number, siginfo_t *info, void *context) {
    void (*handler)(int, siginfo_t *, void *) = theirs.sa_sigaction;
    __asm__ volatile("xchg %%rsp, %[top]; call *%[handler]; mov %[top], %%rsp"
                     : [top] "+b"(top), [handler] "+a"(handler), "+D"(number), "+S"(info), "+d"(context)
                     :
                     : "rcx", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "memory", "cc");
}

static void relay(int number, siginfo_t *info, void *context) {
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
        theirs.sa_sigaction(number, info, context);
    }
}

/* This runs before Go starts, which leaves alone a handler that is on the signal stack already. */
__attribute__((constructor(102))) static void install_relay(void) {
    if (sigaction(SIGRTMIN, NULL, &theirs) != 0 || (theirs.sa_flags & (SA_SIGINFO | SA_ONSTACK)) != SA_SIGINFO) return;
    if (theirs.sa_handler == SIG_DFL || theirs.sa_handler == SIG_IGN) return;

    struct sigaction ours = theirs;
    ours.sa_sigaction = relay;
    ours.sa_flags |= SA_ONSTACK;
    sigfillset(&ours.sa_mask); /* Another signal would overwrite the context, which stays on the signal stack. */
    sigaction(SIGRTMIN, &ours, NULL);
}
#endif
