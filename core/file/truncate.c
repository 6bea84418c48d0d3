/*
 * Cutting a file short takes its last pages from everyone who maps them, even private
 * copies. The VMAs stay, so the next touch there is a SIGBUS.
 *
 * The size changes first, so that no fault maps a page behind the pass over the VMAs.
 *
 * Locks: the inode's, the file's i_mmap_lock, and each page table's in turn.
 * Unlike Linux: it tries every VMA of the file, not only those that reach past the cut.
 */
#include "file/file.h"
#include "mm/mman.h"
#include "rmap/nonlinear.h"
#include "time/lock.h"
#include "trace/trace.h"

/* Unmaps the pages from `first` up to `end`. */
static void unmap_mapping_range(const struct file *file, pgoff_t first, pgoff_t end)
{
    TRACE_CALL();
    for (int kind = 0; kind < NR_MAPPING_KINDS; kind++) {
        list_for_each_entry(struct vm_area_struct, vma, &file->i_mmap[kind],
                            file_link) {
            pgoff_t low = MAX(first, vma->vm_pgoff);
            pgoff_t high = MIN(end, vma->vm_pgoff + vma_pages(vma));

            if (kind == MAPPING_NONLINEAR)
                truncate_nonlinear(vma, first);
            else if (low < high)
                zap_page_range(vma, vma_address(vma, low), vma_address(vma, high));
        }
    }
}

void do_truncate(const struct mm_struct *mm, struct file *file, pgoff_t size)
{
    TRACE_CALL();
    TRACE(truncate, mm);
    lock_write(file->i_rwsem);

    pgoff_t old_size = file->size;

    file->size = size;
    file->numbered = MIN(file->numbered, size);
    lock_write(file->i_mmap_lock);
    /* Nothing beyond the old end can be mapped. */
    unmap_mapping_range(file, size, old_size);
    lock_release(file->i_mmap_lock);
    truncate_inode_pages(file, size);
    lock_release(file->i_rwsem);
}
