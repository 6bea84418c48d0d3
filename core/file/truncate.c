/*
 * Cutting a file short takes its last pages from everyone who maps them, even private
 * copies. The VMAs stay, so the next touch there is a SIGBUS.
 *
 * Locks in Linux: the inode's, the file's i_mmap_lock, and each page-table lock.
 * Unlike Linux: it tries every VMA of the file, not only those that reach past the cut.
 */
#include "file/file.h"
#include "mm/mman.h"
#include "rmap/nonlinear.h"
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
    pgoff_t old_size = file->size;

    TRACE(truncate, mm);
    file->size = size;
    file->numbered = MIN(file->numbered, size);
    /* Nothing beyond the old end can be mapped. */
    unmap_mapping_range(file, size, old_size);
    truncate_inode_pages(file, size);
}
