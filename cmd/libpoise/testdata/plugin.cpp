// Loads libpoise while running, as an engine loads a plug-in, from C++.
#include <dlfcn.h>

#include <cstdio>
#include <cstring>

#include "poise.h"

#define FIND(name) const auto name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))

int main(int, char **argv) {
    // The second round shows that closing it does no harm.
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        if (!library) return std::puts(dlerror()), 1;
        FIND(poise_mannequin);
        FIND(poise_character_new);
        FIND(poise_tick);
        FIND(poise_last_error);
        poise_definition definition;
        poise_character character;
        if (poise_mannequin(&definition) || poise_character_new(definition, 0, &character) || poise_tick(character, 1000) ||
            poise_tick(0, 1000) != POISE_ERROR_HANDLE || !std::strstr(poise_last_error(), "null")) {
            return std::puts(poise_last_error()), 1;
        }
        dlclose(library);
    }
}
