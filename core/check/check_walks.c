/*
 * Every page's walk must find exactly the entries that the search of all page tables
 * found. Each hit is a real mapper, so none may come twice or be missing.
 */
#include "check/audit.h"
#include "mmu/pgtable.h"
#include "rmap/anonmm.h"
#include "rmap/pte_chain.h"
#include "task/task.h"

struct audit_walk {
    struct rmap_walk_control control;
    uint64_t places; /* the sum of place_hash() over its hits */
};

static bool note_hit(struct rmap_walk_control *control, struct rmap_candidate *at)
{
    struct audit_walk *walk = container_of(control, struct audit_walk, control);

    if (!at->nowhere &&
        vm_normal_page(pte_lookup(at->mm, at->address)) == control->page) {
        control->hits++;
        walk->places += place_hash(at->mm, at->address);
    }
    return true;
}

static void audit_walk(struct audit *audit, struct page *page,
                       const struct frame_tally *found)
{
    struct audit_walk walk = {.control = {.rmap_one = note_hit, .page = page}};

    rmap_walk_unlocked(&walk.control);
    must(audit, (int32_t)walk.control.hits >= found->findable,
         "a walk does not find exactly the entries that map its page");
    /* During a split or a merge, two VMAs may lead to the same PTE. */
    must_unless(audit, audit->any_mmap_sem,
                (int32_t)walk.control.hits == found->findable &&
                    walk.places == found->places,
                "a walk does not find exactly the entries that map its page");
}

static void count_blocks(struct audit *audit, const struct page *page)
{
    uint32_t blocks = 0, slots = pte_chain_slots();

    for (const struct pte_chain *block = page->direct ? NULL : page->pte.chain; block;
         block = block->next)
        blocks++;
    must(audit,
         page->direct ? page_mapcount(page) == 1
                      : blocks == (page_mapcount(page) + slots - 1) / slots,
         "a pte_chain does not have the blocks that its mappers need");
    audit->objects[CACHE_PTE_CHAIN] += blocks;
}

/* Each holder of an anonmm counts for its share of it, so that each adds up to one. */
static double anonmm_share(const struct anonmm *anonmm)
{
    double own = 1.0 / anonmm->count;

    return own + (anonmm->head == anonmm ? 0 : own / anonmm->head->count);
}

void audit_walks(struct audit *audit)
{
    uint64_t design = machine->settings.rmap;
    double anonmms = 0;

    for (pfn_t pfn = 0; pfn < machine->zone.first_unused && !audit->broken; pfn++) {
        struct page *page = pfn_to_page(pfn);

        if (page->list == LRU_NONE)
            continue;
        if (design == RMAP_PTE_CHAIN)
            count_blocks(audit, page);
        if (design == RMAP_ANONMM && page->use == FRAME_ANON && page->anonmm)
            anonmms += anonmm_share(page->anonmm);
        /* A pte_chain is read by its mapcount, so that must be known to be right. */
        if (page_mapped(page) && page_mapcount(page) == audit->frames[pfn].mappers &&
            !audit->broken)
            audit_walk(audit, page, &audit->frames[pfn]);
    }
    for_each_task(task)
        anonmms += task->mm->anonmm ? anonmm_share(task->mm->anonmm) : 0;
    audit->objects[CACHE_ANONMM] = (uint32_t)(anonmms + 1e-6);
}
