/*
 * Coroutines for a native host: each runs on a stack of its own, taken from a pool.
 * They lie outside the arena, so a native machine with stopped tasks cannot be
 * checkpointed.
 *
 * swapcontext() makes a system call each time, so it only starts a stack off.
 */
#undef _FORTIFY_SOURCE  /* which forbids a longjmp to another stack */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "coroutine.h"

#include <setjmp.h>
#include <stdlib.h>
#include <ucontext.h>

#include "machine.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define LEAVING(to, bytes) __sanitizer_start_switch_fiber(NULL, to, bytes)
#define ARRIVED(from, bytes) __sanitizer_finish_switch_fiber(NULL, from, bytes)
#else
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#define LEAVING(to, bytes) ((void)(to), (void)(bytes))
#define ARRIVED(from, bytes) ((void)0)
#endif

#define STACK_BYTES ((size_t)128 * 1024)

struct fiber {
    jmp_buf place;
    void (*body)(void); /* NULL once that has returned */
    bool started;
    struct fiber *next_free, *next_made;
    char stack[STACK_BYTES];
};

static struct fiber *running, *free_fibers, *all_fibers;
static jmp_buf outside;
static const void *outer_stack;
static size_t outer_bytes;

void (*wait_outside_coroutine)(void);

void host_stop(void)
{
    if (!running) {
        wait_outside_coroutine();
        return;
    }
    if (!_setjmp(running->place)) {
        LEAVING(outer_stack, outer_bytes);
        _longjmp(outside, 1);
    }
    ARRIVED(&outer_stack, &outer_bytes);
}

static void serve(void)
{
    ARRIVED(&outer_stack, &outer_bytes);
    for (;;) {
        running->body();
        running->body = NULL;
        host_stop();
    }
}

static struct fiber *take_fiber(void (*body)(void))
{
    struct fiber *fiber = free_fibers;

    if (fiber) {
        free_fibers = fiber->next_free;
    } else {
        fiber = calloc(1, sizeof(*fiber));
        BUG_ON(!fiber);
        fiber->next_made = all_fibers;
        all_fibers = fiber;
    }
    fiber->body = body;
    return fiber;
}

static void enter(struct fiber *fiber)
{
    static ucontext_t context;

    LEAVING(fiber->stack, STACK_BYTES);
    if (fiber->started)
        _longjmp(fiber->place, 1);
    fiber->started = true;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = STACK_BYTES};
    makecontext(&context, serve, 0);
    setcontext(&context);
}

void host_run(struct coroutine *coroutine, void (*body)(void))
{
    running = coroutine->saved ? coroutine->saved : take_fiber(body);
    coroutine->saved = NULL;
    if (!_setjmp(outside))
        enter(running);
    ARRIVED(NULL, NULL);
    if (running->body) {
        coroutine->saved = running;
    } else {
        running->next_free = free_fibers;
        free_fibers = running;
    }
    running = NULL;
}

void forget_coroutines(void)
{
    for (struct fiber *fiber = all_fibers; fiber; fiber = fiber->next_made) {
        if (!fiber->body)
            continue;
        ASAN_UNPOISON_MEMORY_REGION(fiber->stack, STACK_BYTES);
        fiber->body = NULL;
        fiber->started = false;
        fiber->next_free = free_fibers;
        free_fibers = fiber;
    }
}

void host_might_stop(void)
{
}
