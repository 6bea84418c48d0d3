/*
 * Coroutines in WebAssembly, which has no way to switch stacks. Binaryen's Asyncify
 * rewrites each function that can reach host_stop() (scripts/lib/asyncify.ts), so that
 * it can return at once, saving its locals, and later be called again to pick them up.
 *
 * A stopped task is then two pieces of plain data in the arena, so a checkpoint has it:
 *
 *     | its part of the C stack | its locals, as Asyncify wrote them |
 *
 * Every coroutine runs on the same stack, from its top, so pointers into its own frames
 * are good again once those are copied back. No other task may have such a pointer.
 */
#include <emscripten.h>
#include <string.h>

#include "machine.h"

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(name)))

struct asyncify_buffer {
    char *next, *end;
};

ASYNCIFY("start_unwind") void start_unwind(struct asyncify_buffer *buffer);
ASYNCIFY("stop_unwind") void stop_unwind(void);
ASYNCIFY("start_rewind") void start_rewind(struct asyncify_buffer *buffer);
ASYNCIFY("stop_rewind") void stop_rewind(void);

/* Emscripten's way to the stack pointer. */
char *stackSave(void);
void stackRestore(char *pointer);

static _Alignas(16) char stack[128 * 1024];
static _Alignas(16) char frames[32 * 1024];
static struct asyncify_buffer buffer;
static enum { RUNNING, UNWINDING, REWINDING } state;

#define STACK_TOP (stack + sizeof(stack))

static void save(struct coroutine *coroutine, const char *pointer)
{
    coroutine->stack_bytes = (uint32_t)(STACK_TOP - pointer);
    coroutine->frame_bytes = (uint32_t)(buffer.next - frames);

    char *saved = coroutine->saved =
        arena_alloc_uncleared(coroutine->stack_bytes + coroutine->frame_bytes);

    memcpy(saved, pointer, coroutine->stack_bytes);
    memcpy(saved + coroutine->stack_bytes, frames, coroutine->frame_bytes);
}

static void restore(struct coroutine *coroutine)
{
    char *saved = coroutine->saved;

    memcpy(STACK_TOP - coroutine->stack_bytes, saved, coroutine->stack_bytes);
    memcpy(frames, saved + coroutine->stack_bytes, coroutine->frame_bytes);
    buffer = (struct asyncify_buffer){frames + coroutine->frame_bytes,
                                      frames + sizeof(frames)};
    arena_free(saved, coroutine->stack_bytes + coroutine->frame_bytes);
}

/* Asyncify treats these two specially, so they are exported to keep them from inlining.
 */
EMSCRIPTEN_KEEPALIVE noinline void host_run(struct coroutine *coroutine,
                                            void (*body)(void))
{
    char *outside = stackSave();

    stackRestore(STACK_TOP - coroutine->stack_bytes);
    if (coroutine->saved) {
        restore(coroutine);
        *coroutine = (struct coroutine){0};
        state = REWINDING;
        start_rewind(&buffer);
    }
    body();
    if (state == UNWINDING) {
        stop_unwind();
        state = RUNNING;
        save(coroutine, stackSave());
    }
    stackRestore(outside);
}

EMSCRIPTEN_KEEPALIVE noinline void host_stop(void)
{
    if (state == REWINDING) {
        stop_rewind();
        state = RUNNING;
        return;
    }
    buffer = (struct asyncify_buffer){frames, frames + sizeof(frames)};
    state = UNWINDING;
    start_unwind(&buffer);
}

/* Without a store to this, the calls below would be gone before the build looks. */
static volatile char kept;

/* scripts/lib/asyncify.ts finds its callers, and then inlines it. */
EMSCRIPTEN_KEEPALIVE noinline void host_might_stop(void)
{
    kept = 0;
}
