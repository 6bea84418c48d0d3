/* The LRU lists, the cgroups that they belong to, and the shadow entries. */
#include "check/audit.h"
#include "file/file.h"
#include "reclaim/lru.h"

struct page_census {
    uint64_t mapped, dirty;
};

static uint64_t audit_list(struct audit *audit, const struct mem_cgroup *memcg,
                           enum lru_list list, bool isolated,
                           struct page_census *census)
{
    bool file_list = list == LRU_INACTIVE_FILE || list == LRU_ACTIVE_FILE;
    uint64_t pages = 0;

    const struct list_head *head =
        isolated ? &memcg->lruvec.isolated[list] : &memcg->lruvec.lists[list];

    list_for_each_entry(struct page, page, head, lru) {
        struct frame_tally *found = &audit->frames[page_to_pfn(page)];

        if (!must(audit,
                  !found->listed && page->list == list && page->isolated == isolated &&
                      page->refcount > 0 && page_memcg(page) == memcg,
                  "a page is on a list that it does not name"))
            break;
        bool on_disk = page->use == FRAME_FILE && page->file->name;

        must_at_rest(audit, !isolated, "a page was isolated and never put back");
        must(audit,
             list == LRU_UNEVICTABLE ? found->mlocked || audit->any_mmap_sem
                                     : (on_disk || page->lazyfree) == file_list ||
                                           (isolated && page->use == FRAME_ANON),
             "a page is on the wrong kind of list");
        must(audit, !page->lazyfree || (page->use == FRAME_ANON && !page->swap_slot),
             "a page that reclaim may drop has a copy elsewhere");
        found->listed = true;
        census->mapped += page->use == FRAME_FILE && found->mappers > 0;
        census->dirty += on_disk && page->dirty;
        if (on_disk && machine->reclaim->has_flusher)
            must(audit,
                 xa_load(&page->file->dirty_pages, page->index) ==
                     (page->dirty ? page : NULL),
                 "the flusher does not know whether a page is dirty");
        pages++;
    }
    return pages;
}

static void audit_lruvec(struct audit *audit, const struct mem_cgroup *memcg)
{
    struct page_census census = {0};

    for (int list = 0; list < NR_LRU_LISTS; list++) {
        uint64_t pages = audit_list(audit, memcg, list, /*isolated=*/false, &census);

        if (list < NR_EVICTABLE_LISTS)
            pages += audit_list(audit, memcg, list, /*isolated=*/true, &census);
        must(audit, pages == lru_size(&memcg->counters, list),
             "the size of an LRU list is wrong");
    }
    must(audit, census.mapped == memcg->counters.nr_mapped, "nr_mapped is wrong");
    must(audit, census.dirty == memcg->counters.nr_dirty, "nr_dirty is wrong");
}

static void audit_charges(struct audit *audit)
{
    uint64_t usage[MAX_CGROUPS + 1] = {0}, reading = 0, writing = 0;

    for (pfn_t pfn = ZERO_PFN + 1; pfn < machine->zone.first_unused; pfn++) {
        const struct page *page = pfn_to_page(pfn);

        usage[page->memcg] += !page_is_free(page);
        reading += page->reading;
        writing += page->writeback;
    }
    for_each_mem_cgroup(memcg)
    {
        must(audit, usage[memcg->id] == memcg->usage, "memory.current is wrong");
        must(audit, memcg->usage <= memcg->max,
             "a cgroup has more than its memory.max");
    }
    must(audit,
         writing == machine->counters.nr_writeback && reading == machine->disk.nr_reads,
         "the disk's count of its work is wrong");
}

#define must_add_up(audit, name)                                                       \
    must_be_sum(audit, offsetof(struct counters, name) / sizeof(uint64_t),             \
                #name " is wrong")

static void must_be_sum(struct audit *audit, uint64_t counter, const char *otherwise)
{
    uint64_t sum = 0;

    for_each_mem_cgroup(memcg) sum += counter_at(&memcg->counters, counter);
    must(audit, sum == counter_at(&machine->counters, counter), otherwise);
}

static void audit_shadows(struct audit *audit)
{
    uint64_t of_files = 0;

    list_for_each_entry(struct shadow, shadow, &machine->shadows.of_files, link) {
        const struct file_page *record = find_file_page(shadow->file, shadow->index);

        must(audit, record && record->shadow == shadow,
             "a shadow is not where it says");
        must_at_rest(audit, !record || !record->page, "a cached page has a shadow");
        of_files++;
    }
    must(audit, of_files == machine->shadows.nr_of_files,
         "the count of shadows is wrong");
    list_for_each_entry(struct shadow, shadow, &machine->shadows.of_swap, link)
        must(audit,
             swap_slot_is_used((uint32_t)shadow->index) &&
                 swap_slot((uint32_t)shadow->index)->shadow == shadow,
             "a shadow has outlived its slot");
}

void audit_lru(struct audit *audit)
{
    for_each_mem_cgroup(memcg) audit_lruvec(audit, memcg);
    for (int list = 0; list < NR_LRU_LISTS; list++)
        must_be_sum(audit, lru_counter(list), "the size of an LRU list is wrong");
    must_add_up(audit, nr_mapped);
    must_add_up(audit, nr_dirty);
    must_add_up(audit, nr_writeback);
    must_add_up(audit, nr_anon_pages);
    must_add_up(audit, nr_file_pages);
    must_add_up(audit, nr_swapcached);
    must_add_up(audit, nr_page_table_pages);
    audit_charges(audit);
    audit_shadows(audit);
}
