/*
 * Reclaim in Linux 2.6.31. It judges by what it can see in RAM, and forgets a page once
 * that is evicted. Anonymous pages start active; one touch activates a mapped page.
 *
 * To share its work between anonymous and file pages, it counts how many of each have
 * lately been scanned, and how many of those were "rotated": found in use, and kept.
 *
 * Unlike Linux: no flusher threads, so a dirty page is written only when reclaim
 * reaches it. No lumpy reclaim: that serves requests for several adjacent frames.
 */
#include "reclaim/v2_6_31/rules.h"

/* An arrival counts as a scan, and one on an active list as a page that survived it. */
static void note_arrival(enum lru_list list)
{
    reclaim_stat_of(list)->recent_scanned++;
    reclaim_stat_of(list)->recent_rotated += is_active_lru(list);
}

static enum lru_list new_anon_is_active(struct page *page, const struct shadow *shadow)
{
    /* A process has just asked for it, and evicting it would cost a write. */
    bool active = !page_is_file_cache(page) && !page->swap_slot;
    enum lru_list list = active ? LRU_ACTIVE_ANON : inactive_lru(page);

    (void)shadow;
    note_arrival(list);
    return list;
}

static void count_promotion(const struct page *page)
{
    note_arrival(page->list);
}

static void count_scan(struct scan_control *sc, struct page *page, enum lru_list from,
                       enum verdict verdict)
{
    (void)sc;
    (void)page;
    reclaim_stat_of(from)->recent_scanned++;
    reclaim_stat_of(from)->recent_rotated += verdict_activates(verdict);
}

static void forget_saved_scans(void)
{
    struct reclaim_state *state = &machine->reclaim_state;

    memset(state->nr_saved_scan, 0, sizeof(state->nr_saved_scan));
}

const struct reclaim_design reclaim_2_6_31 = {
    .first_lru = new_anon_is_active,
    .page_promoted = count_promotion,
    .forget_history = forget_saved_scans,
    .judge_active = judge_active_page,
    .judge_inactive = judge_inactive_page,
    .page_scanned = count_scan,
    .balance_pgdat = balance_pgdat,
    .try_to_free_pages = try_to_free_pages,
    .should_retry = worth_another_try,
    .badness = badness,
    .victim_for = child_or_self,
    .max_window = max_sane_readahead,
    .join_windows = add_next_window,
    .mmap_readahead = read_around_or_on,
    .is_same_use = continues_read,
    .swapin_readahead = swapin_readahead,
};
