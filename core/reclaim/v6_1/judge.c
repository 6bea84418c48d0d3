/*
 * What happens to a page that has reached the tail of its list, in Linux 6.1.
 *
 * Every mapped page has been touched once, by the fault that mapped it, so one young
 * bit proves nothing. The scan notes it in the referenced flag, and keeps the page for
 * one more trip along the inactive list:
 *
 *     young bit   referenced flag
 *     clear       either            evict
 *     set         clear             set the flag, and keep
 *     set         set               activate
 */
#include "reclaim/v6_1/rules.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

static bool is_running_code(const struct page *page, const struct young_ptes *found)
{
    return machine->settings.exec_protect && (found->vm_flags & VM_EXEC) &&
           page_is_file_cache(page);
}

enum verdict check_active_folio(struct scan_control *sc, struct page *page,
                                bool *referenced)
{
    TRACE_CALL();
    struct young_ptes found = {.within = sc->target};

    page_referenced(page, &found);
    *referenced = found.young > 0;
    return !page_is_gone(page) && is_running_code(page, &found) ? VERDICT_PROTECT
                                                                : VERDICT_DEACTIVATE;
}

/* For a page with a young PTE. `flagged` tells of a touch before the last scan. */
static enum verdict folio_check_references(const struct page *page,
                                           const struct young_ptes *found, bool flagged)
{
    if (flagged)
        return VERDICT_SECOND_TOUCH;
    if (found->young > 1)
        return VERDICT_SHARED;
    return is_running_code(page, found) ? VERDICT_CODE : VERDICT_FIRST_TOUCH;
}

/* A page that is here to stay has less need of its slot than others have. */
static enum verdict spare_page(struct page *page, enum verdict verdict)
{
    if (verdict_activates(verdict) && page_mapped(page) && vm_swap_full())
        try_to_free_swap(page);
    return verdict;
}

/* It goes out of the way, and end_page_writeback() brings it back to the tail. */
static enum verdict come_back_when_clean(struct page *page, enum verdict verdict)
{
    page->reclaim = true;
    return verdict;
}

/* Writing a file in the order of the LRU list would seek for every page. */
static bool may_write(const struct scan_control *sc, const struct page *page,
                      bool flagged)
{
    if (!page_is_file_cache(page))
        return true;
    return sc->kswapd && page->reclaim && machine->reclaim_state.all_dirty && !flagged;
}

enum verdict check_inactive_folio(struct scan_control *sc, struct page *page,
                                  bool *referenced)
{
    TRACE_CALL();
    struct young_ptes found = {.within = sc->target};

    if (page->writeback) {
        sc->nr.immediate += page->reclaim && machine->reclaim_state.all_writeback;
        return come_back_when_clean(page, VERDICT_WRITEBACK);
    }
    page_referenced(page, &found);
    if (page_is_gone(page))
        return VERDICT_BUSY;

    bool flagged = page->referenced;

    *referenced = page->referenced = found.young > 0;
    if (*referenced)
        return spare_page(page, folio_check_references(page, &found, flagged));
    if (page_mapped(page) && machine->rmap->swap_out)
        return VERDICT_MAPPED;

    enum evict_reason reason =
        flagged && !page_mapped(page) ? EVICT_READ_ONCE : EVICT_UNUSED;
    enum verdict verdict = evict_page(sc, page, reason, may_write(sc, page, flagged));

    return verdict == VERDICT_KEEP ? come_back_when_clean(page, VERDICT_DIRTY)
                                   : verdict;
}
