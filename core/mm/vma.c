/*
 * The life of a VMA. A split or a merge only redraws the borders between regions. No
 * page-table entry changes, unless a new border runs through a huge page.
 *
 * Locks: mmap_sem for writing. Walks and truncations reach a VMA without that, so its
 * file's lock and its anon_vma's are held too while a border moves.
 */
#include "mm/vma.h"

#include "file/file.h"
#include "huge/huge.h"
#include "machine.h"
#include "mm/overcommit.h"
#include "rmap/anon_vma.h"
#include "rmap/rmap.h"
#include "time/lock.h"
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
    vma->vm_file = model->vm_file ? get_file(model->vm_file) : NULL;
    vma->shared.vma = vma;
    list_init(&vma->anon_vma_chain);
    return vma;
}

static void vm_area_free(struct vm_area_struct *vma)
{
    struct file *file = vma->vm_file;

    kmem_cache_free(CACHE_VMA, vma, sizeof(*vma));
    if (file)
        file_put(file);
}

struct vm_area_struct *vma_clone(const struct vm_area_struct *model,
                                 const struct vm_area_struct *source)
{
    struct vm_area_struct *vma = vm_area_dup(model, source->vm_mm);

    if (vma && RMAP_CALL(anon_vma_clone, OK, vma, source)) {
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

struct rmap_locks take_rmap_locks(const struct vm_area_struct *vma)
{
    struct rmap_locks locks = {vma->vm_file ? vma->vm_file->i_mmap_lock : NULL,
                               vma->anon_vma ? vma->anon_vma->lock : NULL};

    if (locks.i_mmap)
        lock_briefly(locks.i_mmap);
    if (locks.anon_vma)
        lock_briefly(locks.anon_vma);
    return locks;
}

void drop_rmap_locks(struct rmap_locks locks)
{
    if (locks.anon_vma)
        lock_release(locks.anon_vma);
    if (locks.i_mmap)
        lock_release(locks.i_mmap);
}

void insert_vma(struct vm_area_struct *vma)
{
    struct rmap_locks locks = take_rmap_locks(vma);

    vma_link(vma);
    drop_rmap_locks(locks);
}

void remove_vma(struct vm_area_struct *vma)
{
    RMAP_CALL(unlink_anon_vmas, (void)0, vma);

    struct rmap_locks locks = take_rmap_locks(vma);

    vma_unlink(vma);
    drop_rmap_locks(locks);
    vm_area_free(vma);
}

void free_unlinked_vma(struct vm_area_struct *vma)
{
    RMAP_CALL(unlink_anon_vmas, (void)0, vma);
    vm_area_free(vma);
}

void vma_adjust(struct vm_area_struct *vma, vaddr_t start, vaddr_t end)
{
    bool start_moves = start != vma->vm_start, end_moves = end != vma->vm_end;

    /* Reverse maps sort VMAs by the pages they cover, so it must step out meanwhile. */
    RMAP_HOOK(pre_update_vma, (void)0, vma);
    unlink_file_vma(vma);
    vm_stat_account(vma, (int64_t)(((end - start) >> PAGE_SHIFT) - vma_pages(vma)));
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
    vma_adjust_trans_huge(vma->vm_mm, address);

    struct rmap_locks locks = take_rmap_locks(vma);

    if (piece == NEW_BELOW)
        vma_adjust(vma, address, vma->vm_end);
    else
        vma_adjust(vma, vma->vm_start, address);
    vma_link(new);
    drop_rmap_locks(locks);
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
