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
typedef const poise_character in_character;
typedef const poise_chunk in_chunk;
typedef const poise_ground in_ground;
typedef const poise_host in_host;
typedef const poise_load_options in_load_options;
typedef const poise_move_options in_move_options;
typedef const poise_output in_output;
typedef const poise_play_options in_play_options;
typedef const poise_point_options in_point_options;
typedef const poise_socket in_socket;
typedef const poise_vec3 in_vec3;

/* poise_load_options with user as a number. */
typedef struct {
    size_t size;
    const poise_file *files;
    size_t file_count;
    poise_read_func read;
    uintptr_t user;
} bridge_load_options;
typedef char bridge_same_load_options[sizeof(bridge_load_options) == sizeof(poise_load_options) ? 1 : -1];

/* Results come back by value, since a pointer into Go would escape to its heap. */
typedef struct { poise_ground ground; int32_t known; } bridge_ground;

#pragma GCC visibility push(hidden)

/* Returns this thread's room for a message of this size, or NULL. */
char *bridge_message_room(size_t size);
const char *bridge_message(void);
/* Returns a file with a NULL name if there is none. */
poise_file bridge_read(poise_read_func read, uintptr_t user, const char *name);
bridge_ground bridge_ask_ground(poise_ground_func function, uintptr_t user, poise_vec3 at);

#pragma GCC visibility pop

#endif
