/* The LRU lists, and the counters of the pages on them. */
#include "check/audit.h"
#include "file/file.h"

struct page_census {
    uint64_t mapped, dirty;
};

static uint64_t audit_list(struct audit *audit, enum lru_list list, bool isolated,
                           struct page_census *census)
{
    bool file_list = list == LRU_INACTIVE_FILE || list == LRU_ACTIVE_FILE;
    uint64_t pages = 0;

    const struct list_head *head =
        isolated ? &machine->zone.isolated[list] : &machine->zone.lru[list];

    list_for_each_entry(struct page, page, head, lru) {
        struct frame_tally *found = &audit->frames[page_to_pfn(page)];

        if (!must(audit,
                  !found->listed && page->list == list && page->isolated == isolated &&
                      page->refcount > 0,
                  "a page is on a list that it does not name"))
            break;
        bool on_disk = page->use == FRAME_FILE && page->file->name;

        must_at_rest(audit, !isolated, "a page was isolated and never put back");
        must(audit,
             list == LRU_UNEVICTABLE ? found->mlocked || audit->any_mmap_sem
                                     : on_disk == file_list,
             "a page is on the wrong kind of list");
        found->listed = true;
        census->mapped += page->use == FRAME_FILE && found->mappers > 0;
        census->dirty += on_disk && page->dirty;
        pages++;
    }
    return pages;
}

void audit_lru(struct audit *audit)
{
    const struct counters *counters = &machine->counters;
    const uint64_t sizes[] = {counters->nr_inactive_anon, counters->nr_active_anon,
                              counters->nr_inactive_file, counters->nr_active_file,
                              counters->nr_unevictable};
    struct page_census census = {0};
    uint64_t reading = 0, writing = 0;

    for (int list = 0; list < NR_LRU_LISTS; list++) {
        uint64_t pages = audit_list(audit, list, /*isolated=*/false, &census);

        if (list < NR_EVICTABLE_LISTS)
            pages += audit_list(audit, list, /*isolated=*/true, &census);
        must(audit, pages == sizes[list], "the size of an LRU list is wrong");
    }
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        reading += pfn_to_page(pfn)->reading;
        writing += pfn_to_page(pfn)->writeback;
    }
    must(audit, census.mapped == counters->nr_mapped, "nr_mapped is wrong");
    must(audit, census.dirty == counters->nr_dirty, "nr_dirty is wrong");
    must(audit, writing == counters->nr_writeback && reading == machine->disk.nr_reads,
         "the disk's count of its work is wrong");
}
