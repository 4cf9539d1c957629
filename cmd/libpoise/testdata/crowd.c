/* The C side of BenchmarkCrowd: crowd CHARACTER_FILE COUNT many|each.
 *
 * For each line of input it runs a tick, and prints the nanoseconds that it took
 * and a hash of the matrices. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "poise.h"

static void check(poise_status status) {
    if (status != POISE_OK) {
        fprintf(stderr, "%s\n", poise_last_error());
        exit(1);
    }
}

static int64_t now(void) {
    struct timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return t.tv_sec * INT64_C(1000000000) + t.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    const int count = atoi(argv[2]), each = !strcmp(argv[3], "each");
    poise_definition definition;
    poise_description d = {.size = sizeof d};
    check(poise_load(argv[1], NULL, &definition));
    check(poise_describe(definition, &d));
    const size_t total = count * d.joint_count;
    poise_character *crowd = calloc(count, sizeof *crowd);
    poise_handle *pointing = calloc(count, sizeof *pointing);
    poise_mat4 *models = calloc(total, sizeof *models);
    for (int i = 0; i < count; i++) {
        check(poise_character_new(definition, i, &crowd[i]));
        check(poise_set_dialogue(crowd[i], POISE_DIALOGUE_SPEAKING));
        check(poise_tick(crowd[i], i * INT64_C(137000000)));
        check(poise_move_to(crowd[i], &(poise_vec3){0, 0, 10000}, 1, &(poise_move_options){.size = sizeof(poise_move_options), .speed = 2}, NULL));
        check(poise_point_at(crowd[i], &(poise_vec3){0, 2, 10000}, NULL, &pointing[i]));
    }
    for (int tick = 0; getchar() != EOF; tick++) {
        const int64_t start = now(), dt = poise_tick_length(60, tick);
        for (int i = 0; i < count; i++) {
            const int beat = (tick + i) % 240;
            if (beat == 0) check(poise_play(crowd[i], "signal", NULL, NULL));
            check(poise_set_energy(crowd[i], beat % 32 / 32.0f));
            check(poise_track(crowd[i], pointing[i], &(poise_vec3){abs(beat - 120) * 32, 2, 10000}));
            if (each) {
                check(poise_tick(crowd[i], dt));
                check(poise_pose(crowd[i], &(poise_output){.size = sizeof(poise_output), .matrices = &models[i * d.joint_count], .matrix_capacity = d.joint_count}));
            }
        }
        if (!each) check(poise_tick_many(crowd, count, dt, &(poise_output){.size = sizeof(poise_output), .matrices = models, .matrix_capacity = total}));
        const int64_t took = now() - start;

        uint32_t hash = 0, bits;
        for (size_t j = 0; j < total; j++) {
            memcpy(&bits, &models[j].m[12 + j % 3], sizeof bits);
            hash = hash * 31 + bits;
        }
        printf("%" PRId64 " %" PRIu32 "\n", took, hash);
        fflush(stdout);
    }
    return 0;
}
