/*
 * Object-based reverse mapping, for files. A frame of the page cache already knows its
 * file and its index there, and the file already lists its VMAs, for truncate. So the
 * reverse map costs nothing for each page:
 *
 *     address = vm_start + (page->index - vm_pgoff) * 4096
 *
 * Its first form, here, tries every VMA of the file, even those of some other part of
 * it. The two trees that came later (prio_tree.c, interval_tree.c) yield only those
 * that cover the page.
 *
 * Locks: the file's i_mmap_lock. It spins before era 6.1, though its first form slept.
 * Unlike Linux: the lists stay beside a tree, for truncate.
 */
#include "file/file.h"
#include "rmap/rmap.h"

static enum mapping_kind kind_of(const struct vm_area_struct *vma)
{
    if (vma->vm_flags & VM_NONLINEAR)
        return MAPPING_NONLINEAR;
    return vma->vm_flags & VM_SHARED ? MAPPING_SHARED : MAPPING_PRIVATE;
}

/* The formula does not hold in a nonlinear VMA, so no tree has any use for one. */
static bool goes_in_tree(const struct vm_area_struct *vma)
{
    return machine->file_rmap->link && kind_of(vma) != MAPPING_NONLINEAR;
}

void link_file_vma(struct vm_area_struct *vma)
{
    if (!vma->vm_file)
        return;
    list_add_tail(&vma->file_link, &vma->vm_file->i_mmap[kind_of(vma)]);
    vma->vm_file->nr_vmas++;
    if (goes_in_tree(vma))
        machine->file_rmap->link(vma);
}

void unlink_file_vma(struct vm_area_struct *vma)
{
    if (!vma->vm_file)
        return;
    list_del(&vma->file_link);
    vma->vm_file->nr_vmas--;
    if (goes_in_tree(vma))
        machine->file_rmap->unlink(vma);
}

static void walk_lists(struct rmap_walk_control *walk)
{
    const struct file *file = walk->page->file;

    for (uint32_t kind = MAPPING_PRIVATE; kind <= MAPPING_SHARED; kind++)
        list_for_each_entry(struct vm_area_struct, vma, &file->i_mmap[kind], file_link)
            if (!visit_vma(walk, vma, kind))
                return;
}

const struct file_rmap list_file_rmap = {.walk = walk_lists, .shape = SHAPE_FILE_LISTS};
