/* What the tests in C share. */
#include <stdio.h>
#include <string.h>

#include "poise.h"

#define DT INT64_C(16666667)
#define SECOND INT64_C(1000000000)
#define JOINTS 128 /* More than the mannequin has. */

static int checks, failures;

static void verify(int holds, const char *what, const char *file, int line) {
    __atomic_fetch_add(&checks, 1, __ATOMIC_RELAXED);
    if (!holds) {
        __atomic_fetch_add(&failures, 1, __ATOMIC_RELAXED);
        fprintf(stderr, "%s:%d: %s\n    last error: %s\n", file, line, what, poise_last_error());
    }
}

#define CHECK(x) verify(!!(x), #x, __FILE__, __LINE__)
#define OK(call) CHECK((call) == POISE_OK)
#define FAILS(call, code, words) CHECK((call) == POISE_ERROR_##code && strstr(poise_last_error(), words))
#define SIZED(type, name) type name = {.size = sizeof(type)}

static poise_character make(poise_definition d, uint64_t seed) {
    poise_character c = 0;
    OK(poise_character_new(d, seed, &c));
    return c;
}

static uint64_t checksum(poise_character c) {
    uint64_t sum = 0;
    OK(poise_get_checksum(c, &sum));
    return sum;
}

static poise_state state_of(poise_character c) {
    SIZED(poise_state, s);
    OK(poise_get_state(c, &s));
    return s;
}

static void run(poise_character c, int ticks) {
    poise_status status = POISE_OK;
    while (ticks--) status |= poise_tick(c, DT);
    OK(status);
}

static poise_definition from_text(const char *text) {
    poise_file file = {"c.yaml", text, strlen(text)};
    poise_load_options o = {.size = sizeof o, .files = &file, .file_count = 1};
    poise_definition d = 0;
    OK(poise_load("c.yaml", &o, &d));
    return d;
}

/* A typed call on c has the effect of some text on twin. */
#define SAME(call, text)                           \
    OK((call) | poise_command(twin, text));        \
    run(c, 20), run(twin, 20);                     \
    CHECK(checksum(c) == checksum(twin))
