/*
 * This is not the kernel, but the C library: glibc 2.36's main arena. The kernel deals
 * in whole pages, and a system call is slow. So malloc gets memory in large pieces, and
 * cuts them into chunks by itself. free puts a chunk on a list (bins.c).
 *
 *     start                                   top               break
 *     [ used ][ free ][ used ][ free  ][ used ][ . . . . . . . . ]
 *
 * Only the heap's end can move. So memory goes back to the kernel only from the top,
 * and one used chunk keeps everything below it. A large block gets a mapping of its
 * own instead, which can go back at once.
 *
 * Unlike glibc: one arena and one tcache serve all threads, so the arena has no lock.
 * It changes only between stops, and its end only under mmap_sem. Sizes are those of a
 * 64-bit machine. If brk fails, so does malloc, where glibc would go on with mmap.
 */
#include "lib/arena.h"
#include "libc/chunk.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mmu/access.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

#define SIZE_FIELD 8 /* bytes; the rest of the header lies in the chunk before */
#define TCACHE_CHUNK 656
#define TOP_PAD (128ULL << 10)
#define LARGE_FREE (64ULL << 10)
#define MAX_MMAP_THRESHOLD (32ULL << 20)
#define MAX_MMAPS 65536

static uint64_t request2size(uint64_t bytes)
{
    return MAX(MIN_CHUNK,
               (bytes + SIZE_FIELD + CHUNK_ALIGNMENT - 1) & -(uint64_t)CHUNK_ALIGNMENT);
}

/* Returns with mmap_sem held either way. False if the task is never to come back. */
static bool enter_syscall(struct mm_struct *mm)
{
    charge(COST_SYSCALL);
    mmap_write_lock(mm);
    return !fatal_signal_pending();
}

static void name_heap(struct task_struct *task, vaddr_t end)
{
    label_set(&task->labels, task->heap->label, task->mm->start_brk,
              end - task->mm->start_brk);
}

static void note_peak(struct malloc_state *av)
{
    av->peak = MAX(av->peak, av->end - av->start + av->mmapped_mem);
}

static void forget_mapped(struct malloc_state *av, struct malloc_chunk *chunk)
{
    av->mmapped_mem -= chunk->size;
    delete_chunk(&av->mapped, chunk);
}

/* Under mmap_sem. While it is stopped, other threads see the smaller of the two tops.
 */
static enum status move_break(struct task_struct *task, vaddr_t end)
{
    struct malloc_state *av = task->heap;
    vaddr_t old_end = av->end;

    av->end = MIN(end, old_end);
    name_heap(task, MAX(end, old_end));

    enum status status = sys_brk2(task->mm, end - task->mm->start_brk, 0);

    av->end = status ? old_end : end;
    note_peak(av);
    name_heap(task, av->end);
    return status;
}

static void start_at_break(struct task_struct *task)
{
    struct malloc_state *av = task->heap;

    if (!av->start)
        av->start = av->top = av->end = task->mm->start_brk + task->mm->brk_size;
}

/* The padding spares the next many requests a system call. */
static enum status grow_heap(struct task_struct *task, uint64_t size)
{
    TRACE_CALL();
    struct malloc_state *av = task->heap;
    enum status status = enter_syscall(task->mm) ? OK : EINTR;

    start_at_break(task); /* again, if another thread has called exec meanwhile */
    if (status == OK && top_size(av) < size + MIN_CHUNK)
        status = move_break(task, PAGE_ALIGN(av->top + size + MIN_CHUNK + TOP_PAD));
    mmap_unlock(task->mm);
    return status;
}

static struct taken sysmalloc_mmap(struct task_struct *task, uint64_t size)
{
    TRACE_CALL();
    struct malloc_state *av = task->heap;
    struct mmap_request request = {.length = PAGE_ALIGN(size + SIZE_FIELD),
                                   .prot = VM_READ | VM_WRITE};
    vaddr_t address;
    bool mapped =
        enter_syscall(task->mm) && do_mmap(task->mm, &request, &address) == OK;

    mmap_unlock(task->mm);
    if (!mapped)
        return (struct taken){0};
    /* The program may have unmapped an earlier block behind malloc's back. */
    if (chunk_at(&av->mapped, address))
        forget_mapped(av, chunk_at(&av->mapped, address));
    av->n_mmaps++;
    av->mmapped_mem += request.length;
    note_peak(av);
    return (struct taken){new_chunk(&av->mapped, address, request.length, CHUNK_MAPPED),
                          CHUNK_MAPPED, 0};
}

/* Asks the kernel only if the heap has nothing large enough. */
static enum status int_malloc(struct task_struct *task, uint64_t size,
                              struct taken *taken)
{
    struct malloc_state *av = task->heap;

    for (*taken = take_from_arena(av, size); !taken->chunk;
         *taken = take_from_arena(av, size)) {
        bool maps = size >= av->mmap_threshold && av->n_mmaps < MAX_MMAPS;

        TRACE(top_short, task->mm, size, top_size(av), av->mmap_threshold, maps);
        if (maps)
            *taken = sysmalloc_mmap(task, size);
        if (taken->chunk)
            break;

        enum status status = grow_heap(task, size);

        if (status)
            return status;
    }
    return OK;
}

/* Sizes are stored in the heap, so malloc takes page faults of its own. */
static enum status write_header(const struct task_struct *task, vaddr_t chunk)
{
    struct page *page;

    switch_mm(task->mm);
    machine->scenario.last_address = PAGE_ALIGN_DOWN(chunk);
    return user_access(PAGE_ALIGN_DOWN(chunk), ACCESS_WRITE, &page);
}

/* The size in the next chunk also says whether this one is in use. */
static enum status write_headers(const struct task_struct *task, vaddr_t chunk,
                                 vaddr_t next)
{
    enum status status = write_header(task, chunk);

    if (status || PAGE_ALIGN_DOWN(next) == PAGE_ALIGN_DOWN(chunk))
        return status;
    return fatal_signal_pending() ? EINTR : write_header(task, next);
}

/* The tcache is itself a block, and the first. */
static enum status tcache_init(struct task_struct *task)
{
    struct malloc_state *av = task->heap;
    struct taken taken;

    start_at_break(task);

    enum status status = int_malloc(task, TCACHE_CHUNK, &taken);

    if (status)
        return status;
    av->has_tcache = true;
    TRACE(tcache_made, task->mm, chunk_address(taken.chunk), taken.chunk->size);
    return write_header(task, chunk_address(taken.chunk));
}

enum status libc_malloc(struct task_struct *task, uint64_t bytes,
                        const struct name *name, vaddr_t *block)
{
    TRACE_CALL();
    uint64_t size = request2size(bytes);

    TRACE(malloc, task->mm, size);

    enum status status = task->heap->has_tcache ? OK : tcache_init(task);
    struct taken taken = take_from_tcache(task->heap, size);

    if (status == OK && !taken.chunk)
        status = int_malloc(task, size, &taken);
    if (status)
        return status;

    vaddr_t chunk = chunk_address(taken.chunk);

    taken.chunk->name = name;
    *block = chunk + CHUNK_HEADER;
    label_block(&task->labels, name, *block, bytes,
                /*in_heap=*/taken.from != CHUNK_MAPPED);
    TRACE(chunk_taken, task->mm, chunk, taken.chunk->size, taken.from, taken.rest);
    return write_headers(task, chunk,
                         taken.from >= CHUNK_UNSORTED ? chunk_end(taken.chunk) : chunk);
}

/* The whole pages of the top beyond its padding, if it has reached the threshold. */
static uint64_t top_excess(const struct malloc_state *av)
{
    uint64_t kept = TOP_PAD + MIN_CHUNK + 1;

    return top_size(av) >= MAX(av->trim_threshold, kept)
               ? PAGE_ALIGN_DOWN(top_size(av) - kept)
               : 0;
}

static void systrim(struct task_struct *task)
{
    TRACE_CALL();
    const struct malloc_state *av = task->heap;

    if (enter_syscall(task->mm) && top_excess(av))
        move_break(task, av->end - top_excess(av));
    mmap_unlock(task->mm);
}

static void int_free(struct task_struct *task, struct malloc_chunk *chunk)
{
    struct malloc_state *av = task->heap;

    if (put_in_tcache(av, chunk) || put_in_fastbin(av, chunk)) {
        TRACE(chunk_freed, task->mm, chunk_address(chunk), chunk->size, chunk->state,
              0);
        return;
    }

    struct merged merged = merge_chunk(av, chunk);

    TRACE(chunk_freed, task->mm, merged.address, merged.size, merged.state,
          merged.neighbours);
    if (merged.size < LARGE_FREE)
        return;

    uint32_t fast = malloc_consolidate(av);

    if (fast)
        TRACE(fastbins_merged, task->mm, fast);
    if (fast || merged.state == CHUNK_TOP)
        TRACE(top_judged, task->mm, top_size(av), av->trim_threshold, top_excess(av));
    if (top_excess(av))
        systrim(task);
}

static void munmap_chunk(struct task_struct *task, struct malloc_chunk *chunk)
{
    TRACE_CALL();
    struct malloc_state *av = task->heap;
    vaddr_t address = chunk_address(chunk);
    uint64_t size = chunk->size;

    forget_mapped(av, chunk);
    av->n_mmaps--;
    /* A program that frees such a block will want another, and its faults are slow. */
    if (size > av->mmap_threshold && size <= MAX_MMAP_THRESHOLD) {
        av->mmap_threshold = size;
        av->trim_threshold = 2 * size;
        TRACE(threshold_raised, task->mm, size);
    }
    if (enter_syscall(task->mm))
        sys_munmap(task->mm, address, size);
    mmap_unlock(task->mm);
}

static struct malloc_chunk *mem2chunk(const struct malloc_state *av, vaddr_t block)
{
    struct malloc_chunk *chunk = chunk_at(&av->chunks, block - CHUNK_HEADER);

    if (!chunk)
        chunk = chunk_at(&av->mapped, block - CHUNK_HEADER);
    return chunk && chunk->state <= CHUNK_MAPPED ? chunk : NULL;
}

enum status libc_free(struct task_struct *task, vaddr_t block)
{
    TRACE_CALL();
    struct malloc_chunk *chunk = mem2chunk(task->heap, block);

    if (!chunk)
        return refuse(EINVAL, WHY_NOT_A_BLOCK);
    TRACE(free, task->mm, chunk_address(chunk), chunk->size,
          chunk->state == CHUNK_MAPPED);
    if (chunk->state == CHUNK_MAPPED) {
        munmap_chunk(task, chunk);
        return OK;
    }

    /* The list's links go where the block's first bytes were. */
    enum status status = write_header(task, block);

    chunk = mem2chunk(task->heap, block); /* another thread may have been quicker */
    if (status || !chunk)
        return status ? status : refuse(EINVAL, WHY_NOT_A_BLOCK);
    int_free(task, chunk);
    return OK;
}
