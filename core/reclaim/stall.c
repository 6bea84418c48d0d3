/*
 * An operation cannot stop in its middle (time/segment.c). One that lacks a frame, or
 * meets a page that the disk is still filling, gives up with RETRY. Its task then
 * reclaims or sleeps, and runs it again. Linux's faults do the same for the disk.
 *
 *     try --> short of frames --> direct reclaim --> nothing left --> OOM kill
 *      ^--------------------------------'-------------------------------'
 *
 * Unlike Linux: a system call asks for all its frames before it starts. With nobody
 * left to kill, Linux panics; here an operation takes the last frames, or fails.
 */
#include "machine.h"
#include "reclaim/reclaim.h"
#include "trace/trace.h"

static void release_held_page(struct retry *retry)
{
    struct page *page = retry->page;

    retry->page = NULL;
    if (page)
        release_page(page);
}

enum status lock_page_or_retry(struct page *page)
{
    hold_page(page);
    release_held_page(&current->retry);
    current->retry.page = page;
    if (!page->locked)
        return OK;
    TRACE(page_wait, page);
    return RETRY;
}

void wait_before_retry(void)
{
    struct page *page = current->retry.page;

    if (page && page->locked)
        wait_on_page_locked(page);
}

enum status reserve_frames(uint64_t frames)
{
    if (frames > 0 && !frames_available(frames))
        return RETRY;
    /* If that was too few, the frames below the watermark cover the rest. */
    current->retry.use_reserves = true;
    return OK;
}

void begin_direct_reclaim(uint64_t frames)
{
    struct retry *retry = &current->retry;

    retry->short_of = frames;
    begin_sweep(&retry->reclaim, machine->settings.swap_cluster_max);
    machine->counters.allocstall++;
    TRACE(direct_reclaim, machine->counters.nr_free_pages, machine->zone.pages_min,
          frames);
}

bool operation_stalled(void)
{
    struct retry *retry = &current->retry;

    /* Backing out may have freed what it took, so it must ask for more than is free. */
    while (retry->short_of &&
           zone_watermark_ok(retry->short_of, machine->zone.pages_min))
        retry->short_of++;
    return retry->short_of > 0;
}

void direct_reclaim_step(void)
{
    TRACE_CALL();
    struct retry *retry = &current->retry;

    sweep_step(&retry->reclaim);
    if (retry->reclaim.sweeping)
        return;
    /* kswapd, or a process that exited, may have freed what this sweep could not. */
    bool enough = zone_watermark_ok(retry->short_of, machine->zone.pages_min);

    retry->short_of = 0;
    if (enough || worth_another_sweep(&retry->reclaim))
        return;
    retry->reclaim.fruitless = 0;
    retry->use_reserves = !out_of_memory();
}

void end_retry(void)
{
    struct retry *retry = &current->retry;

    release_held_page(retry);
    *retry = (struct retry){0};
}
