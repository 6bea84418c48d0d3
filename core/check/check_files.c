/* The page cache and swap: every cached page knows its place, and every slot its users.
 */
#include "check/audit.h"
#include "file/file.h"

static void audit_file(struct audit *audit, const struct file *file)
{
    audit->file_vmas -= audit_interval_tree(audit, &file->i_mmap);
    must(audit, !is_shmem(file) || file->i_mmap.node,
         "shared memory has outlived its VMAs");
    audit_rbtree(audit, &file->pages);
    rb_for_each_entry(struct file_page, record, &file->pages, rb) {
        const struct page *page = record->page;

        if (record->swap_slot)
            audit->slot_users[record->swap_slot]++;
        if (!page)
            continue;
        must(audit,
             page->use == FRAME_FILE && page->file == file &&
                 page->index == record->index && !record->swap_slot,
             "a cached page does not know its place in its file");
        audit->frames[page_to_pfn(page)].caches++;
        audit->file_pages++;
    }
}

void audit_files(struct audit *audit)
{
    list_for_each_entry(struct file, file, &machine->files, registry)
        audit_file(audit, file);
    must(audit, audit->file_vmas == 0,
         "a file's i_mmap differs from the VMAs that map it");
    must(audit,
         audit->file_pages + machine->counters.nr_swapcached ==
             machine->counters.nr_file_pages,
         "nr_file_pages is wrong");
}

void audit_swap(struct audit *audit)
{
    const struct swap_info *swap = &machine->swap;
    uint32_t used = 0, cached = 0;

    for (uint32_t slot = 1; slot <= swap->last_used; slot++) {
        const struct page *page = swap->slots[slot].page;

        must(audit, swap->slots[slot].count == audit->slot_users[slot],
             "a swap slot's count is wrong");
        used += page || audit->slot_users[slot] > 0;
        if (!page)
            continue;
        cached++;
        must(audit, page->swap_slot == slot,
             "a page in the swap cache does not know its slot");
        must(audit, page->mapcount > 0 || audit->slot_users[slot] > 0,
             "the swap cache holds a page that nobody can reach");
        must(audit, !page->exclusive || audit->slot_users[slot] == 0,
             "an exclusive page is also swapped out");
        audit->frames[page_to_pfn(page)].caches++;
    }
    must(audit, used == swap->inuse, "a swap slot has leaked, or is free but in use");
    must(audit, cached == machine->counters.nr_swapcached, "nr_swapcached is wrong");
}
