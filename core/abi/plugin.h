/* The puzzlebench plugin ABI: the only header that a solver in any language needs.
 *
 * A plugin is a shared library that exports pb_plugin_v1. The host loads it into a process of its
 * own and calls it from one thread, so global state is safe. The host owns all memory, and the
 * pointers that it passes last for that call only.
 *
 * Structs with a struct_size grow only at their end. Any other change renames the symbol.
 */
#ifndef PUZZLEBENCH_PLUGIN_H
#define PUZZLEBENCH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bytes that may be read past the end of any instance. Their content is unspecified. */
#define PB_INPUT_PADDING 64
#define PB_MAX_WITNESSES 2
#define PB_MAX_COUNTERS 16
#define PB_MAX_ANSWER_BYTES (64 << 20) /* For a puzzle from outside. */

typedef struct {
  uint32_t offset, size;
} pb_span;

/* The values of pb_claim.status. */
enum {
  PB_UNSET,       /* Not answered yet. Left so, it counts as a crash. */
  PB_ANSWERED,    /* count and witnesses hold. */
  PB_STOPPED,     /* Gave up because pb_batch.stop was raised. */
  PB_UNSUPPORTED, /* "I cannot": reported as refused. */
  PB_NO_MEMORY,   /* Reported as memory. */
  PB_FAILED,      /* Reported as a crash. */
  PB_UNREADABLE,  /* A wrapped solver gave something that is no answer: reported as wrong. */
  PB_NOT_STARTED  /* A wrapped solver could not be started: the run stops, and blames nobody. */
};

/* What a solver says of one instance. It arrives zeroed. */
typedef struct {
  uint64_t count;     /* min(solutions, limit); 0 claims that there is none. */
  uint32_t status;    /* Set it as soon as the instance is done: the time limit restarts then. */
  uint32_t witnesses; /* Distinct solutions written, at most pb_config.witnesses. */
} pb_claim;

typedef struct {
  uint32_t struct_size, n;
  const uint8_t* input;     /* Read-only, validated, canonical text. */
  const pb_span* instances; /* [n], within input. */
  uint8_t* output;
  const pb_span* slots;          /* [n]; witness k fills size bytes at offset + k * size. */
  pb_claim* claims;              /* [n] */
  uint64_t* counters;            /* One for each of counter_names; add to them. */
  const volatile uint32_t* stop; /* Non-zero once time is up. Ignore it and the process is ended. */
  char* message;                 /* Optional: why a status is not PB_ANSWERED, as a C string. */
  size_t message_size;
  /* NULL, except for the bundled plugin that runs commands, whose converters are not timed. */
  void (*set_clock_running)(void* host, int is_running);
  void* host;
  /* For a puzzle from outside, an answer is text up to a NUL or the end of its slot. This writes
   * one of any length up to PB_MAX_ANSWER_BYTES, and returns 0 if it cannot. It may be NULL. */
  int (*write_answer)(void* host, const pb_span* slot, const char* text, size_t size);
  /* NULL, like set_clock_running. A program has ended, and is about to be reaped. */
  void (*note_ended)(void* host, int process);
} pb_batch;

typedef struct {
  uint32_t struct_size;
  uint32_t witnesses;         /* How many the host wants. "solve" must give its one. */
  const char *format, *task;  /* One of the plugin's formats, and one of its tasks. */
  const char* const* options; /* key, value, ..., NULL */
  uint64_t limit;             /* Where counting stops: 1 for "solve". */
  uint64_t seed;              /* For solvers that randomise. */
} pb_config;

typedef struct {
  uint32_t struct_size;
  uint32_t max_batch; /* The largest n that run takes. With 1, the host does the looping. */
  const char *name, *version;
  const char* family; /* Solvers that share logic share a family, and cannot confirm each other. */
  /* NULL-terminated lists, such as {"sudoku/1"} and {"solve", "count"}. The last may be NULL. */
  const char *const *formats, *const *tasks, *const *counter_names;
  /* Optional and untimed. Returns self, or NULL after writing a C string to error. */
  void* (*create)(const pb_config* config, char* error, size_t error_size);
  /* Timed. No exception or longjmp may leave it. */
  void (*run)(void* self, const pb_batch* batch);
  /* Optional. A host that ends the process need not call it. */
  void (*destroy)(void* self);
} pb_plugin;

/* Returns a descriptor that lives as long as the library does. */
__attribute__((visibility("default"))) const pb_plugin* pb_plugin_v1(void);

#ifdef __cplusplus
}
#endif

#endif
