/* A host in C. It takes a guard through the patrol of patrol.scenario.yaml, and
 * prints a hash of each tick's matrices, with the events on standard error.
 * docs/embedding.md says how to build it.
 *
 *     host examples/c/guard.character.yaml
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "poise.h"

enum { RATE = 60, SECONDS = 12, SEED = 7 };

#define SECOND INT64_C(1000000000)
#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

static void check(poise_status status) {
    if (status != POISE_OK) {
        fprintf(stderr, "%s\n", poise_last_error());
        exit(1);
    }
}

/* Allocates one item more than is asked for, since realloc may return NULL for none. */
static void *resize(void *old, size_t count, size_t size) {
    void *memory = realloc(old, (count + 1) * size);
    if (!memory) abort();
    return memory;
}

/* Stands in for the game's logic. */
static void direct(poise_character guard, int64_t tick, poise_handle *pointing) {
    switch (tick) {
    case RATE / 2:
        check(poise_set_dialogue(guard, POISE_DIALOGUE_SPEAKING));
        check(poise_set_energy(guard, 0.3f));
        check(poise_set_speech_left(guard, 6 * SECOND));
        break;
    case 3 * RATE / 2:
        check(poise_set_energy(guard, 0.9f));
        break;
    case 2 * RATE: {
        const poise_vec3 route[] = {{0, 0, 2}, {1.5f, 0, 4}};
        const poise_move_options options = {.size = sizeof options, .gait = POISE_GAIT_WALK};
        check(poise_set_energy(guard, 0.4f));
        check(poise_move_to(guard, route, 2, &options, NULL));
        break;
    }
    case 4 * RATE:
        check(poise_point_at(guard, &(poise_vec3){3, 1.6f, 7}, NULL, pointing));
        break;
    case 5 * RATE:
        check(poise_track(guard, *pointing, &(poise_vec3){4, 2, 5}));
        break;
    case 6 * RATE:
        check(poise_stop(guard, *pointing));
        break;
    case 7 * RATE: /* Text reaches every command. */
        check(poise_command(guard, "{dialogue: idle, face: 180, config: {liveliness: 1.5}}"));
        break;
    case 8 * RATE:
        check(poise_controller_set(guard, "pace", 1.5));
        check(poise_controller_dispatch(guard, "noise", NULL, 0, NULL));
        break;
    case 10 * RATE: {
        const poise_play_options options = {.size = sizeof options, .given = POISE_PLAY_SPEED, .speed = 1.25};
        check(poise_play(guard, "signal", &options, NULL));
        break;
    }
    }
}

typedef struct {
    poise_event *items;
    size_t capacity;
} event_list;

static void log_events(poise_character guard, const poise_state *state, event_list *list) {
    size_t count;
    if (state->event_count > list->capacity) {
        list->capacity = state->event_count;
        list->items = resize(list->items, list->capacity, sizeof *list->items);
    }
    check(poise_get_events(guard, list->items, list->capacity, sizeof *list->items, &count));
    for (size_t i = 0; i < count; i++) {
        const poise_event *e = &list->items[i];
        fprintf(stderr, "%6.3f %s: %s %s\n", (double)e->time / SECOND, e->port, e->type, e->name);
    }
}

/* Adds floats to an FNV-1a hash, low byte first. */
static uint64_t add(uint64_t hash, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        for (int shift = 0; shift < 32; shift += 8) {
            hash = (hash ^ (bits >> shift & 0xff)) * FNV_PRIME;
        }
    }
    return hash;
}

/* Returns the hash of a trace: the root, then each joint in the order of the file's nodes. */
static uint64_t hash_pose(const poise_description *d, const int32_t *by_node, const poise_state *state,
                          const poise_output *pose) {
    const float root[] = {state->position.x, state->position.y, state->position.z, state->yaw, state->scale};
    uint64_t hash = add(FNV_OFFSET, root, 5);
    for (size_t node = 0; node < d->joint_count; node++) {
        hash = add(hash, pose->matrices[by_node[node]].m, 16);
        for (size_t m = 0; m < d->morph_count; m++) {
            if (d->morph_joints[m] == by_node[node]) hash = add(hash, &pose->morphs[m], 1);
        }
    }
    return hash;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: host CHARACTER_FILE\n");
        return 2;
    }
    if (poise_abi_version() < POISE_ABI_VERSION) {
        fprintf(stderr, "the library is older than the header\n");
        return 1;
    }

    poise_definition definition;
    poise_description d = {.size = sizeof d};
    poise_character guard;
    check(poise_load(argv[1], NULL, &definition));
    check(poise_describe(definition, &d));
    check(poise_character_new(definition, SEED, &guard));

    int32_t *by_node = resize(NULL, d.joint_count, sizeof *by_node);
    for (size_t j = 0; j < d.joint_count; j++) by_node[d.joint_nodes[j]] = (int32_t)j;
    const poise_output pose = {
        .size = sizeof pose,
        .matrices = resize(NULL, d.joint_count, sizeof(poise_mat4)),
        .matrix_capacity = d.joint_count,
        .morphs = resize(NULL, d.morph_count, sizeof(float)),
        .morph_capacity = d.morph_count,
    };
    event_list events = {NULL, 0};
    poise_handle pointing = 0;

    for (int64_t tick = 0; tick < SECONDS * RATE; tick++) {
        poise_state state = {.size = sizeof state};
        direct(guard, tick, &pointing);
        check(poise_tick(guard, poise_tick_length(RATE, tick)));
        check(poise_get_state(guard, &state));
        log_events(guard, &state, &events);
        check(poise_pose(guard, &pose));
        printf("%016" PRIx64 "\n", hash_pose(&d, by_node, &state, &pose)); /* An engine would draw here. */
    }

    free(events.items);
    free(pose.morphs);
    free(pose.matrices);
    free(by_node);
    check(poise_character_free(guard));
    check(poise_definition_free(definition));
    return 0;
}
