/*
 * The life of a VMA. No page-table entry changes here: a split or a merge only redraws
 * the borders between regions.
 *
 * Locks in Linux: mmap_lock for writing, and the anon_vma's while a border moves.
 */
#include "mm/vma.h"

#include "machine.h"
#include "rmap/rmap.h"
#include "trace/trace.h"

struct vm_area_struct *vm_area_dup(const struct vm_area_struct *model,
                                   struct mm_struct *mm)
{
    struct vm_area_struct *vma = kmem_cache_alloc(CACHE_VMA, sizeof(*vma));

    if (!vma)
        return NULL;
    vma->id = ++machine->last_vma_id;
    vma->vm_mm = mm;
    vma->vm_start = model->vm_start;
    vma->vm_end = model->vm_end;
    vma->vm_pgoff = model->vm_pgoff;
    vma->vm_flags = model->vm_flags;
    list_init(&vma->anon_vma_chain);
    return vma;
}

void vm_area_free(struct vm_area_struct *vma)
{
    kmem_cache_free(CACHE_VMA, vma, sizeof(*vma));
}

void remove_vma(struct vm_area_struct *vma)
{
    machine->rmap->unlink_anon_vmas(vma);
    vma_unlink(vma);
    vm_area_free(vma);
}

void vma_adjust(struct vm_area_struct *vma, vaddr_t start, vaddr_t end)
{
    /* Reverse maps sort VMAs by the pages they cover, so it must step out meanwhile. */
    machine->rmap->pre_update_vma(vma);
    vma->vm_pgoff += (start >> PAGE_SHIFT) - (vma->vm_start >> PAGE_SHIFT);
    vma->vm_start = start;
    vma->vm_end = end;
    machine->rmap->post_update_vma(vma);
    vma_gap_update(vma);
}

enum status split_vma(struct vm_area_struct *vma, vaddr_t address, enum new_piece piece)
{
    TRACE_CALL();
    struct vm_area_struct *new = vm_area_dup(vma, vma->vm_mm);

    if (!new)
        return ENOMEM;
    if (piece == NEW_BELOW) {
        new->vm_end = address;
    } else {
        new->vm_start = address;
        new->vm_pgoff = linear_page_index(vma, address);
    }
    /* Pages of the old VMA may lie in either piece, so both must be findable. */
    if (machine->rmap->anon_vma_clone(new, vma)) {
        vm_area_free(new);
        return ENOMEM;
    }
    if (piece == NEW_BELOW)
        vma_adjust(vma, address, vma->vm_end);
    else
        vma_adjust(vma, vma->vm_start, address);
    vma_link(new);
    TRACE(vma_split, new->vm_mm, address, new, vma);
    return OK;
}
