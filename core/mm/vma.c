/*
 * The life of a VMA. No page-table entry changes here: a split or a merge only redraws
 * the borders between regions.
 *
 * Locks in Linux: mmap_sem for writing, and the anon_vma's while a border moves.
 */
#include "mm/vma.h"

#include "file/file.h"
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
    vma->vm_file = model->vm_file;
    vma->shared.vma = vma;
    list_init(&vma->anon_vma_chain);
    return vma;
}

static void vm_area_free(struct vm_area_struct *vma)
{
    kmem_cache_free(CACHE_VMA, vma, sizeof(*vma));
}

struct vm_area_struct *vma_clone(const struct vm_area_struct *model,
                                 const struct vm_area_struct *source)
{
    struct vm_area_struct *vma = vm_area_dup(model, source->vm_mm);

    if (vma && RMAP_HOOK(anon_vma_clone, OK, vma, source)) {
        vm_area_free(vma);
        return NULL;
    }
    return vma;
}

struct vm_area_struct vma_part(const struct vm_area_struct *vma, vaddr_t start,
                               vaddr_t end)
{
    return (struct vm_area_struct){
        .vm_mm = vma->vm_mm,
        .vm_start = start,
        .vm_end = end,
        .vm_pgoff = linear_page_index(vma, start),
        .vm_flags = vma->vm_flags,
        .vm_file = vma->vm_file,
        .anon_vma = vma->anon_vma,
    };
}

void remove_vma(struct vm_area_struct *vma)
{
    struct file *file = vma->vm_file;

    RMAP_HOOK(unlink_anon_vmas, (void)0, vma);
    vma->anon_vma = NULL;
    vma_unlink(vma);
    vm_area_free(vma);
    if (file)
        file_put(file);
}

void vma_adjust(struct vm_area_struct *vma, vaddr_t start, vaddr_t end)
{
    bool start_moves = start != vma->vm_start, end_moves = end != vma->vm_end;

    /* Reverse maps sort VMAs by the pages they cover, so it must step out meanwhile. */
    RMAP_HOOK(pre_update_vma, (void)0, vma);
    unlink_file_vma(vma);
    vma->vm_mm->total_vm += ((end - start) >> PAGE_SHIFT) - vma_pages(vma);
    vma->vm_pgoff += (start >> PAGE_SHIFT) - (vma->vm_start >> PAGE_SHIFT);
    vma->vm_start = start;
    vma->vm_end = end;
    link_file_vma(vma);
    RMAP_HOOK(post_update_vma, (void)0, vma);
    if (start_moves)
        vma_gap_update(vma);
    if (end_moves)
        vma_gap_above_update(vma->vm_mm, vma);
}

enum status split_vma(struct vm_area_struct *vma, vaddr_t address, enum new_piece piece)
{
    TRACE_CALL();
    struct vm_area_struct part = piece == NEW_BELOW
                                     ? vma_part(vma, vma->vm_start, address)
                                     : vma_part(vma, address, vma->vm_end);
    /* Pages of the old VMA may lie in either piece, so both must be findable. */
    struct vm_area_struct *new = vma_clone(&part, vma);

    if (!new)
        return ENOMEM;
    if (piece == NEW_BELOW)
        vma_adjust(vma, address, vma->vm_end);
    else
        vma_adjust(vma, vma->vm_start, address);
    vma_link(new);
    TRACE(vma_split, new->vm_mm, address, new, vma);
    return OK;
}

static enum status split_within_limit(struct vm_area_struct *vma, vaddr_t address,
                                      enum new_piece piece)
{
    if (vma->vm_mm->map_count >= machine->settings.max_map_count)
        return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
    return split_vma(vma, address, piece);
}

enum status vma_cut_out(struct vm_area_struct *vma, vaddr_t start, vaddr_t end)
{
    if (start > vma->vm_start && split_within_limit(vma, start, NEW_BELOW))
        return ENOMEM;
    if (end < vma->vm_end && split_within_limit(vma, end, NEW_ABOVE))
        return ENOMEM;
    return OK;
}
