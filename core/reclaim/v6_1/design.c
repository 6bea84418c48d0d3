/*
 * Reclaim in Linux 6.1. Every page must earn its place on an active list, and the
 * kernel remembers what it has evicted, so that it can learn from its mistakes:
 *
 *     judge.c        a mapped page needs two touches, not one
 *     workingset.c   a page that comes back soon was evicted wrongly
 *     scan_count.c   the kind of page that has lately cost less I/O is scanned more
 *     vmscan.c       the same code serves the machine and a cgroup at its limit
 *
 * Linux now calls a page on these lists a "folio", which may be several pages long.
 *
 * Unlike Linux: each is one page. No multi-generational LRU, which 6.1 offers instead
 * of these lists, and no boost of the watermarks.
 */
#include "reclaim/v6_1/rules.h"
#include "task/task.h"

static enum lru_list inactive_unless_refault(struct page *page,
                                             const struct shadow *shadow)
{
    return shadow && workingset_refault(page, shadow) ? active_lru(page)
                                                      : inactive_lru(page);
}

static void take_census(struct scan_control *sc, struct page *page, enum lru_list from,
                        enum verdict verdict)
{
    if (verdict == VERDICT_DEACTIVATE)
        page->workingset = true;
    if (verdict == VERDICT_PROTECT || verdict_activates(verdict))
        workingset_activation(page);
    if (is_active_lru(from))
        return;
    sc->nr.taken++;
    sc->nr.file_taken += is_file_lru(from);
    sc->nr.writeback += verdict == VERDICT_WRITEBACK;
    sc->nr.unqueued_dirty += verdict == VERDICT_DIRTY;
    sc->met_io |= page->reading || page->writeback || verdict == VERDICT_DIRTY;
}

static void forget_refaults(void)
{
    snapshot_refaults(root_mem_cgroup);
    memset(root_mem_cgroup->lruvec.cost, 0, sizeof(root_mem_cgroup->lruvec.cost));
}

static struct oom_score pages_held(const struct task_struct *task, uint64_t total_pages)
{
    const struct mm_struct *mm = task->mm;
    struct oom_score score = {
        .resident = mm->rss, .swapped = mm->swap_ents, .tables = mm->nr_tables - 1};

    /* Linux does not count the top table. */
    for (const struct page *frame = mm->pgd_rest; frame; frame = frame->next)
        score.tables--;
    score.points = oom_points(score.resident + score.swapped + score.tables,
                              task->oom_score_adj, total_pages);
    return score;
}

const struct reclaim_design reclaim_6_1 = {
    .watermark_scale_factor = 10,
    .has_flusher = true,
    .rotates_active = true,
    .last_wins_tie = true,
    .first_lru = inactive_unless_refault,
    .page_promoted = workingset_activation,
    .page_evicted = workingset_eviction,
    .forget_history = forget_refaults,
    .judge_active = check_active_folio,
    .judge_inactive = check_inactive_folio,
    .page_scanned = take_census,
    .balance_pgdat = kswapd_balance_node,
    .try_to_free_pages = do_try_to_free_pages,
    .should_retry = should_reclaim_retry,
    .badness = pages_held,
    .max_window = max_request_window,
    .join_windows = fit_next_window,
    .mmap_readahead = read_around,
    .is_same_use = rereads_page,
    .swapin_readahead = swap_adaptive_readahead,
    .swap_cache_hit = swap_readahead_hit,
};
