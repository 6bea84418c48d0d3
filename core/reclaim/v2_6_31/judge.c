/*
 * What happens to a page that has reached the tail of its list, in Linux 2.6.31.
 *
 * The active list only feeds the inactive one: nearly everything is deactivated, used
 * or not, with its young bits cleared. The real test comes later, at the inactive tail:
 * was the page used again meanwhile?
 */
#include "file/file.h"
#include "reclaim/v2_6_31/rules.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

/* Mapped, in the swap cache, or part of a file that someone maps. */
static bool page_mapping_inuse(const struct page *page)
{
    return page_mapped(page) || page->swap_slot ||
           (page->use == FRAME_FILE && page->file->nr_vmas > 0);
}

/* Tests and clears every sign of use. */
static bool was_referenced(struct page *page, struct young_ptes *found)
{
    bool flagged = page->referenced;

    *found = (struct young_ptes){.within = root_mem_cgroup,
                                 .favoured = swap_token_favourite()};
    page_referenced(page, found);
    page->referenced = false;
    return flagged || found->young > 0;
}

enum verdict judge_active_page(struct scan_control *sc, struct page *page,
                               bool *referenced)
{
    TRACE_CALL();
    struct reclaim_stat *stat = reclaim_stat_of(active_lru(page));
    struct young_ptes found = {0};

    (void)sc;
    *referenced = page_mapping_inuse(page) && was_referenced(page, &found);
    stat->recent_rotated += *referenced || found.by_favour > 0;
    /*
     * The patch of 2009. Streaming I/O can push a page through the inactive list faster
     * than a user's pause, so program code gets a second, much longer stay here.
     * Anonymous code does not: streaming never hurries its lists, and a JVM could have
     * a great deal of it.
     */
    if (machine->settings.exec_protect && (found.vm_flags & VM_EXEC) &&
        page->use != FRAME_ANON)
        return VERDICT_PROTECT;
    return VERDICT_DEACTIVATE;
}

enum verdict judge_inactive_page(struct scan_control *sc, struct page *page,
                                 bool *referenced)
{
    TRACE_CALL();
    struct young_ptes found;

    if (page->writeback)
        return VERDICT_BUSY;
    *referenced = was_referenced(page, &found);
    if (page_is_gone(page))
        return VERDICT_BUSY;
    /* One touch saves a mapped page, but one read() does not save a file's. */
    if (*referenced && page_mapping_inuse(page))
        return VERDICT_ACTIVATE;
    if (found.by_favour > 0)
        return VERDICT_TOKEN;
    if (page_mapped(page) && machine->rmap->swap_out)
        return VERDICT_MAPPED;
    return evict_page(sc, page, *referenced ? EVICT_READ_ONCE : EVICT_UNUSED,
                      /*may_write=*/!*referenced);
}
