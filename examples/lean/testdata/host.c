/* Gives the lean's command from C, to a library that has the feature built in. It fails
 * unless the character of the file that it is given then leans forwards. */
#include <stdio.h>
#include <stdlib.h>

#include "poise.h"

static void check(poise_status status) {
    if (status != POISE_OK) {
        fprintf(stderr, "%s\n", poise_last_error());
        exit(1);
    }
}

/* Returns how far forwards the foremost joint is, half a second after a command. */
static float front_after(poise_definition definition, const char *command) {
    poise_character character;
    poise_mat4 joints[128] = {0};
    const poise_output output = {.size = sizeof output, .matrices = joints, .matrix_capacity = 128};
    check(poise_character_new(definition, 0, &character));
    check(poise_command(character, command));
    check(poise_tick_many(&character, 1, 500000000, &output));
    check(poise_character_free(character));

    float front = 0;
    for (size_t j = 0; j < 128; j++) {
        if (joints[j].m[14] > front) front = joints[j].m[14];
    }
    return front;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    poise_definition definition;
    check(poise_load(argv[1], NULL, &definition));

    const float upright = front_after(definition, "{}");
    const float leaning = front_after(definition, "{demo.lean: 45, hold: 1}");
    printf("it reaches %.2f m forwards, and %.2f m when it leans\n", upright, leaning);
    return leaning < upright + 0.1f;
}
