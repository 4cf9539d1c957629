// A plugin for qemu that prints how many instructions the program executed, in all its threads.
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

// Debian packages no header for plugins, so these are the few parts of it that are needed.
struct qemu_plugin_tb;
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block, void (*call)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t, void *), void *data);

int qemu_plugin_version = PLUGIN_VERSION;

static _Atomic uint64_t total;

static void executed(unsigned cpu, void *size) { total += (uintptr_t)size; }

static void translated(uint64_t id, struct qemu_plugin_tb *block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, executed, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void exited(uint64_t id, void *data) { fprintf(stderr, "instructions %" PRIu64 "\n", total); }

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
  qemu_plugin_register_atexit_cb(id, exited, NULL);
  return 0;
}
