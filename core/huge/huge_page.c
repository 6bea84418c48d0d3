/*
 * A huge page is a block of 512 frames that is handed out, aged and freed as one. It
 * stays one even if a process maps it through PTEs, or unmaps a part. So that part's
 * frames are not free until the page is split, and that waits until memory is short.
 *
 * Locks: the reverse map's and each page table's, to reach its PMD entries.
 * Unlike Linux: each part has its own counts, and its own place on an LRU list. One use
 * keeps it on the active list, and a page that no PMD entry maps is split by any scan.
 * A scan also splits one that MADV_FREE gave up, before it drops the parts.
 * No khugepaged makes huge pages out of small ones, and no compaction makes room.
 */
#include "huge/huge.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

#define live_parts(head) ((head)[0].pte.tally)
#define pmd_mappings(head) ((head)[1].pte.tally)

/* A huge page is only a bonus, so it neither reclaims nor digs into the reserves. */
static struct page *alloc_cleared_block(enum frame_use use, struct mem_cgroup *memcg)
{
    bool has_room = zone_watermark_ok(HPAGE_NR, machine->zone.pages_low) &&
                    memcg->usage + HPAGE_NR <= memcg->max;
    struct page *head = has_room ? alloc_pages(use, memcg, HPAGE_ORDER) : NULL;

    if (!head)
        return NULL;
    for_each_subpage(page, head)
        page->value = 0;
    charge_each(COST_CLEAR_PAGE, HPAGE_NR);
    return head;
}

struct page *alloc_huge_page(struct mem_cgroup *memcg)
{
    struct page *head = alloc_cleared_block(FRAME_ANON, memcg);

    if (!head)
        return NULL;
    for_each_subpage(page, head)
        page->compound = true;
    live_parts(head) = HPAGE_NR;
    machine->counters.pages_cleared++;
    return head;
}

struct page *get_huge_zero_page(void)
{
    if (!machine->huge_zero_page)
        machine->huge_zero_page = alloc_cleared_block(FRAME_ZERO, root_mem_cgroup);
    return machine->huge_zero_page;
}

static void free_unused_parts(struct page *head)
{
    for_each_subpage(page, head)
        if (page_is_free(page))
            free_pages(page, 0);
}

/* Returns how many frames that has freed. */
static uint32_t dissolve(struct page *head)
{
    uint32_t unused = 0;

    BUG_ON(pmd_mappings(head) > 0);
    live_parts(head) = 0;
    for_each_subpage(page, head) {
        page->compound = false;
        unused += page_is_free(page);
    }
    if (unused == HPAGE_NR)
        free_pages(head, HPAGE_ORDER);
    else
        AS_ONE_STEP(free_unused_parts(head));
    return unused;
}

bool put_part_of_huge_page(struct page *page)
{
    if (--live_parts(compound_head(page)) == 0)
        dissolve(compound_head(page));
    return page_is_free(page);
}

void count_huge_mapping(struct page *head, int change)
{
    if (head->compound)
        pmd_mappings(head) += change;
}

bool is_last_part(const struct page *page)
{
    return live_parts(compound_head(page)) == 1;
}

bool has_one_mapper(struct page *head)
{
    for_each_subpage(page, head)
        if (page_mapcount(page) > 1)
            return false;
    return true;
}

/* The kernel has one dirty flag for all the parts, so each inherits it. */
static void spread_dirty_flag(struct page *head)
{
    bool dirty = false;

    for_each_subpage(page, head)
        dirty |= page->dirty;
    for_each_subpage(page, head)
        page->dirty = dirty && !page_is_gone(page);
}

static void make_small_pages(struct page *head)
{
    spread_dirty_flag(head);

    uint32_t freed = dissolve(head);

    machine->counters.thp_split_page++;
    TRACE(huge_page_split, page_to_pfn(head), freed);
}

struct huge_walk {
    struct rmap_walk_control control;
    enum huge_split why;
    bool splits;
    uint32_t young;
};

/* Here, unlike in a split of just the entry, the PTEs keep its dirty bit. */
static void split_keeping_dirty(struct page *table, enum huge_split why)
{
    bool dirty = table->deposited && pte_dirty(ptep_get(huge_pmd_of(table)));

    split_huge_pmd_locked(table, why);
    for (uint32_t i = 0; dirty && i < HPAGE_NR; i++) {
        ptep_t ptep = pte_offset(table, i * PAGE_SIZE);

        set_pte(ptep, pte_mkdirty(ptep_get(ptep)));
    }
}

static bool visit_pmd(struct rmap_walk_control *control, struct rmap_candidate *at)
{
    struct huge_walk *walk = container_of(control, struct huge_walk, control);

    if (!page_check_address(control, at))
        return true;

    struct page *table = pte_table(at->mm, at->address);

    if (walk->splits) {
        split_keeping_dirty(table, walk->why);
    } else if (table->deposited && pte_young(ptep_get(huge_pmd_of(table)))) {
        set_pte(huge_pmd_of(table), pte_mkold(ptep_get(huge_pmd_of(table))));
        flush_tlb_page(at->mm, at->address);
        walk->young++;
    }
    lock_release(at->ptl);
    return true;
}

/* Every PMD entry maps the first part. Returns how many of them were young. */
static uint32_t walk_pmds(struct page *head, struct huge_walk walk)
{
    walk.control = (struct rmap_walk_control){.rmap_one = visit_pmd, .page = head};
    hold_page(head);
    rmap_walk(&walk.control);
    release_page(head);
    return walk.young;
}

void split_huge_mappings(struct page *page, enum huge_split why)
{
    struct page *head = compound_head(page);

    /* A fork may copy an entry behind the walk. */
    while (page->compound && pmd_mappings(head) > 0)
        walk_pmds(head, (struct huge_walk){.splits = true, .why = why});
}

void split_huge_page(struct page *page, enum huge_split why)
{
    TRACE_CALL();
    split_huge_mappings(page, why);
    if (page->compound)
        make_small_pages(compound_head(page));
}

void deferred_split_scan(void)
{
    TRACE_CALL();
    for (pfn_t pfn = HPAGE_NR; pfn < machine->zone.first_unused; pfn += HPAGE_NR)
        if (pfn_to_page(pfn)->compound && live_parts(pfn_to_page(pfn)) < HPAGE_NR)
            make_small_pages(pfn_to_page(pfn));
}

/* The other parts go with `page`, unless mlock or another scan has them. */
static void move_huge_page(struct page *page, enum lru_list to)
{
    enum lru_list from = page->list;

    for_each_subpage(part, compound_head(page)) {
        if (part->list != from || (part->isolated && part != page))
            continue;
        move_page_to_lru(part, to);
        if (from != to && is_active_lru(to))
            mod_page_state(part, pgactivate, +1);
        else if (from != to)
            mod_page_state(part, pgdeactivate, +1);
    }
}

bool scan_huge_page(struct page *page)
{
    TRACE_CALL();
    struct page *head = compound_head(page);
    bool whole = pmd_mappings(head) > 0, active = is_active_lru(page->list);
    bool young = whole && walk_pmds(head, (struct huge_walk){.splits = false}) > 0;

    if (!page->isolated)
        return true; /* it was freed or mlocked meanwhile */
    if (page->compound && whole && (active || young)) {
        move_huge_page(page, active ? inactive_lru(page) : active_lru(page));
        TRACE(huge_page_aged, page_to_pfn(head), .activated = !active);
        return true;
    }
    split_huge_page(page, SPLIT_RECLAIM);
    return !page->isolated;
}
