/* What the Go files need of C beside the public header. */
#ifndef POISE_BRIDGE_H
#define POISE_BRIDGE_H

#include <stdlib.h>
#include <string.h>

#include "poise.h"

/* cgo has no const. With these, the prototypes that it generates equal the
 * header's, so the C compiler refuses an export that differs from its declaration. */
typedef const char in_char;
typedef const double in_double;
typedef const float in_float;
typedef const int16_t in_int16;
typedef const void *in_bytes;
typedef const poise_body in_body;
typedef const poise_character in_character;
typedef const poise_chunk in_chunk;
typedef const poise_crowd_options in_crowd_options;
typedef const poise_face_frames in_face_frames;
typedef const poise_ground in_ground;
typedef const poise_host in_host;
typedef const poise_id in_id;
typedef const poise_load_options in_load_options;
typedef const poise_move_options in_move_options;
typedef const poise_output in_output;
typedef const poise_platform in_platform;
typedef const poise_play_options in_play_options;
typedef const poise_point_options in_point_options;
typedef const poise_reach_target in_reach_target;
typedef const poise_socket in_socket;
typedef const poise_vec3 in_vec3;
typedef const poise_warp_target in_warp_target;

/* These three are the header's structs with user as a number. */
typedef struct {
    const char *name;
    poise_factory_func make;
    uintptr_t user;
} bridge_factory;

typedef struct {
    size_t size;
    uintptr_t user;
    poise_entry_func entry;
    poise_update_func update;
    poise_notice_func enter, exit, cancel;
    poise_code_action_func action;
    int32_t running;
    uint32_t reserved;
} bridge_code;

typedef struct {
    size_t size;
    const poise_file *files;
    size_t file_count;
    poise_read_func read;
    uintptr_t user;
    const bridge_factory *factories;
    size_t factory_count;
    poise_action_func action;
    const poise_gains *gains;
    size_t gains_count;
} bridge_load_options;

typedef char bridge_same_factory[sizeof(bridge_factory) == sizeof(poise_factory) ? 1 : -1];
typedef char bridge_same_code[sizeof(bridge_code) == sizeof(poise_code) ? 1 : -1];
typedef char bridge_same_load_options[sizeof(bridge_load_options) == sizeof(poise_load_options) ? 1 : -1];

/* Results come back by value, since a pointer into Go would escape to its heap. */
typedef struct { poise_ground ground; int32_t known; } bridge_ground;
typedef struct { bridge_code code; const char *refusal; } bridge_made;

/* What a host's code is lent in one call. */
typedef struct {
    poise_code_tick tick;
    poise_code_frame frame;
    uint64_t data[POISE_CODE_DATA_SIZE / 8];
    char *text;
} bridge_turn;

#pragma GCC visibility push(hidden)

/* Returns zeroed memory that is never freed. It stays on a list, so that a host's leak
 * checker, which cannot see Go's pointers, knows that it is not lost. */
void *bridge_lasting(size_t size);

/* Returns this thread's room for a message of this size, or NULL. */
char *bridge_message_room(size_t size);
const char *bridge_message(void);
/* Returns a file with a NULL name if there is none. */
poise_file bridge_read(poise_read_func read, uintptr_t user, const char *name);
bridge_ground bridge_ask_ground(poise_ground_func function, uintptr_t user, poise_vec3 at);

void bridge_tell(poise_listen_func function, uintptr_t user, poise_character character, poise_notification heard);
/* Returns the character whose listener this thread is in, or 0. */
poise_character bridge_hearing(void);

bridge_made bridge_make(poise_factory_func function, uintptr_t user, poise_setup setup, const char *state, int32_t id);
void bridge_enter_frame(poise_entry_func function, uintptr_t user, const poise_code_frame *frame);
void bridge_update(poise_update_func function, uintptr_t user, const poise_code_tick *tick, const poise_code_frame *frame);
void bridge_notice(poise_notice_func function, uintptr_t user, const poise_code_tick *tick);
int32_t bridge_offer_state(poise_code_action_func function, uintptr_t user, const poise_code_tick *tick, const char *action);
int32_t bridge_offer_host(poise_action_func function, uintptr_t user, poise_turn turn, const char *action);

#pragma GCC visibility pop

#endif
