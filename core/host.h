/*
 * Everything the core needs from the program around it. The core does no I/O and
 * calls no allocator, so the same source runs in a browser and under sanitizers.
 */
#pragma once

#include <stddef.h>

struct message;

/* Returns the arena, grown to at least `size` bytes. Its address never changes. */
void *host_arena(size_t size);

/* A tracepoint has fired. The host may inspect the machine, but not change it. */
void host_event(int kind);

/* Receives a command's result, or an answer to one of the host's questions. */
void host_record(const struct message *record);

/* The core found a bug in itself, and cannot go on. */
_Noreturn void host_panic(const char *file, int line, const char *what);
