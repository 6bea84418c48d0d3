/*
 * Walks everything that can be reached from the list of processes, recounts it, and
 * compares the result with what the kernel believes. Whatever is held but cannot be
 * reached is a leak. This file does the frames; its neighbours do the rest.
 */
#include "check/check.h"

#include "check/audit.h"
#include "mmu/arch.h"
#include "task/task.h"

static uint64_t hold_list(struct audit *audit, const struct page *page)
{
    uint64_t count = 0;

    for (; page && !audit->broken; page = page->next, count++)
        must(audit, audit->frames[page_to_pfn(page)].holders++ == 0,
             "a frame is on a list twice, or is also a page table");
    return count;
}

static void audit_caches(struct audit *audit)
{
    uint64_t frames = 0;
    uint64_t rmap_bytes = audit->embedded_links * 3 * machine->arch->word_bytes;

    /* The checker cannot recount objects whose design it does not know. */
    audit->objects[CACHE_OTHER] = machine->caches[CACHE_OTHER].objects;
    for (int id = 0; id < NR_CACHES; id++) {
        uint64_t held = audit_slabs(audit, &machine->caches[id]);
        uint64_t objects = audit->objects[id];

        must_account_for(audit, objects, machine->caches[id].objects,
                         "a kernel object has leaked");
        objects = machine->caches[id].objects;
        frames += held;
        rmap_bytes += id == CACHE_VMA ? 0 : objects * machine->caches[id].object_bytes;
    }
    must(audit, frames == machine->counters.nr_slab_unreclaimable,
         "nr_slab_unreclaimable is wrong");
    must_account_for(audit, rmap_bytes, machine->counters.rmap_bytes,
                     "rmap_bytes is wrong");
    must(audit, machine->caches[CACHE_VMA].objects == machine->counters.nr_vmas,
         "nr_vmas is wrong");
}

static void audit_frame(struct audit *audit, const struct page *page,
                        const struct frame_tally *found)
{
    must(audit, page_mapcount(page) == found->mappers,
         "a mapcount differs from the number of entries that map the frame");
    must(audit,
         page_owner(page) == NO_OWNER || page->use == FRAME_ANON ||
             page->use == FRAME_FILE,
         "a frame that the kernel used has an owner tag");
    must_account_for(audit, page->reading + page->writeback, (uint64_t)page->holds,
                     "a frame's holds are wrong");
    must_account_for(
        audit,
        (found->mappers + found->caches + page->holds + page->compound > 0) +
            found->holders,
        1, "a frame has leaked, or has two uses");
    must_account_for(audit, found->mappers + found->caches > 0, found->listed,
                     "a page is on no LRU list, or something else is on one");
    if (found->mappers + found->caches > 0) {
        must(audit, found->caches == (page->use == FRAME_FILE || page->swap_slot),
             "a page is missing from its cache");
        must(audit, page->use == FRAME_ANON || page->use == FRAME_FILE,
             "a process maps one of the kernel's frames");
        must_account_for(audit, (uint64_t)found->mappers + found->caches,
                         (uint64_t)page->refcount, "a frame's refcount is wrong");
        must_account_for(audit, page->exclusive ? (uint64_t)found->mappers : 1, 1,
                         "an exclusive page is shared");
    }
}

static void audit_frames(struct audit *audit)
{
    const struct zone *zone = &machine->zone;
    const struct counters *counters = &machine->counters;
    uint64_t listed = hold_list(audit, zone->free_list) + audit_blocks(audit),
             unreferenced = 0, mapped = 0, low = 0;

    for (pfn_t pfn = ZERO_PFN + 1; pfn < zone->first_unused; pfn++) {
        audit_frame(audit, pfn_to_page(pfn), &audit->frames[pfn]);
        unreferenced += page_is_free(pfn_to_page(pfn));
        low += !page_is_free(pfn_to_page(pfn)) && pfn_to_page(pfn)->low;
        mapped += audit->frames[pfn].mappers > 0 && pfn_to_page(pfn)->use == FRAME_ANON;
    }
    must(audit, pfn_to_page(ZERO_PFN)->value == 0, "the zero page was written");
    must(audit, unreferenced == listed, "the free list and the refcounts disagree");
    must(audit, counters->nr_free_pages == listed + zone->frames - zone->first_unused,
         "nr_free_pages is wrong");
    must(audit, counters->nr_free_low + low == zone->low_frames,
         "nr_free_low is wrong");
    must(audit, counters->nr_anon_pages == mapped, "nr_anon_pages is wrong");
    must_account_for(audit, audit->tables, counters->nr_page_table_pages,
                     "nr_page_table_pages is wrong");
}

/* Its tables and TLB hold whatever the scenario gave, so little can be wrong. */
static const char *check_teaching_machine(struct audit *audit)
{
    for_each_cpu(cpu)
        for_each_tlb_entry(entry, cpu)
            must(audit, !entry->valid || entry->pfn < machine->teaching.frames,
                 "the TLB leads outside RAM");
    audit_scheduler(audit);
    return audit->broken;
}

const char *check_machine(void)
{
    size_t tallies = machine->zone.first_unused * sizeof(struct frame_tally);
    char *scratch =
        arena_scratch(tallies + (machine->swap.last_used + 1) * sizeof(uint32_t));
    struct audit audit = {.frames = (void *)scratch,
                          .slot_users = (void *)(scratch + tallies)};

    if (machine->arch->bare)
        return check_teaching_machine(&audit);
    audit_tasks(&audit);
    audit_rbtree(&audit, &machine->tasks);
    for_each_task(task) {
        audit_vmas(&audit, task->mm);
        audit_page_tables(&audit, task->mm);
        audit_tlb(&audit, task->mm);
    }
    for_each_cpu(cpu)
        for_each_tlb_entry(entry, cpu)
            audit.tlb_entries -= entry->valid;
    must(&audit, audit.tlb_entries == 0, "the TLB has an entry that is no process's");
    audit_files(&audit);
    must(&audit, audit.committed == machine->counters.committed_pages,
         "committed_pages is wrong");
    audit_swap(&audit);
    audit_anon_vmas(&audit);
    audit_walks(&audit);
    audit_caches(&audit);
    audit_huge_pages(&audit);
    audit_scheduler(&audit);
    audit_locks(&audit);
    audit_lru(&audit);
    audit_frames(&audit);
    return audit.broken;
}
