/*
 * What reclaim/ comes to for a trace, whose pages are all clean and of one file:
 *
 *     active    [ head . . . . . . tail ] -- deactivated --.
 *        ^   .---------------------------------------------'
 *        |   '> [ head . . . . . . tail ] --> evicted      inactive
 *        '------------ used again ----'
 *
 * A long trace has millions of misses. In linux.c each goes through the page cache, the
 * frame allocator, the locks and the clock, none of which has a say in the victim. This
 * file has only the rules that do, with the settings at their defaults and no swap.
 * The tests hold it to the same misses as linux.c, so change it along with reclaim/.
 */
#include "lib/list.h"
#include "machine.h"

#define BATCH 32 /* swap_cluster_max */
#define FIRST_PRIORITY 12

enum { INACTIVE, ACTIVE };

struct listed_page {
    struct list_head lru;
    uint32_t shadow; /* the age just after its last eviction, or 0 */
    bool cached, active, referenced;
    /*
     * One more use would change nothing. For a mapped page, this is its young bit. For
     * read(), it is active and referenced.
     */
    bool settled;
};

struct two_lists {
    struct list_head heads[2];
    uint32_t size[2], frames;
    int first_priority;
    bool mapped, is_6_1;

    /* 2.6.31 saves up small quotas. */
    uint32_t saved_scan[2];

    /* 6.1 learns from refaults: see v6_1/workingset.c and v6_1/scan_count.c. */
    uint32_t age, inactive_ratio;
    bool must_deactivate, skipped_deactivate;

    struct listed_page pages[];
};

static noinline void take_off(struct two_lists *lists, struct listed_page *page)
{
    list_del(&page->lru);
    lists->size[page->active]--;
    page->settled = false;
}

static noinline void put_on(struct two_lists *lists, struct listed_page *page,
                            bool active)
{
    list_add(&page->lru, &lists->heads[active]);
    lists->size[active]++;
    lists->age += active; /* an activation ticks it, and so does an eviction */
    page->active = active;
}

static struct listed_page *tail_of(const struct two_lists *lists, int list)
{
    return container_of(lists->heads[list].prev, struct listed_page, lru);
}

/* Returns whether it has evicted a page. */
static noinline bool shrink_inactive(struct two_lists *lists, uint32_t pages)
{
    for (uint32_t left = MIN(pages, lists->size[INACTIVE]); left > 0; left--) {
        struct listed_page *page = tail_of(lists, INACTIVE);
        bool young = page->settled;

        take_off(lists, page);
        if (!young) {
            page->cached = page->referenced = false;
            page->shadow = ++lists->age;
            return true;
        }
        /* One touch activates a mapped page in 2.6.31. In 6.1 it takes two. */
        put_on(lists, page, page->referenced || !lists->is_6_1);
        page->referenced = true;
    }
    return false;
}

static void shrink_active(struct two_lists *lists, uint32_t pages)
{
    for (uint32_t left = MIN(pages, lists->size[ACTIVE]); left > 0; left--) {
        struct listed_page *page = tail_of(lists, ACTIVE);

        take_off(lists, page);
        put_on(lists, page, /*active=*/false);
    }
}

static uint32_t quota_of(struct two_lists *lists, int list, int priority)
{
    uint32_t quota = lists->saved_scan[list] + (lists->size[list] >> priority);

    lists->saved_scan[list] = quota < BATCH && !lists->is_6_1 ? quota : 0;
    return quota - lists->saved_scan[list];
}

/* One pass, a batch from each list in turn. It ends as soon as a page is evicted. */
static bool shrink_both(struct two_lists *lists, int priority)
{
    const uint32_t *size = lists->size;
    uint32_t inactive = quota_of(lists, INACTIVE, priority);
    uint32_t active = quota_of(lists, ACTIVE, priority);
    bool may_deactivate =
        lists->must_deactivate || size[INACTIVE] * lists->inactive_ratio < size[ACTIVE];

    for (uint32_t done = 0; done < MAX(inactive, active); done += BATCH) {
        if (done < inactive &&
            shrink_inactive(lists, lists->is_6_1 ? MIN(inactive - done, BATCH) : BATCH))
            return true;
        if (done >= active)
            continue;
        if (lists->is_6_1 ? may_deactivate : size[INACTIVE] < size[ACTIVE])
            shrink_active(lists, MIN(active - done, BATCH));
        else if (lists->is_6_1)
            lists->skipped_deactivate = true;
        else if (shrink_inactive(lists, BATCH)) /* it gets the active list's turn */
            return true;
    }
    return false;
}

/* If 6.1 frees nothing while it spares the active list, its next try does not. */
static void evict_one(struct two_lists *lists)
{
    for (;;) {
        lists->skipped_deactivate = false;
        for (int priority = lists->first_priority; priority >= 0; priority--)
            if (shrink_both(lists, priority)) {
                lists->must_deactivate = false;
                return;
            }
        lists->must_deactivate = lists->skipped_deactivate;
    }
}

static void bring_in(struct two_lists *lists, struct listed_page *page)
{
    if (lists->size[INACTIVE] + lists->size[ACTIVE] == lists->frames)
        evict_one(lists);

    /* Would it have stayed, had the inactive list had the active one's frames too? */
    bool refault = lists->is_6_1 && page->shadow &&
                   lists->age - page->shadow < lists->size[ACTIVE];

    lists->must_deactivate = refault;
    page->cached = true;
    put_on(lists, page, /*active=*/refault);
}

/* As mark_page_accessed(). It is not settled, so if referenced it is inactive. */
static void mark_accessed(struct two_lists *lists, struct listed_page *page)
{
    if (page->referenced) {
        take_off(lists, page);
        put_on(lists, page, /*active=*/true);
    }
    page->referenced = !page->referenced;
    page->settled = page->active && page->referenced;
}

struct two_lists *begin_two_lists(uint32_t frames, bool mapped, bool is_6_1)
{
    size_t pages = (size_t)machine->replays.string->pages;
    struct two_lists *lists =
        arena_scratch(sizeof(*lists) + pages * sizeof(struct listed_page));

    list_init(&lists->heads[INACTIVE]);
    list_init(&lists->heads[ACTIVE]);
    lists->frames = frames;
    lists->mapped = mapped;
    lists->is_6_1 = is_6_1;
    lists->inactive_ratio = (uint32_t)MAX(int_sqrt(10 * (frames / PAGES_PER_GIB)), 1);
    /* Any pass before this one would have a quota of 0 for both lists. */
    lists->first_priority = MIN(31 - __builtin_clz(frames), FIRST_PRIORITY);
    return lists;
}

uint32_t continue_two_lists(struct two_lists *lists, uint32_t from, uint32_t to)
{
    const uint32_t *each = machine->replays.string->each;
    uint32_t misses = 0;

    for (uint32_t now = from; now < to; now++) {
        struct listed_page *page = &lists->pages[each[now]];

        if (page->settled)
            continue;
        if (!page->cached) {
            misses++;
            bring_in(lists, page);
        } else if (each[now] == each[now - 1]) {
            continue; /* the same page twice in a row is one use */
        }
        if (lists->mapped)
            page->settled = true;
        else
            mark_accessed(lists, page);
    }
    return misses;
}
