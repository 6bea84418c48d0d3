/* Red-black trees in general, and each process's tree and list of VMAs. */
#include "area/area.h"
#include "check/audit.h"
#include "mm/vma.h"
#include "mmu/arch.h"

/* Returns the number of black nodes on each path down. */
static int audit_colours(struct audit *audit, const struct rb_node *node,
                         const struct rb_node *parent)
{
    if (!node)
        return 0;
    int left = audit_colours(audit, node->child[RB_LEFT], node);
    int right = audit_colours(audit, node->child[RB_RIGHT], node);

    must(audit, node->parent == parent, "a tree node has the wrong parent");
    must(audit, !node->red || (parent && !parent->red),
         "a red node has no black parent");
    must(audit, left == right, "two paths down a tree differ in black nodes");
    return left + !node->red;
}

void audit_rbtree(struct audit *audit, const struct rb_root *root)
{
    audit_colours(audit, root->node, NULL);
}

/* Goes through a subtree in order, after `*prev`. Returns its largest gap. */
static uint64_t audit_vma_subtree(struct audit *audit, const struct rb_node *node,
                                  const struct vm_area_struct **prev)
{
    if (!node)
        return 0;
    const struct vm_area_struct *vma = rb_vma(node);
    uint64_t below = audit_vma_subtree(audit, node->child[RB_LEFT], prev);
    vaddr_t floor = *prev ? (*prev)->vm_end : 0;

    must(audit, vma->vm_start >= floor, "VMAs overlap or are out of order");
    must(audit,
         vma->vm_prev == *prev && (*prev ? (*prev)->vm_next : vma->vm_mm->mmap) == vma,
         "the VMA list differs from the VMA tree");
    *prev = vma;
    uint64_t above = audit_vma_subtree(audit, node->child[RB_RIGHT], prev);
    uint64_t largest = MAX(vma->vm_start - floor, MAX(below, above));

    must(audit, !machine->area->augment || vma->rb_subtree_gap == largest,
         "a VMA's rb_subtree_gap is wrong");
    return largest;
}

void audit_vmas(struct audit *audit, const struct mm_struct *mm)
{
    const struct vm_area_struct *last = NULL;
    uint32_t count = 0;
    uint64_t pages = 0;

    audit_rbtree(audit, &mm->mm_rb);
    audit_vma_subtree(audit, mm->mm_rb.node, &last);
    must(audit, !(last ? last->vm_next : mm->mmap), "a listed VMA is not in the tree");
    must(audit, mm->highest_vm_end == (last ? last->vm_end : 0),
         "highest_vm_end is wrong");
    for_each_vma(vma, mm) {
        must(audit, vma->vm_mm == mm, "a VMA is in the wrong process");
        must(audit,
             vma->vm_start < vma->vm_end && vma->vm_end <= machine->arch->task_size &&
                 (vma->vm_start | vma->vm_end) % PAGE_SIZE == 0,
             "a VMA is not a run of whole user pages");
        audit_chain(audit, vma);
        audit->file_vmas += vma->vm_file != NULL;
        count++;
        pages += vma_pages(vma);
        audit->committed += vma->vm_flags & VM_ACCOUNT ? vma_pages(vma) : 0;
    }
    must(audit, count == mm->map_count, "map_count is wrong");
    must(audit, pages == mm->total_vm, "total_vm is wrong");
    audit->objects[CACHE_VMA] += count;
}
