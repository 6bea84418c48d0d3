/*
 * A write to a file changes only the page cache. The flusher, a kernel task, saves
 * dirty pages later, file by file and in order, so that reclaim mostly finds clean
 * ones:
 *
 *     every 5 s      files that have been dirty for 30 s
 *     at once        while too many pages are dirty (dirty_limits.c)
 *     for reclaim    everything, if a scan has met nothing but dirty pages
 *
 * A page stays cached and mapped when it is written. Its PTEs become read-only, so that
 * the next write faults, and the kernel learns that it is dirty again.
 *
 * Locks: the page's own, the file's i_mmap_lock, and each page table's in turn.
 * Unlike Linux: one flusher serves all cgroups, and takes the oldest file whichever
 * group is over its threshold. It runs only under `reclaim 6.1`.
 */
#include "file/file.h"
#include "frames/page_lock.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

#define DIRTY_WRITEBACK_NS (5 * NSEC_PER_SEC)
#define DIRTY_EXPIRE_NS (30 * NSEC_PER_SEC)
#define CHUNK_PAGES 1024 /* of one file, before the flusher thinks again */

static void queue_dirty_file(struct file *file)
{
    struct writeback *wb = &machine->writeback;

    file->dirtied_when = MAX(machine->sched.now, wb->due_before);
    file->writeback_index = 0;
    list_add_tail(&file->dirty_link, &wb->dirty_files);
    if (!wb->period.pending)
        add_timer(&wb->period, DIRTY_WRITEBACK_NS);
}

void account_page_dirtied(struct page *page)
{
    mod_page_state(page, nr_dirty, +1);
    if (!machine->reclaim->has_flusher)
        return;
    if (!xa_last(&page->file->dirty_pages))
        queue_dirty_file(page->file);
    xa_insert(&page->file->dirty_pages, page->index, page);
    current->dirtied |= current->faulting;
}

void account_page_cleaned(const struct page *page)
{
    mod_page_state(page, nr_dirty, -1);
    if (!machine->reclaim->has_flusher)
        return;
    xa_erase(&page->file->dirty_pages, page->index);
    if (!xa_last(&page->file->dirty_pages))
        list_del(&page->file->dirty_link);
}

static bool page_mkclean_one(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    TRACE_CALL();
    ptep_t ptep = page_check_address(walk, at);

    if (!ptep)
        return true;

    pte_t old = ptep_get(ptep), clean = pte_wrprotect(mk_pte(walk->page, at->vma));

    if (pte_write(old) || pte_dirty(old)) {
        set_pte(ptep, pte_young(old) ? clean : pte_mkold(clean));
        TRACE(pte_cleaned, at->mm, at->address, walk->page);
        flush_tlb_page(at->mm, at->address);
    }
    lock_release(at->ptl);
    return rmap_walk_goes_on(walk);
}

/* A PTE that no walk finds stays dirty, and so dirties the page again when it goes. */
static bool flush_page(struct page *page)
{
    TRACE_CALL();
    struct rmap_walk_control walk = {.rmap_one = page_mkclean_one, .page = page};

    lock_page(page);

    bool wanted = page->dirty && !page->writeback;

    if (wanted && page_mapped(page) && !machine->rmap->swap_out)
        rmap_walk(&walk);
    /* A truncation may have taken it, and with it the need. */
    wanted &= page->dirty;
    if (wanted) {
        filemap_writepage(page);
        TRACE(page_flushed, page);
    }
    unlock_page(page);
    return wanted;
}

/* Goes on from where it left off. Returns how many pages it has sent to the disk. */
static uint64_t write_cache_pages(struct file *file)
{
    TRACE_CALL();
    uint64_t written = 0;

    while (written < CHUNK_PAGES) {
        struct page *page = xa_find(&file->dirty_pages, file->writeback_index);

        file->writeback_index = page ? page->index + 1 : 0;
        if (!page)
            break;
        hold_page(page);
        written += flush_page(page);
        release_page(page);
        get_request_wait();
        cond_resched();
    }
    return written;
}

static struct file *next_file_to_write(void)
{
    struct writeback *wb = &machine->writeback;
    struct file *file = list_first_entry(&wb->dirty_files, struct file, dirty_link);

    return file && (file->dirtied_when < wb->due_before || over_background_threshold())
               ? file
               : NULL;
}

static void write_file(struct file *file)
{
    uint64_t written = write_cache_pages(file);

    if (file->writeback_index > 0 || !xa_last(&file->dirty_pages))
        return;
    /* What is dirty now was written to during the pass, and waits behind the other
     * files. */
    list_del(&file->dirty_link);
    queue_dirty_file(file);
    if (written == 0)
        wait_for_some_io();
}

static void flusher_main(void)
{
    TRACE_CALL();
    for (;;) {
        for (struct file *file = next_file_to_write(); file;
             file = next_file_to_write())
            write_file(file);
        current->idle = true;
        catch_up();
        if (!next_file_to_write())
            sleep_on(NULL, /*for_io=*/false);
        current->idle = false;
    }
}

static void run_flusher(void)
{
    enter_kernel(flusher_main);
}

void wake_flusher(enum flush_reason reason)
{
    struct sched_entity *se = &machine->writeback.flusher;

    if (se->state != STATE_ASLEEP || !se->idle || !next_file_to_write())
        return;
    se->idle = false;
    wake_up_process(se);
    TRACE(flusher_wake, machine->counters.nr_dirty, reason);
}

void wakeup_flusher_threads(void)
{
    machine->writeback.due_before =
        MAX(machine->writeback.due_before, machine->sched.now) + 1;
    wake_flusher(FLUSH_VMSCAN);
}

static void write_old_data(struct timer *period)
{
    struct writeback *wb = &machine->writeback;

    if (list_empty(&wb->dirty_files))
        return;
    add_timer(period, DIRTY_WRITEBACK_NS);
    if (machine->sched.now >= DIRTY_EXPIRE_NS)
        wb->due_before = MAX(wb->due_before, machine->sched.now - DIRTY_EXPIRE_NS + 1);
    wake_flusher(FLUSH_PERIODIC);
}

void flusher_init(void)
{
    struct writeback *wb = &machine->writeback;

    sched_entity_init(&wb->flusher, run_flusher);
    wb->flusher.idle = true;
    list_init(&wb->dirty_files);
    wb->period.function = write_old_data;
}
