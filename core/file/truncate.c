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

static void unmap_mapping_range(const struct file *file, pgoff_t first)
{
    TRACE_CALL();
    for (int kind = 0; kind < NR_MAPPING_KINDS; kind++) {
        list_for_each_entry(struct vm_area_struct, vma, &file->i_mmap[kind],
                            file_link) {
            if (kind == MAPPING_NONLINEAR)
                truncate_nonlinear(vma, first);
            else if (vma->vm_pgoff + vma_pages(vma) > first)
                zap_page_range(vma, vma_address(vma, MAX(first, vma->vm_pgoff)),
                               vma->vm_end);
        }
    }
}

void do_truncate(const struct mm_struct *mm, struct file *file, pgoff_t size)
{
    TRACE_CALL();
    TRACE(truncate, mm);
    file->size = size;
    file->numbered = MIN(file->numbered, size);
    unmap_mapping_range(file, size);
    truncate_inode_pages(file, size);
}
