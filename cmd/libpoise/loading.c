//go:build cgo && unix

/* Go starts its first thread from a constructor, and every thread of its own
 * inherits that one's floating-point modes. So the loading thread has the default
 * modes from before that constructor until after it. Go's object is linked first,
 * which orders those without a priority. On Windows, threads inherit no modes. */
#include <fenv.h>

static fenv_t theirs;

__attribute__((constructor(101))) static void before_go(void) {
    fegetenv(&theirs);
    fesetenv(FE_DFL_ENV);
}

__attribute__((constructor)) static void after_go(void) { fesetenv(&theirs); }
