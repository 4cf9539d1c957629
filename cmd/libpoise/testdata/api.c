/* Tests libpoise as a host sees it. .ci/c builds and runs this, from the top of
 * the repository. */
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static poise_definition mannequin, guard;

static poise_character lively(poise_definition d, uint64_t seed) {
    poise_character c = make(d, seed);
    OK(poise_command(c, "{dialogue: speaking, energy: 0.8, moveTo: [2, 0, 9], pointAt: [3, 2, 12]}"));
    return c;
}

/* Makes every call that takes a character, with good arguments but for that. */
static void all_refuse(poise_character c, poise_status code) {
    SIZED(poise_state, state);
    SIZED(poise_output, output);
    SIZED(poise_host, host);
    SIZED(poise_conversation_status, talk);
    SIZED(poise_conversation_stream, stream);
    SIZED(poise_chunk, chunk);
    SIZED(poise_graph_state, graph);
    poise_vec3 v = {0, 0, 1};
    poise_ground g = {0, {0, 0, 0}};
    poise_event e;
    char text[64] = "";
    size_t n;
    uint64_t u64;
    uint32_t u32;
    int32_t i32;
    float f;
    double x;
    const poise_status got[] = {
        poise_character_free(c), poise_command(c, "energy: 1"), poise_tick(c, DT), poise_pose(c, &output),
        poise_tick_many(&c, 1, DT, NULL), poise_get_state(c, &state), poise_get_weight(c, "talk", &f, &f),
        poise_get_events(c, &e, 1, sizeof e, &n), poise_get_event_payload(c, 0, text, sizeof text, &n),
        poise_set_dialogue(c, 0), poise_set_energy(c, 0), poise_set_speech_left(c, 0), poise_set_partner(c, &v),
        poise_move_to(c, &v, 1, NULL, NULL), poise_face(c, 0, NULL), poise_point_at(c, &v, NULL, NULL),
        poise_track(c, 0, &v), poise_play(c, "wave", NULL, NULL), poise_stop(c, 0), poise_stop_now(c, 0),
        poise_get_phase(c, 0, &i32), poise_report(c, &host), poise_set_root(c, &v, 0), poise_set_ground(c, &g, &g),
        poise_set_ground_func(c, NULL, NULL), poise_controller_set(c, "pace", 1), poise_controller_get_parameter(c, "pace", &x),
        poise_controller_dispatch(c, "noise", NULL, 0, NULL), poise_controller_post(c, "noise", 0, NULL, 0),
        poise_controller_get_state(c, 0, text, sizeof text, &n), poise_conversation_get_status(c, &talk),
        poise_conversation_open_stream(c, &u32), poise_conversation_push(c, &chunk), poise_save(c, text, sizeof text, &n),
        poise_restore(c, text, sizeof text), poise_get_checksum(c, &u64), poise_record(c), poise_recording_stop(c),
        poise_recording_get_scenario(c, "", text, sizeof text, &n), poise_graph_set_slot(c, "stick", 1),
        poise_graph_set_velocity(c, 0, 0, 0), poise_graph_get_state(c, &graph), poise_graph_get_gains(c, &f, &f, 1),
        poise_graph_get_velocity(c, &f, &f, &f), poise_conversation_get_stream(c, &stream),
        poise_controller_get_window_open(c, 0, "hit", &i32),
    };
    for (size_t i = 0; i < sizeof got / sizeof *got; i++) CHECK(got[i] == code);
}

static void test_handles(void) {
    SIZED(poise_description, d);
    poise_definition gone;
    OK(poise_guide(&gone));
    poise_character freed = make(gone, 0), c;
    OK(poise_character_free(freed));
    poise_character heir = make(gone, 0); /* It takes the freed one's place. */
    OK(poise_definition_free(gone));
    CHECK(heir != freed);

    const uint64_t characters[] = {0, freed, mannequin, UINT64_MAX, heir + 5000};
    for (int i = 0; i < 5; i++) all_refuse(characters[i], POISE_ERROR_HANDLE);
    const uint64_t definitions[] = {0, gone, heir, UINT64_MAX};
    for (int i = 0; i < 4; i++) {
        FAILS(poise_describe(definitions[i], &d), HANDLE, "definition");
        FAILS(poise_character_new(definitions[i], 0, &c), HANDLE, "definition");
        FAILS(poise_definition_free(definitions[i]), HANDLE, "definition");
    }
    FAILS(poise_tick(0, DT), HANDLE, "is null");
    FAILS(poise_tick(freed, DT), HANDLE, "has been freed");
    FAILS(poise_tick(mannequin, DT), HANDLE, "not the handle of a character");

    poise_mat4 models[JOINTS];
    poise_output o = {.size = sizeof o, .matrices = models, .matrix_capacity = JOINTS};
    OK(poise_tick_many(&heir, 1, DT, &o)); /* It outlives its definition. */
    OK(poise_character_free(heir));
}

static void test_bad_arguments(void) {
    poise_character c = lively(guard, 1);
    run(c, 30);
    const uint64_t before = checksum(c);
    poise_vec3 v = {0, 0, 1}, bad = {NAN, 0, 0};
    poise_ground g = {0, {0, 0, 0}};
    poise_definition d;
    char text[8];
    size_t n;
    float f;
    const poise_status nulls[] = {
        poise_load(NULL, NULL, &d), poise_load("x", NULL, NULL), poise_mannequin(NULL), poise_describe(guard, NULL),
        poise_character_new(guard, 0, NULL), poise_command(c, NULL), poise_pose(c, NULL), poise_tick_many(NULL, 1, DT, NULL),
        poise_get_state(c, NULL), poise_get_weight(c, NULL, &f, &f), poise_get_weight(c, "talk", NULL, &f),
        poise_get_events(c, NULL, 0, sizeof(poise_event), NULL), poise_move_to(c, NULL, 1, NULL, NULL),
        poise_point_at(c, NULL, NULL, NULL), poise_track(c, 0, NULL), poise_play(c, NULL, NULL, NULL), poise_get_phase(c, 0, NULL),
        poise_report(c, NULL), poise_set_root(c, NULL, 0), poise_set_ground(c, &g, NULL), poise_controller_set(c, NULL, 0),
        poise_controller_get_parameter(c, "pace", NULL), poise_controller_dispatch(c, "noise", NULL, 1, NULL),
        poise_controller_post(c, NULL, 0, NULL, 0), poise_controller_get_state(c, 0, NULL, 64, &n), poise_save(c, NULL, 1 << 20, &n),
        poise_save(c, text, sizeof text, NULL), poise_restore(c, NULL, 8), poise_get_checksum(c, NULL),
        poise_recording_get_scenario(c, NULL, text, sizeof text, &n),
    };
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++) CHECK(nulls[i] == POISE_ERROR_ARGUMENT);

    FAILS(poise_tick(c, -1), ARGUMENT, "");
    FAILS(poise_tick_many(&c, 1, INT64_MAX, NULL), ARGUMENT, "");
    FAILS(poise_tick_many(&c, SIZE_MAX, DT, NULL), ARGUMENT, "no array has");
    FAILS(poise_set_dialogue(c, 256), ARGUMENT, "from 0 to 7");
    FAILS(poise_set_dialogue(c, -1), ARGUMENT, "from 0 to 7");
    FAILS(poise_set_energy(c, NAN), ARGUMENT, "energy");
    FAILS(poise_move_to(c, &bad, 1, NULL, NULL), ARGUMENT, "NaN");
    FAILS(poise_move_to(c, &v, 0, NULL, NULL), ARGUMENT, "");
    FAILS(poise_move_to(c, &v, 1, &(poise_move_options){.size = sizeof(poise_move_options), .gait = 3}, NULL), ARGUMENT, "gait");
    FAILS(poise_get_weight(c, "tlak", &f, &f), ARGUMENT, "\"talk\"");
    FAILS(poise_controller_set(c, "pase", 1), ARGUMENT, "\"pace\"");
    FAILS(poise_controller_get_state(c, 1, text, sizeof text, &n), ARGUMENT, "no machine 1");
    FAILS(poise_get_event_payload(c, 99, text, sizeof text, &n), ARGUMENT, "no event 99");
    FAILS(poise_recording_get_scenario(c, "", text, sizeof text, &n), ARGUMENT, "poise_record");
    FAILS(poise_conversation_push(c, NULL), NO_CONTENT, "conversation");

    FAILS(poise_command(c, "{dialog: idle}"), ARGUMENT, "\"dialogue\"");
    FAILS(poise_command(c, "- dialogue: idle\n- energy: loud"), ARGUMENT, "command:2");
    FAILS(poise_command(c, "{\"energy\": 0.5"), ARGUMENT, "command");
    FAILS(poise_command(c, "\xff\xfe\xfd"), ARGUMENT, "command");
    FAILS(poise_command(c, "{at: 1, energy: 0}"), ARGUMENT, "scenario files");
    CHECK(checksum(c) == before);
    OK(poise_character_free(c));
}

static void test_struct_sizes(void) {
    poise_character c = make(mannequin, 0);
    poise_vec3 v = {0, 0, 1};
    poise_state unset = {0};
    FAILS(poise_get_state(c, &unset), VERSION, "sizeof");
    unset.size = SIZE_MAX;
    FAILS(poise_get_state(c, &unset), VERSION, "sizeof");

    /* As a host that was built with a later header has them. */
    struct { poise_state known; uint64_t added; } state = {{.size = sizeof state}, 99};
    OK(poise_get_state(c, &state.known));
    CHECK(state.known.size == sizeof state && state.known.scale == 1 && state.added == 0);
    struct { poise_move_options known; uint64_t added; } move = {{.size = sizeof move}, 0};
    OK(poise_move_to(c, &v, 1, &move.known, NULL));
    move.added = 1;
    FAILS(poise_move_to(c, &v, 1, &move.known, NULL), VERSION, "lacks");
    FAILS(poise_play(c, "wave", &(poise_play_options){.size = sizeof(poise_play_options), .given = 64}, NULL), VERSION, "lacks");

    struct { poise_event known; uint64_t added; } events[4];
    size_t n;
    memset(events, 0xff, sizeof events);
    OK(poise_command(c, "[{cue: first}, {cue: second}]"));
    run(c, 1);
    OK(poise_get_events(c, &events[0].known, 4, sizeof *events, &n));
    CHECK(n == 2 && !strcmp(events[1].known.name, "second") && events[1].added == 0 && events[2].added == UINT64_MAX);
    FAILS(poise_get_events(c, &events[0].known, 4, 8, &n), VERSION, "sizeof");
    OK(poise_character_free(c));
}

static void test_short_buffers(void) {
    static poise_mat4 memory[2 * JOINTS], untouched[2 * JOINTS];
    SIZED(poise_description, d);
    OK(poise_describe(guard, &d));
    poise_character pair[] = {make(guard, 0), make(guard, 1)};
    memset(memory, 0x55, sizeof memory);
    memcpy(untouched, memory, sizeof memory);
    for (size_t n = 1; n <= 2; n++) {
        const poise_output outputs[] = {
            {.size = sizeof *outputs, .roots = memory, .root_capacity = n - 1},
            {.size = sizeof *outputs, .locals = (poise_transform *)memory, .local_capacity = n * d.joint_count - 1},
            {.size = sizeof *outputs, .matrices = memory, .matrix_capacity = n * d.joint_count - 1},
            {.size = sizeof *outputs, .skinning = memory, .skinning_capacity = n * d.skin_joint_count - 1},
        };
        for (int i = 0; i < 4; i++) {
            FAILS(poise_tick_many(pair, n, DT, &outputs[i]), SHORT_BUFFER, "output.");
            if (n == 1) FAILS(poise_pose(pair[0], &outputs[i]), SHORT_BUFFER, "output.");
        }
    }
    FAILS(poise_tick_many((poise_character[]){pair[0], 0}, 2, DT, NULL), HANDLE, "characters[1]");
    FAILS(poise_tick_many((poise_character[]){pair[0], pair[1], pair[0]}, 3, DT, NULL), IN_USE, "characters[2]");
    CHECK(state_of(pair[0]).now == 0 && state_of(pair[1]).now == 0);
    OK(poise_tick_many(NULL, 0, DT, NULL));

    size_t n = 0;
    OK(poise_controller_dispatch(pair[0], "noise", NULL, 0, NULL));
    run(pair[0], 1);
    FAILS(poise_get_events(pair[0], (poise_event *)memory, 1, sizeof(poise_event), &n), SHORT_BUFFER, "events");
    CHECK(n > 1 && n == state_of(pair[0]).event_count);
    FAILS(poise_controller_get_state(pair[0], 0, (char *)memory, 5, &n), SHORT_BUFFER, "room for 5");
    CHECK(n == sizeof "alert");
    FAILS(poise_save(pair[0], NULL, 0, &n), SHORT_BUFFER, "data");
    FAILS(poise_save(pair[0], memory, n - 1, &n), SHORT_BUFFER, "data");
    CHECK(!memcmp(memory, untouched, sizeof memory));

    /* An exact fit is enough, and nothing is written past it. */
    poise_output fit = {.size = sizeof fit, .matrices = memory, .matrix_capacity = 2 * d.joint_count};
    OK(poise_tick_many(pair, 2, DT, &fit));
    CHECK(memory[2 * d.joint_count - 1].m[15] == 1 && !memcmp(&memory[2 * d.joint_count], untouched, sizeof *memory));
    for (int i = 0; i < 2; i++) OK(poise_character_free(pair[i]));
}

static void test_snapshots(void) {
    static unsigned char saved[1 << 16];
    poise_character c = lively(guard, 3), twin = make(guard, 4), other = make(mannequin, 3);
    size_t size;
    run(c, 45);
    OK(poise_save(c, saved, sizeof saved, &size));

    const uint64_t before = checksum(twin);
    int taken = 0;
    for (size_t i = 0; i < size; i++) {
        taken += poise_restore(twin, saved, i) != POISE_ERROR_SNAPSHOT;
        saved[i] ^= 1 << i % 8;
        taken += poise_restore(twin, saved, size) != POISE_ERROR_SNAPSHOT;
        saved[i] ^= 1 << i % 8;
    }
    CHECK(size > 100 && taken == 0 && checksum(twin) == before);
    FAILS(poise_restore(twin, saved, size + 1), SNAPSHOT, "snapshot");
    FAILS(poise_restore(other, saved, size), SNAPSHOT, "another definition");

    OK(poise_restore(twin, saved, size));
    memset(saved, 0, size);
    run(c, 60);
    run(twin, 60);
    CHECK(checksum(twin) == checksum(c) && checksum(twin) != before);
    OK(poise_character_free(c) | poise_character_free(twin) | poise_character_free(other));
}

/* A door with one morph target. Its clip takes a second to rise 2 m and bulge. */
static const char door_gltf[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [1]}],"
    "\"nodes\": [{\"name\": \"leaf\", \"mesh\": 0, \"translation\": [1, 0, 0]}, {\"name\": \"frame\", \"children\": [0], \"translation\": [0, 0, 3]}],"
    "\"meshes\": [{\"weights\": [0.25], \"extras\": {\"targetNames\": [\"bulge\"]},"
    "  \"primitives\": [{\"attributes\": {\"POSITION\": 1}, \"targets\": [{\"POSITION\": 1}]}]}],"
    "\"buffers\": [{\"uri\": \"door%20keys.bin\", \"byteLength\": 32}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 32}],"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"SCALAR\", \"count\": 2, \"min\": [0], \"max\": [1]},"
    "  {\"bufferView\": 0, \"byteOffset\": 8, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 2}],"
    "\"animations\": [{\"name\": \"open\", \"samplers\": [{\"input\": 0, \"output\": 1}, {\"input\": 0, \"output\": 0}], \"channels\": ["
    "  {\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"translation\"}}, {\"sampler\": 1, \"target\": {\"node\": 0, \"path\": \"weights\"}}]}]}";
static const float door_keys[] = {0, 1, 1, 0, 0, 1, 2, 0};
static const char door_yaml[] =
    "model: ../models/door.gltf\n"
    "controller: {initial: a, states: {a: {timeline: {steps: [{type: play, clip: open}]}}}}";
static const poise_file door_files[] = {
    {"things/door.yaml", door_yaml, sizeof door_yaml - 1},
    {"./models\\door.gltf", door_gltf, sizeof door_gltf - 1},
    {"models/door keys.bin", door_keys, sizeof door_keys},
};

/* Reads into one buffer that each call overwrites, as the header allows. */
static int32_t read_door(void *user, poise_file *file) {
    static char buffer[sizeof door_gltf];
    const char *names[] = {"things/door.yaml", "models/door.gltf", "models/door keys.bin"};
    memset(buffer, 0, sizeof buffer);
    for (int i = 0; i < 3; i++) {
        if (!strcmp(file->name, names[i])) {
            file->data = memcpy(buffer, door_files[i].data, file->size = door_files[i].size);
            ++*(int *)user;
            return 1;
        }
    }
    return 0;
}

static void check_door(const poise_load_options *options) {
    poise_definition door = 0;
    SIZED(poise_description, d);
    OK(poise_load("things/door.yaml", options, &door));
    if (poise_describe(door, &d) != POISE_OK) return;
    CHECK(d.joint_count == 2 && !strcmp(d.joint_names[1], "leaf") && !strcmp(d.joint_roles[1], ""));
    CHECK(d.joint_parents[0] == -1 && d.joint_parents[1] == 0 && d.joint_nodes[0] == 1 && d.base.m[0] == 1);
    CHECK(d.rest[1].translation.x == 1 && d.rest[1].rotation.w == 1 && d.rest[1].scale.z == 1);
    CHECK(d.morph_count == 1 && !strcmp(d.morph_names[0], "bulge") && d.morph_joints[0] == 1 && d.morph_rest[0] == 0.25f);
    CHECK(d.skin_count == 0 && d.skin_starts[0] == 0 && d.machine_count == 1 && !strcmp(d.machines[0], "controller"));

    poise_character c = make(door, 0);
    poise_mat4 models[2];
    poise_transform locals[2];
    float morph;
    poise_output o = {.size = sizeof o, .locals = locals, .local_capacity = 2, .matrices = models, .matrix_capacity = 2, .morphs = &morph};
    FAILS(poise_pose(c, &o), SHORT_BUFFER, "output.morphs");
    o.morph_capacity = 1;
    OK(poise_tick_many(&c, 1, SECOND * 3 / 4, &o));
    CHECK(fabs(locals[1].translation.y - 1.5) < 1e-3 && fabs(morph - 0.75) < 1e-3);
    CHECK(models[1].m[12] == 1 && models[1].m[13] == locals[1].translation.y && models[1].m[14] == 3);
    FAILS(poise_play(c, "wave", NULL, NULL), NO_CONTENT, "");
    OK(poise_character_free(c) | poise_definition_free(door));
}

static void test_loading(void) {
    poise_definition d = 0;
    int reads = 0;
    poise_load_options o = {.size = sizeof o, .files = door_files, .file_count = 3};
    check_door(&o);
    check_door(&(poise_load_options){.size = sizeof o, .read = read_door, .user = &reads});
    CHECK(reads == 3);
    check_door(&(poise_load_options){.size = sizeof o, .files = door_files, .file_count = 2, .read = read_door, .user = &reads});
    CHECK(reads == 4);

    FAILS(poise_load("examples/c/guard.character.yaml", &o, &d), LOAD, "guard.character.yaml"); /* Only on the disk. */
    FAILS(poise_load("/things/door.yaml", &o, &d), ARGUMENT, "relative");
    FAILS(poise_load("models/door.gltf", &o, &d), LOAD, "is a glTF model");
    FAILS(poise_load("no such file.yaml", NULL, &d), LOAD, "no such file.yaml");
    o.file_count = 2;
    FAILS(poise_load("things/door.yaml", &o, &d), LOAD, "keys.bin");
    o.files = (poise_file[]){{"door.yaml", door_yaml, sizeof door_yaml - 1}, door_files[1]};
    FAILS(poise_load("door.yaml", &o, &d), LOAD, "outside the top folder");
    o.files = (poise_file[]){door_files[0], door_files[0]};
    FAILS(poise_load("things/door.yaml", &o, &d), ARGUMENT, "twice");
    o.files = (poise_file[]){door_files[0], {"a", NULL, 4}};
    FAILS(poise_load("things/door.yaml", &o, &d), ARGUMENT, "files[1].data");
    CHECK(d == 0);
}

/* Returns the last tick's first event of a type, or one with a NULL type. */
static poise_event find_event(poise_character c, const char *type, size_t *index) {
    poise_event events[32], none = {0};
    size_t n = 0;
    if (poise_get_events(c, events, 32, sizeof *events, &n) != POISE_OK) return none;
    for (*index = 0; *index < n; ++*index) {
        if (!strcmp(events[*index].type, type)) return events[*index];
    }
    return none;
}

static void test_events_and_handles(void) {
    poise_character c = make(guard, 0);
    poise_handle route = 0;
    int32_t phase = -1, handled = -1;
    size_t i, n;
    float travel = 0;
    poise_event e = {0};
    OK(poise_move_to(c, &(poise_vec3){0, 0, 2}, 1, NULL, &route) | poise_get_phase(c, route, &phase));
    CHECK(phase == POISE_PHASE_APPROACH && state_of(c).moving == route);
    for (int tick = 0; tick < 600 && !e.type; tick++) {
        run(c, 1);
        travel += state_of(c).motion_displacement.z;
        e = find_event(c, "arrived", &i);
    }
    CHECK(e.type && e.handle == route && e.id != 0 && e.time > SECOND && !strcmp(e.port, "locomotion"));
    CHECK(fabs(travel - 2) < 0.01 && fabs(state_of(c).position.z - 2) < 0.01);
    OK(poise_get_phase(c, route, &phase) | poise_stop(c, route));
    CHECK(phase == POISE_PHASE_OVER);

    char name[] = "singal", text[32];
    FAILS(poise_play(c, name, NULL, NULL), ARGUMENT, "\"signal\"");
    name[0] = 'X'; /* The event must have its own copy. */
    OK(poise_controller_dispatch(c, "unheard", NULL, 0, &handled));
    CHECK(handled == 0);
    OK(poise_controller_dispatch(c, "noise", NULL, 0, &handled));
    CHECK(handled == 1);
    run(c, 1);
    e = find_event(c, "rejected", &i);
    CHECK(e.type && !strcmp(e.name, "singal") && !e.has_payload);
    CHECK(find_event(c, "emit", &i).has_payload);
    OK(poise_get_event_payload(c, i, text, sizeof text, &n));
    CHECK(!strcmp(text, "{\"level\":2}") && n == strlen(text) + 1);
    OK(poise_controller_get_state(c, 0, text, sizeof text, &n));
    CHECK(!strcmp(text, "alert"));

    double pace = 0;
    float desired = 0, weight = 0;
    OK(poise_controller_set(c, "pace", 0.5) | poise_controller_get_parameter(c, "pace", &pace));
    run(c, 30);
    OK(poise_get_weight(c, "watch", &desired, &weight));
    CHECK(pace == 0.5 && desired == 1 && weight == 1);
    poise_status status = POISE_OK;
    for (int posts = 0; posts < 100 && status == POISE_OK; posts++) status = poise_controller_post(c, "noise", SECOND, NULL, 0);
    FAILS(status, FULL, "no room");
    FAILS(poise_command(c, "post: noise"), FULL, "no room");
    OK(poise_character_free(c));
}

static void test_windows_and_args(void) {
    poise_definition def = from_text(
        "model: builtin:mannequin\n"
        "markers: {Wave: [{name: hit, time: 0.25, duration: 0.5}]}\n"
        "controller: {initial: swing, states: {swing: {timeline: {steps: [{type: play, clip: Wave}]}}}}");
    poise_character c = make(def, 0);
    int32_t open = -1;
    size_t i;
    for (int third = 0; third < 3; third++) {
        OK(poise_controller_get_window_open(c, 0, "hit", &open) | poise_tick(c, SECOND / 2));
        CHECK(open == (third == 1));
    }
    FAILS(poise_controller_get_window_open(c, 1, "hit", &open), ARGUMENT, "no machine 1");
    FAILS(poise_controller_get_window_open(c, 0, "hit", NULL), ARGUMENT, "open");
    OK(poise_controller_dispatch(c, "struck", (double[]){3, 4}, 2, NULL));
    run(c, 1);
    poise_event e = find_event(c, "event", &i);
    CHECK(e.type && !strcmp(e.state, "swing") && e.args[0] == 3 && e.args[1] == 4 && e.args[2] == 0);
    OK(poise_character_free(c) | poise_definition_free(def));
}

/* Each typed call must leave the state that its text does. */
static void test_typed_calls_match_text(void) {
    poise_character c = make(mannequin, 0), twin = make(mannequin, 0);
    poise_handle h = 0;
    const poise_vec3 v = {1, 1.5f, 3};
    const float right_angle = 1.57079632679f;

    const char *dialogues[] = {"idle", "listening", "attending", "thinking", "speaking", "reacting", "interrupted", "settling"};
    const int32_t constants[] = {POISE_DIALOGUE_IDLE, POISE_DIALOGUE_LISTENING, POISE_DIALOGUE_ATTENDING, POISE_DIALOGUE_THINKING,
                                 POISE_DIALOGUE_SPEAKING, POISE_DIALOGUE_REACTING, POISE_DIALOGUE_INTERRUPTED, POISE_DIALOGUE_SETTLING};
    for (int i = 0; i < 8; i++) {
        char text[32];
        sprintf(text, "dialogue: %s", dialogues[i]);
        SAME(poise_set_dialogue(c, constants[i]), text);
        CHECK(state_of(c).dialogue == constants[i]);
    }
    SAME(poise_set_speech_left(c, 9 * SECOND), "speechLeft: 9");
    SAME(poise_set_speech_left(c, POISE_NEVER), "speechLeft: never");
    SAME(poise_set_partner(c, &v), "partner: [1, 1.5, 3]");
    SAME(poise_set_partner(c, NULL), "clearPartner: true");
    SAME(poise_face(c, right_angle, &h), "face: 90");
    SAME(poise_move_to(c, &(poise_vec3){9, 0, 0}, 1, &(poise_move_options){.size = sizeof(poise_move_options), .gait = POISE_GAIT_JOG}, &h), "{moveTo: [9, 0, 0], gait: jog}");
    SAME(poise_move_to(c, &(poise_vec3){8, 0, 0}, 1, &(poise_move_options){.size = sizeof(poise_move_options), .speed = 2}, &h), "{moveTo: [8, 0, 0], speed: 2}");
    SAME(poise_set_root(c, &v, right_angle), "setRoot: {position: [1, 1.5, 3], yaw: 90}");
    SAME(poise_stop_now(c, h), "stopMoving: now");
    SAME(poise_point_at(c, &v, &(poise_point_options){sizeof(poise_point_options), 2 * SECOND}, &h), "{pointAt: [1, 1.5, 3], hold: 2}");
    CHECK(state_of(c).pointing == h);
    poise_play_options play = {
        .size = sizeof play, .hold = 3 * SECOND, .speed = 2, .weight = 0.5, .fade_in = SECOND / 2, .fade_out = SECOND / 4,
        .anchor = {1, 0, 2}, .anchor_yaw = right_angle,
    };
    SAME(poise_play(c, "wave", &play, &h), "{action: wave, hold: 3}");
    play.given = POISE_PLAY_SPEED | POISE_PLAY_FADE_IN;
    SAME(poise_play(c, "wave", &play, &h), "{action: wave, hold: 3, speed: 2, fadeIn: 0.5}");
    play.given = POISE_PLAY_WEIGHT | POISE_PLAY_FADE_OUT | POISE_PLAY_ANCHOR;
    SAME(poise_play(c, "sit", &play, &h), "{action: sit, hold: 3, weight: 0.5, fadeOut: 0.25, anchor: {position: [1, 0, 2], yaw: 90}}");
    CHECK(state_of(c).action == h);
    SAME(poise_stop(c, h), "stopAction: true");
    poise_host host = {
        .size = sizeof host, .position = {1, 0, 2}, .yaw = right_angle, .scale = 2, .velocity = {0.5f, 0, 1},
        .given = POISE_HOST_DESIRED_SPEED, .desired_speed = 3, .steering = -right_angle, .distance_left = 5,
    };
    SAME(poise_report(c, &host), "report: {position: [1, 0, 2], yaw: 90, scale: 2, velocity: [0.5, 0, 1], desiredSpeed: 3}");
    host.given = POISE_HOST_STEERING | POISE_HOST_DISTANCE_LEFT;
    SAME(poise_report(c, &host), "report: {position: [1, 0, 2], yaw: 90, scale: 2, velocity: [0.5, 0, 1], steering: -90, distanceLeft: 5}");
    SAME(poise_set_ground(c, &(poise_ground){0.125f, {0, 0, 0}}, &(poise_ground){0.25f, {0.5f, 1, 0}}), "setGround: [[0.125], [0.25, 0.5, 1, 0]]");
    OK(poise_character_free(c) | poise_character_free(twin));
}

static int32_t ramp(void *user, const poise_vec3 *at, poise_ground *ground) {
    poise_character *c = user;
    if (*c) all_refuse(*c, POISE_ERROR_IN_USE);
    *c = 0;
    ground->height = at->z / 10;
    return 1;
}

static void test_ground_func(void) {
    poise_character c = lively(mannequin, 0), reenter = c;
    OK(poise_set_ground_func(c, ramp, &reenter));
    run(c, 180);
    poise_state s = state_of(c);
    CHECK(reenter == 0 && s.position.z > 2 && fabs(s.position.y - s.position.z / 10) < 0.05);
    OK(poise_set_ground_func(c, NULL, NULL));
    reenter = c;
    run(c, 1);
    CHECK(reenter == c);
    OK(poise_character_free(c));
}

static void test_stream(void) {
    poise_definition def = from_text(
        "model: builtin:mannequin\n"
        "set: {idle: Idle, actions: {stay: {clip: Stretch, interruptible: false}}}\n"
        "conversation: {only: [stream], stream: {rate: 10, buffer: 1, start: 0.5, resume: 0.5, joints: [head]}}");
    SIZED(poise_description, d);
    SIZED(poise_conversation_status, talk);
    SIZED(poise_conversation_stream, stream);
    if (poise_describe(def, &d) != POISE_OK) return;
    CHECK(d.stream_joint_count == 1 && d.stream_frame_size == 10 && d.stream_rate == 10);
    const int32_t head = d.stream_joints[0];
    CHECK(!strcmp(d.joint_roles[head], "head"));

    poise_character c = make(def, 0);
    poise_transform frames[11], locals[JOINTS];
    for (int i = 0; i < 11; i++) {
        frames[i] = d.rest[head];
        frames[i].rotation = (poise_quat){0, 0.6f, 0, 0.8f};
    }
    poise_chunk chunk = {.size = sizeof chunk, .frames = &frames[0].translation.x, .float_count = 109};
    OK(poise_conversation_open_stream(c, &chunk.ticket));
    FAILS(poise_conversation_push(c, &chunk), ARGUMENT, "whole frames");
    chunk.float_count = 110;
    OK(poise_conversation_push(c, &chunk));
    chunk.first = 11;
    run(c, 1);
    FAILS(poise_conversation_push(c, &(poise_chunk){sizeof chunk, chunk.frames, 50, 11, chunk.ticket, 0}), FULL, "no room");
    FAILS(poise_command(c, "chunk: {clip: Idle, duration: 0.5}"), FULL, "no room");
    memset(frames, 0, sizeof frames);
    run(c, 44);
    OK(poise_conversation_push(c, &(poise_chunk){.size = sizeof chunk, .ticket = chunk.ticket, .end = 1}));
    OK(poise_pose(c, &(poise_output){.size = sizeof(poise_output), .locals = locals, .local_capacity = JOINTS}));
    CHECK(fabs(locals[head].rotation.y - 0.6) < 1e-3);
    OK(poise_conversation_get_stream(c, &stream));
    CHECK(stream.phase == POISE_STREAM_PLAYING && stream.ended && stream.next == 11 && stream.weight == 1);
    CHECK(stream.ticket == chunk.ticket && stream.playhead + stream.ahead == SECOND && stream.room > 5);
    FAILS(poise_conversation_get_status(c, &talk), NO_CONTENT, "lifecycle");
    chunk.float_count = 10;
    chunk.frames = &d.rest[head].translation.x;
    FAILS(poise_conversation_push(c, &chunk), REFUSED, "ended");

    OK(poise_play(c, "stay", NULL, NULL));
    FAILS(poise_play(c, "stay", NULL, NULL), BUSY, "interrupted");
    FAILS(poise_controller_set(c, "pace", 1), NO_CONTENT, "controller");
    FAILS(poise_command(c, "set: {pace: 1}"), NO_CONTENT, "controller");
    FAILS(poise_command(c, "action: stay"), BUSY, "interrupted");
    OK(poise_character_free(c) | poise_definition_free(def));

    def = from_text("{model: 'builtin:mannequin', set: {idle: Idle}, conversation: {}}");
    c = make(def, 0);
    run(c, 1);
    OK(poise_conversation_get_status(c, &talk));
    CHECK(!strcmp(talk.state, "waitingForFrontendReady"));
    OK(poise_command(c, "condition: frontendReady"));
    run(c, 1);
    OK(poise_conversation_get_status(c, &talk));
    CHECK(strcmp(talk.state, "waitingForFrontendReady") && talk.ticket != 0);
    OK(poise_character_free(c) | poise_definition_free(def));
}

static void test_graph(void) {
    poise_definition def = 0;
    SIZED(poise_graph_state, g);
    float kp[JOINTS] = {0}, kd[JOINTS] = {0}, vx = 0, vy = 0, yaw = 0;
    OK(poise_load("examples/mods/robot.character.yaml", NULL, &def));
    poise_character c = make(def, 0), other = make(mannequin, 0);
    run(c, 1);
    OK(poise_graph_set_slot(c, "stick", 1) | poise_graph_set_velocity(c, 9, 1, 1));
    run(c, 60);
    OK(poise_graph_get_state(c, &g) | poise_graph_get_velocity(c, &vx, &vy, &yaw) | poise_graph_get_gains(c, kp, kd, JOINTS));
    CHECK(g.name && !strcmp(g.name, "com.example.base/walk") && vx == 1.3f && vy == 0.5f && yaw == 1.5f);
    CHECK(kp[3] == 120 && kd[3] == 6);
    OK(poise_command(c, "request: com.example.base/sit"));
    run(c, 60);
    OK(poise_graph_get_state(c, &g));
    CHECK(g.name && !strcmp(g.name, "com.example.base/sit"));
    FAILS(poise_graph_get_gains(c, kp, kd, 3), SHORT_BUFFER, "kp");
    FAILS(poise_graph_get_gains(c, kp, NULL, JOINTS), ARGUMENT, "kd");
    FAILS(poise_graph_set_slot(c, "stik", 1), ARGUMENT, "\"stick\"");
    FAILS(poise_graph_set_velocity(other, 0, 0, 0), NO_CONTENT, "graph");
    OK(poise_character_free(c) | poise_character_free(other) | poise_definition_free(def));
}

static void test_recording(void) {
    char text[1024] = "";
    size_t n;
    poise_character c = make(mannequin, 5);
    OK(poise_record(c));
    OK(poise_play(c, "wave", NULL, NULL));
    run(c, 3);
    OK(poise_recording_stop(c));
    OK(poise_play(c, "nod", NULL, NULL));
    OK(poise_recording_get_scenario(c, "", text, sizeof text, &n));
    CHECK(strstr(text, "seed: 5") && strstr(text, "wave") && strstr(text, "16666667x3") && !strstr(text, "nod"));
    OK(poise_character_free(c));
}

static int32_t read_for_seven(void *user, poise_file *file) {
    int reads = 0;
    return user == (void *)7 && read_door(&reads, file);
}

static int32_t read_rounding_up(void *user, poise_file *file) {
    fesetround(FE_UPWARD);
    return read_door(user, file);
}

static void test_a_reader_that_changes_the_rounding(void) {
    poise_mat4 matrices[2][2];
    for (int i = 0, reads = 0; i < 2; i++) {
        poise_definition door = 0;
        OK(poise_load("things/door.yaml", &(poise_load_options){.size = sizeof(poise_load_options), .read = i ? read_rounding_up : read_door, .user = &reads}, &door));
        volatile float one = 1, tiny = 1e-20f;
        CHECK(one + tiny == one);
        fesetround(FE_TONEAREST);
        poise_character c = make(door, 0);
        OK(poise_tick_many(&c, 1, SECOND / 3, &(poise_output){.size = sizeof(poise_output), .matrices = matrices[i], .matrix_capacity = 2}));
        OK(poise_character_free(c) | poise_definition_free(door));
    }
    CHECK(!memcmp(matrices[0], matrices[1], sizeof *matrices));
}

static int32_t height_from_user(void *user, const poise_vec3 *at, poise_ground *ground) {
    (void)at;
    ground->height = (float)(uintptr_t)user;
    return 1;
}

/* Hosts pass small numbers as pointers. Go stops the process if it meets one as
 * it grows a stack, so this runs first, while the stack is small. */
static void test_numbers_as_user_pointers(void) {
    check_door(&(poise_load_options){.size = sizeof(poise_load_options), .read = read_for_seven, .user = (void *)7});
    OK(poise_mannequin(&mannequin));
    poise_character c = make(mannequin, 0);
    OK(poise_set_ground_func(c, height_from_user, (void *)2));
    run(c, 120);
    CHECK(fabs(state_of(c).position.y - 2) < 0.01);
    OK(poise_character_free(c) | poise_definition_free(mannequin));
}

enum { THREADS = 4, SHARE = 8 };

typedef struct {
    int rounding;
    poise_mat4 models[SHARE * JOINTS];
} job;

/* Makes, ticks and frees its own characters, with errors of its own on the way. */
static void *work(void *argument) {
    job *j = argument;
    poise_character crowd[SHARE];
    poise_output o = {.size = sizeof o, .matrices = j->models, .matrix_capacity = SHARE * JOINTS};
    char name[32];
    CHECK(!strcmp(poise_last_error(), ""));
    fesetround(j->rounding);
    for (int i = 0; i < SHARE; i++) crowd[i] = lively(i % 3 ? guard : mannequin, i);
    sprintf(name, "port%d", j->rounding);
    for (int tick = 0; tick < 100; tick++) {
        float f;
        poise_get_weight(crowd[0], name, &f, &f);
        OK(poise_tick_many(crowd, SHARE, DT, &o));
        CHECK(strstr(poise_last_error(), name));
    }
    for (int i = 0; i < SHARE; i++) OK(poise_character_free(crowd[i]));
    volatile float one = 1, tiny = 1e-20f;
    CHECK((one + tiny > one) == (j->rounding == FE_UPWARD)); /* The thread's own mode is back. */
    return NULL;
}

static void test_threads_and_rounding_modes(void) {
    static job jobs[THREADS];
    const int modes[THREADS] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i].rounding = modes[i];
        if (pthread_create(&threads[i], NULL, work, &jobs[i])) abort();
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        CHECK(jobs[i].models[0].m[15] == 1 && !memcmp(jobs[i].models, jobs[0].models, sizeof jobs[i].models));
    }
}

enum { RATE = 16000, SIL = 0, PP = 1, AA = 10, O = 13 };

static poise_speech_state speech_of(poise_character c) {
    SIZED(poise_speech_state, s);
    OK(poise_speech_get_state(c, &s));
    return s;
}

static poise_status add_timing(poise_line line, const char *json, int64_t offset) {
    return poise_line_add_timing(line, json, strlen(json), offset);
}

static void test_speech(void) {
    static const int16_t quiet[RATE];
    const float bad[] = {0, NAN};
    poise_definition guide = 0;
    poise_line first = 0, second = 0;
    OK(poise_guide(&guide));
    poise_character c = make(guide, 1);
    CHECK(!speech_of(c).playing && speech_of(c).visemes[SIL] == 1);

    OK(poise_speech_add(c, RATE, 1, &first));
    OK(poise_speech_add(c, 0, 0, &second));
    OK(poise_line_write_int16(first, quiet, RATE));
    OK(add_timing(first, "[{\"phoneme\": \"AA\", \"start\": 0, \"end\": 1}]", 0));
    OK(add_timing(second, "[{\"viseme\": \"O\", \"start\": 0, \"end\": 1}]", 0));
    run(c, 30);
    CHECK(speech_of(c).playing && speech_of(c).visemes[AA] == 1);
    CHECK(state_of(c).dialogue == POISE_DIALOGUE_SPEAKING);

    /* More comes while it plays, and the device turns out to be ahead. */
    OK(poise_line_write_int16(first, quiet, RATE));
    OK(add_timing(first, "[{\"phoneme\": \"M\", \"start\": 0, \"end\": 1}]", SECOND));
    OK(poise_line_end(first));
    OK(poise_line_set_playhead(first, 3 * SECOND / 2));
    OK(poise_tick_many(&c, 1, DT, NULL));
    CHECK(speech_of(c).visemes[PP] == 1);
    FAILS(poise_line_write_int16(first, quiet, 1), REFUSED, "takes no more");
    OK(poise_line_free(first));
    run(c, 60);
    CHECK(speech_of(c).visemes[O] == 1);

    OK(poise_speech_interrupt(c));
    run(c, 6);
    CHECK(!speech_of(c).playing && speech_of(c).visemes[SIL] == 1);
    CHECK(state_of(c).dialogue == POISE_DIALOGUE_INTERRUPTED);
    FAILS(add_timing(second, "[]", 0), REFUSED, "takes no more");
    OK(poise_line_free(second));

    FAILS(poise_line_end(first), HANDLE, "has been freed");
    FAILS(poise_line_end(c), HANDLE, "not the handle of a line");
    FAILS(poise_speech_add(c, 44, 1, &first), ARGUMENT, "sample rate");
    FAILS(poise_speech_add(c, RATE, 1, NULL), ARGUMENT, "NULL");
    OK(poise_speech_add(c, RATE, 1, &first));
    FAILS(poise_line_write(first, bad, 2), ARGUMENT, "sample 1");
    FAILS(poise_line_write(first, NULL, 2), ARGUMENT, "NULL");
    FAILS(add_timing(first, "[{\"phoneme\": \"M\"}]", 0), ARGUMENT, "items[0]");
    FAILS(poise_line_set_playhead(first, -1), ARGUMENT, "playhead");
    OK(poise_character_free(c) | poise_definition_free(guide));
    FAILS(poise_line_write(first, bad, 1), REFUSED, "takes no more");
    OK(poise_line_free(first));
}

static void *synthesize(void *character) {
    float chunk[160];
    poise_line line = 0;
    for (int i = 0; i < 160; i++) chunk[i] = (float)(i % 80) / 160;
    OK(poise_speech_add(*(poise_character *)character, RATE, 1, &line));
    for (int i = 0; i < 50; i++) OK(poise_line_write(line, chunk, 160));
    OK(poise_line_free(line));
    return NULL;
}

static void test_speech_from_another_thread(void) {
    poise_character c = make(mannequin, 1);
    pthread_t thread;
    if (pthread_create(&thread, NULL, synthesize, &c)) abort();
    for (int i = 0; i < 500; i++) OK(poise_tick(c, 0));
    pthread_join(thread, NULL);
    run(c, 29);
    CHECK(state_of(c).dialogue == POISE_DIALOGUE_SPEAKING);
    run(c, 3);
    CHECK(state_of(c).dialogue == POISE_DIALOGUE_IDLE);
    OK(poise_character_free(c));
}

int main(void) {
    test_numbers_as_user_pointers();
    CHECK(poise_abi_version() == POISE_ABI_VERSION);
    CHECK(poise_tick_length(60, 0) + poise_tick_length(60, 1) + poise_tick_length(60, 2) == SECOND / 20);
    OK(poise_mannequin(&mannequin));
    OK(poise_load("examples/c/guard.character.yaml", NULL, &guard));
    if (failures) return 1;
    test_handles();
    test_bad_arguments();
    test_struct_sizes();
    test_short_buffers();
    test_snapshots();
    test_loading();
    test_a_reader_that_changes_the_rounding();
    test_events_and_handles();
    test_windows_and_args();
    test_typed_calls_match_text();
    test_ground_func();
    test_stream();
    test_graph();
    test_recording();
    test_speech();
    test_speech_from_another_thread();
    test_threads_and_rounding_modes();
    OK(poise_definition_free(guard) | poise_definition_free(mannequin));
    printf("%d checks, %d failed\n", checks, failures);
    return failures != 0;
}
