// Loads libpoise while running, as an engine loads a plug-in, from C++.
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <cstdio>
#include <cstring>

#include "poise.h"

#define FIND(name) const auto name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))

enum { JOINTS = 128, TICKS = 60 };

typedef poise_mat4 poses[TICKS][JOINTS];

// Loads the library from a thread that rounds in some way, and poses the mannequin.
static int play(const char *path, int rounding, poses &out) {
    std::fesetround(rounding);
    // The second round shows that closing it does no harm.
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(path, RTLD_NOW);
        if (!library) return std::puts(dlerror()), 1;
        volatile float one = 1, tiny = 1e-20f;
        if ((one + tiny > one) != (rounding == FE_UPWARD)) return std::puts("loading changed the thread's rounding"), 1;
        FIND(poise_mannequin);
        FIND(poise_character_new);
        FIND(poise_command);
        FIND(poise_tick);
        FIND(poise_tick_many);
        FIND(poise_last_error);
        poise_definition definition;
        poise_character character;
        if (poise_mannequin(&definition) || poise_character_new(definition, 0, &character) ||
            poise_command(character, "{dialogue: speaking, moveTo: [1, 0, 3], pointAt: [3, 2, 5]}") ||
            poise_tick(0, 1000) != POISE_ERROR_HANDLE || !std::strstr(poise_last_error(), "null")) {
            return std::puts(poise_last_error()), 1;
        }
        for (auto &matrices : out) {
            poise_output output = {};
            output.size = sizeof output, output.matrices = matrices, output.matrix_capacity = JOINTS;
            if (poise_tick_many(&character, 1, 50000000, &output)) return std::puts(poise_last_error()), 1;
        }
        dlclose(library);
    }
    return 0;
}

// The library's own threads would inherit the modes of the one that loads it. A
// process loads it only once, so a child tries the other mode.
int main(int, char **argv) {
    const auto both = static_cast<poses *>(mmap(nullptr, 2 * sizeof(poses), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    const pid_t child = fork();
    if (both == MAP_FAILED || child < 0) return std::perror("plugin"), 1;
    if (child == 0) return play(argv[1], FE_UPWARD, both[1]);
    int status = 1;
    if (play(argv[1], FE_TONEAREST, both[0]) || wait(&status) != child || status != 0) return 1;
    if (std::memcmp(both[0], both[1], sizeof(poses))) return std::puts("the rounding of the loading thread changed the poses"), 1;
}
