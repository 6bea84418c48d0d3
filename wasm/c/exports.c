/*
 * The core's host in WebAssembly. Memory is laid out as
 *
 *     | stack and statics | settings and program | the arena, which grows |
 *
 * The core's own entry points are exported by name: see scripts/lib/compile-wasm.ts.
 */
#include <emscripten/emscripten.h>

#include "machine.h"
#include "trace/trace.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#define WASM_PAGE ((size_t)65536)
#define SLICE_WORK 4096
#define SLICE_STEPS 32 /* between two looks at the work done */

IMPORT("event") void js_event(int kind);
IMPORT("record") void js_record(const struct message *record);
IMPORT("panic") void js_panic(const char *file, int line, const char *what);
IMPORT("full") void js_full(void);

/* The linker's name for the first free byte. */
extern char heap_base __asm__("__heap_base");

struct input {
    struct settings settings;
    int64_t program[];
};

static struct input *input;
static char *arena;

static void reserve_up_to(uint64_t end)
{
    uint64_t size = (uint64_t)__builtin_wasm_memory_size(0) * WASM_PAGE;

    if (end <= size)
        return;
    size_t pages = (size_t)((end - size) / WASM_PAGE) + 1;
    /* Growing is slow, so ask for an eighth more, and settle for less. */
    if (__builtin_wasm_memory_grow(0, pages + size / WASM_PAGE / 8) != SIZE_MAX ||
        __builtin_wasm_memory_grow(0, pages) != SIZE_MAX)
        return;
    js_full();
    __builtin_trap();
}

void *host_arena(size_t size)
{
    reserve_up_to((uint64_t)(uintptr_t)arena + size);
    return arena;
}

void host_event(int kind)
{
    js_event(kind);
}

void host_record(const struct message *record)
{
    js_record(record);
}

_Noreturn void host_panic(const char *file, int line, const char *what)
{
    js_panic(file, line, what);
    __builtin_trap();
}

/* Returns where to write the settings, followed by a program of that many words. */
EMSCRIPTEN_KEEPALIVE struct input *input_buffer(size_t words)
{
    input = (struct input *)(&heap_base + -(uintptr_t)&heap_base % 16);
    arena = (char *)&input->program[words];
    reserve_up_to((uintptr_t)arena);
    return input;
}

EMSCRIPTEN_KEEPALIVE void boot(void)
{
    machine_boot(&input->settings, input->program);
}

/*
 * Runs that many operations, or fewer if they turn out to be long, so that the host
 * soon has a say again. Returns how many it asked for: 0 once the scenario has ended.
 */
EMSCRIPTEN_KEEPALIVE uint32_t run_slice(uint32_t operations)
{
    const struct scenario *s = &machine->scenario;
    uint64_t enough = work_done(s) + SLICE_WORK;
    uint32_t done = 0;

    while (done < operations && s->progress == PROGRESS_RUNNING &&
           work_done(s) < enough) {
        for (int step = 0;
             step < SLICE_STEPS && done < operations && s->progress == PROGRESS_RUNNING;
             step++)
            done += scenario_step(operations - done);
    }
    return done;
}

EMSCRIPTEN_KEEPALIVE void observe(bool tracing, bool reporting, uint32_t values)
{
    observer.tracing = tracing;
    observer.reporting = reporting;
    observer.values = values;
}

EMSCRIPTEN_KEEPALIVE void observe_lanes(bool on)
{
    observer.lanes = on;
}

EMSCRIPTEN_KEEPALIVE const struct counters *counters(void)
{
    return &machine->counters;
}

EMSCRIPTEN_KEEPALIVE void reserve_memory(size_t end)
{
    reserve_up_to(end);
}

EMSCRIPTEN_KEEPALIVE const struct span *state_spans(void)
{
    static struct span spans[MACHINE_SPANS];

    machine_spans(spans);
    return spans;
}
