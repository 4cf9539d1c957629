//go:build cgo

#include "bridge.h"

/* What each thread keeps is on the heap and found by a key. A thread-local variable would count
 * against the little static room that dlopen has for this library, and on Windows need another DLL. */
typedef struct {
    poise_character hearing; /* The one whose listener the thread is in, or 0. */
    size_t capacity;
    char text[]; /* Its message. */
} thread_state;

#ifdef _WIN32
#include <windows.h>

static DWORD key;
static INIT_ONCE once = INIT_ONCE_STATIC_INIT;

static void WINAPI drop(void *state) { free(state); }

static BOOL CALLBACK make_key(INIT_ONCE *o, void *parameter, void **context) {
    (void)o, (void)parameter, (void)context;
    key = FlsAlloc(drop);
    return key != FLS_OUT_OF_INDEXES;
}

static int have_key(void) { return InitOnceExecuteOnce(&once, make_key, NULL, NULL); }
static thread_state *get(void) { return have_key() ? FlsGetValue(key) : NULL; }
static int set(thread_state *state) { return have_key() && FlsSetValue(key, state); }
#else
#include <pthread.h>

static pthread_key_t key;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int made;

static void make_key(void) { made = pthread_key_create(&key, free) == 0; }
static int have_key(void) { return pthread_once(&once, make_key) == 0 && made; }
static thread_state *get(void) { return have_key() ? pthread_getspecific(key) : NULL; }
static int set(thread_state *state) { return have_key() && pthread_setspecific(key, state) == 0; }
#endif

char *bridge_message_room(size_t size) {
    thread_state *old = get(), *state;
    if (old && old->capacity >= size) return old->text;
    if (old) old->text[0] = 0;
    state = malloc(sizeof *state + size);
    if (!state || !set(state)) {
        free(state);
        return NULL;
    }
    state->hearing = old ? old->hearing : 0;
    state->capacity = size;
    state->text[0] = 0;
    free(old);
    return state->text;
}

const char *bridge_message(void) {
    thread_state *state = get();
    return state ? state->text : "";
}

typedef struct lasting { struct lasting *next; uint64_t data[]; } lasting;

void *bridge_lasting(size_t size) {
    static lasting *newest;
    lasting *block = calloc(1, sizeof *block + size);
    if (!block) abort(); /* As Go does when it runs out of memory. */
    block->next = __atomic_exchange_n(&newest, block, __ATOMIC_RELAXED);
    return block->data;
}

poise_file bridge_read(poise_read_func read, uintptr_t user, const char *name) {
    poise_file file = {name, NULL, 0};
    file.name = read((void *)user, &file) ? name : NULL;
    return file;
}

bridge_ground bridge_ask_ground(poise_ground_func function, uintptr_t user, poise_vec3 at) {
    bridge_ground answer = {{0, {0, 0, 0}}, 0};
    answer.known = function((void *)user, &at, &answer.ground);
    return answer;
}

poise_character bridge_hearing(void) {
    thread_state *state = get();
    return state ? state->hearing : 0;
}

/* With no memory for the thread's state, its listener finds the character in use. */
static void set_hearing(poise_character character) {
    if (bridge_message_room(1)) get()->hearing = character;
}

void bridge_tell(poise_listen_func function, uintptr_t user, poise_character character, poise_notification heard) {
    const poise_character outer = bridge_hearing(); /* A listener may tick another character. */
    set_hearing(character);
    function((void *)user, character, &heard);
    set_hearing(outer);
}

bridge_made bridge_make(poise_factory_func function, uintptr_t user, poise_setup setup, const char *state, int32_t id) {
    poise_code code = {.size = sizeof code};
    bridge_made made;
    made.refusal = function((void *)user, setup, state, id, &code);
    memcpy(&made.code, &code, sizeof code);
    return made;
}

void bridge_enter_frame(poise_entry_func function, uintptr_t user, const poise_code_frame *frame) {
    function((void *)user, frame);
}

void bridge_update(poise_update_func function, uintptr_t user, const poise_code_tick *tick, const poise_code_frame *frame) {
    function((void *)user, tick, frame);
}

void bridge_notice(poise_notice_func function, uintptr_t user, const poise_code_tick *tick) {
    function((void *)user, tick);
}

int32_t bridge_offer_state(poise_code_action_func function, uintptr_t user, const poise_code_tick *tick, const char *action) {
    return function((void *)user, tick, action);
}

int32_t bridge_offer_host(poise_action_func function, uintptr_t user, poise_turn turn, const char *action) {
    return function((void *)user, turn, action);
}
