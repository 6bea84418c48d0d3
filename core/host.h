/*
 * Everything the core needs from the program around it. The core does no I/O and
 * calls no allocator, so the same source runs in a browser and under sanitizers.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct message;

/* Returns the arena, grown to at least `size` bytes. Its address never changes. */
void *host_arena(size_t size);

/* Kernel code that may stop in its middle. All zeros while it is not stopped. */
struct coroutine {
    void *saved; /* the host's record of its stack */
    uint32_t stack_bytes, frame_bytes;
};

/* Starts `body`, or carries on with it if it is stopped, until it returns or stops. */
void host_run(struct coroutine *coroutine, void (*body)(void));

/* From inside `body`: leaves host_run(), and returns at the next call of that. */
void host_stop(void);

/* Does nothing, but must come before any call through a pointer that may stop. */
void host_might_stop(void);

/* A tracepoint has fired. The host may inspect the machine, but not change it. */
void host_event(int kind);

/* Receives a command's result, or an answer to one of the host's questions. */
void host_record(const struct message *record);

/* The core found a bug in itself, and cannot go on. */
_Noreturn void host_panic(const char *file, int line, const char *what);
