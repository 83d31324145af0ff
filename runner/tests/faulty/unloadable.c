/* A plugin that cannot be used, in the way that its build names. */
#include <stdio.h>
#include <stdlib.h>

#include "core/abi/plugin.h"

static const char* const formats[] = {"sudoku/1", NULL};
static const char* const tasks[] = {"solve", NULL};

static void* create(const pb_config* config, char* error, size_t error_size) {
  snprintf(error, error_size, "no licence to %s", config->task);
  return NULL;
}

static void run(void* self, const pb_batch* batch) {
  (void)self;
  (void)batch;
}

#if defined(CRASH_AT_LOAD)
__attribute__((constructor)) static void crash(void) { abort(); }
#endif

#if defined(NO_SYMBOL)
#define ENTRY my_plugin
#elif defined(OTHER_VERSION)
#define ENTRY pb_plugin_v2
#else
#define ENTRY pb_plugin_v1
#endif

__attribute__((visibility("default"))) const pb_plugin* ENTRY(void) {
  static pb_plugin plugin = {sizeof plugin, 1,    "unloadable", "1", "unloadable", formats,
                             tasks,         NULL, create,       run, NULL};
#if defined(SMALL_STRUCT)
  plugin.struct_size = 8;
#endif
  return &plugin;
}
