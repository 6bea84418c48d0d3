/* The questions about malloc's chunks. */
#include "inspect/inspect.h"
#include "libc/chunk.h"
#include "task/task.h"
#include "trace/trace.h"

#define MOST_RUNS 1000
#define MOST_MAPPED 6

static uint64_t bytes_of(const struct rb_root *tree, bool used)
{
    uint64_t bytes = 0;

    for_each_chunk(chunk, tree)
        bytes += (chunk->state <= CHUNK_MAPPED) == used ? chunk->size : 0;
    return bytes;
}

static bool overlaps(const struct malloc_chunk *chunk, vaddr_t start, vaddr_t end)
{
    return chunk_address(chunk) < end && chunk_end(chunk) > start;
}

static void send_run(const struct malloc_chunk *run, uint64_t count)
{
    bool named = count == 1 && run->state <= CHUNK_MAPPED && run->name;

    SEND(chunk, chunk_address(run), run->size, run->state, named ? run->name->text : "",
         count);
}

/* A run that is too short to be seen takes in the next chunk, and is used if either is.
 */
static void send_chunks(const struct malloc_state *av, vaddr_t start, vaddr_t end,
                        bool in_runs)
{
    struct malloc_chunk run = {0};
    uint64_t count = 0, grain = (av->top - av->start) / MOST_RUNS;

    for_each_chunk(chunk, &av->chunks) {
        if (!overlaps(chunk, start, end))
            continue;
        if (count > 0 && in_runs &&
            (chunk->state == run.state || MAX(run.size, chunk->size) < grain)) {
            run.size += chunk->size;
            run.state = MIN(run.state, chunk->state);
            count++;
            continue;
        }
        if (count > 0)
            send_run(&run, count);
        run = *chunk;
        count = 1;
    }
    if (count > 0)
        send_run(&run, count);
}

void describe_heap(uint32_t pid, vaddr_t start, vaddr_t end, uint32_t limit)
{
    const struct task_struct *task = find_task(pid);
    const struct malloc_state *av = task ? task->heap : NULL;
    uint32_t chunks = 0, mapped = 0;

    if (!av || !av->start)
        return;
    SEND(heap, av->start, av->top, av->end, bytes_of(&av->chunks, /*used=*/true),
         bytes_of(&av->chunks, /*used=*/false), bytes_of(&av->mapped, /*used=*/true),
         av->peak, av->mmap_threshold, av->trim_threshold);
    for_each_chunk(chunk, &av->chunks)
        chunks += overlaps(chunk, start, end);
    send_chunks(av, start, end, /*in_runs=*/chunks > limit);
    for_each_chunk(chunk, &av->mapped)
        if (mapped++ < MOST_MAPPED)
            send_run(chunk, 1);
}
