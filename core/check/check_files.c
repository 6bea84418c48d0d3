/* The page cache and swap: each cached page knows its place, each slot its users. */
#include "check/audit.h"
#include "file/file.h"
#include "rmap/rmap.h"

/* Returns how many VMAs the subtree holds. */
static uint32_t audit_prio_tree(struct audit *audit, const struct prio_tree_node *node,
                                pgoff_t highest)
{
    uint32_t vmas = 0;

    if (!node)
        return 0;
    list_for_each_entry(struct vm_area_struct, vma, &node->vmas, prio_link)
        vmas += must(audit,
                     vma->vm_pgoff == node->first &&
                         vma_pages(vma) == node->last - node->first + 1,
                     "a VMA is at the wrong node of a priority tree");
    must(audit, vmas > 0 && node->last <= highest, "a priority tree is out of order");
    return vmas + audit_prio_tree(audit, node->child[0], node->last) +
           audit_prio_tree(audit, node->child[1], node->last);
}

static void audit_i_mmap(struct audit *audit, const struct file *file)
{
    enum rmap_shape shape = machine->file_rmap->shape;
    bool has_tree = shape == SHAPE_INTERVAL_TREE || shape == SHAPE_PRIO_TREE;
    uint32_t listed = 0, linear = 0;
    uint32_t in_trees = audit_interval_tree(audit, &file->i_mmap_tree) +
                        audit_prio_tree(audit, file->i_mmap_prio.root, UINT64_MAX);

    for (int kind = 0; kind < NR_MAPPING_KINDS; kind++) {
        list_for_each_entry(struct vm_area_struct, vma, &file->i_mmap[kind],
                            file_link) {
            listed += vma->vm_file == file;
            linear += !(vma->vm_flags & VM_NONLINEAR);
        }
    }
    must(audit, listed == file->nr_vmas && in_trees == (has_tree ? linear : 0),
         "a file's lists and its tree disagree");
    audit->file_vmas -= listed;
}

static void audit_file(struct audit *audit, const struct file *file)
{
    audit_i_mmap(audit, file);
    audit->committed += file->committed;
    must_account_for(audit, file->nr_vmas + !is_shmem(file), file->refcount,
                     "a file's refcount is wrong");
    must_at_rest(audit, !is_shmem(file) || file->nr_vmas > 0,
                 "shared memory has outlived its VMAs");
    for (const struct file_page *record = xa_find(&file->i_pages, 0); record;
         record = xa_find(&file->i_pages, record->index + 1)) {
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
        must_unless(audit, page->holds > page->reading + page->writeback,
                    page_mapped(page) || audit->slot_users[slot] > 0,
                    "the swap cache holds a page that nobody can reach");
        must(audit, !page->exclusive || audit->slot_users[slot] == 0,
             "an exclusive page is also swapped out");
        audit->frames[page_to_pfn(page)].caches++;
    }
    must(audit, used == swap->inuse, "a swap slot has leaked, or is free but in use");
    must(audit, cached == machine->counters.nr_swapcached, "nr_swapcached is wrong");
}
