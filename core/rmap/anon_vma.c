/*
 * Andrea Arcangeli's design of 2004, in Linux from 2.6.7 to 2.6.33.
 *
 * A VMA gets an anon_vma with its first page. Every VMA that comes from it, by fork, by
 * a split or by mremap, joins that same list:
 *
 *     all pages of the family ---> anon_vma: parent's VMA, child's VMA, child's VMA
 *
 * That costs twelve bytes for the list and twelve a VMA, however many pages there are,
 * and mremap is free. But a child's own copies point at the same list, so with a
 * thousand children a page that only one of them maps is looked for in all of them.
 *
 * Locks: the anon_vma's spinlock, held for the whole of a walk.
 * A newcomer goes last on the list, as in 2.6.33. In 2.6.7 it went first.
 */
#include "rmap/anon_vma.h"

#include "trace/trace.h"

/* A pointer to the anon_vma, and a place on its list. */
#define VMA_WORDS 3

static void init(void)
{
    kmem_cache_create(CACHE_ANON_VMA, /*bytes_32=*/12, /*bytes_64=*/24);
}

/* The link is part of the VMA, so joining a list cannot fail. It needs the lock. */
static void join(struct vm_area_struct *vma, struct anon_vma *anon_vma)
{
    anon_vma_link(&vma->anon_vma_node, vma, anon_vma);
    set_own_anon_vma(vma, anon_vma);
    machine->counters.rmap_bytes += (uint64_t)VMA_WORDS * machine->arch->word_bytes;
}

static void unlink_anon_vmas(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (!vma->anon_vma)
        return;

    struct lock *lock = vma->anon_vma->lock;

    lock_write(lock);
    machine->counters.rmap_bytes -= (uint64_t)VMA_WORDS * machine->arch->word_bytes;
    anon_vma_unlink(&vma->anon_vma_node, /*locked=*/true);
    lock_release(lock);
}

static enum status anon_vma_prepare(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (vma->anon_vma)
        return OK;

    struct anon_vma *borrowed = find_mergeable_anon_vma(vma);
    struct anon_vma *anon_vma = borrowed ? borrowed : anon_vma_alloc(NULL, LOCKING_OWN);

    if (!anon_vma)
        return ENOMEM;

    struct lock *lock = anon_vma->lock;

    lock_write(lock);
    /* Another thread's fault may have got here first. */
    if (!vma->anon_vma) {
        join(vma, anon_vma);
        if (borrowed)
            TRACE(anon_vma_borrow, vma->vm_mm, vma, anon_vma);
        else
            TRACE(anon_vma_new, vma->vm_mm, vma, anon_vma);
    } else if (!borrowed) {
        anon_vma_free(anon_vma);
    }
    lock_release(lock);
    return OK;
}

static enum status anon_vma_clone(struct vm_area_struct *new,
                                  const struct vm_area_struct *vma)
{
    if (!vma->anon_vma)
        return OK;
    lock_write(vma->anon_vma->lock);
    join(new, vma->anon_vma);
    lock_release(vma->anon_vma->lock);
    return OK;
}

static enum status anon_vma_fork(struct vm_area_struct *child,
                                 const struct vm_area_struct *parent)
{
    TRACE_CALL();
    if (!parent->anon_vma)
        return OK;
    lock_write(parent->anon_vma->lock);
    join(child, parent->anon_vma);
    TRACE(anon_vma_inherit, child->vm_mm, child, parent->vm_mm);
    lock_release(parent->anon_vma->lock);
    return OK;
}

static void set_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                          vaddr_t address, bool is_new)
{
    (void)is_new;
    if (page->anon_vma)
        return;
    page_set_anon_vma(page, vma->anon_vma);
    page->index = linear_page_index(vma, address);
    TRACE(page_add_rmap, vma->vm_mm, address, page, page->anon_vma);
}

const struct rmap_design anon_vma_design = {
    .init = init,
    .anon_vma_prepare = anon_vma_prepare,
    .anon_vma_clone = anon_vma_clone,
    .anon_vma_fork = anon_vma_fork,
    .unlink_anon_vmas = unlink_anon_vmas,
    .pre_update_vma = anon_vma_pre_update,
    .post_update_vma = anon_vma_post_update,
    .set_anon_rmap = set_anon_rmap,
    .forget_anon_rmap = anon_vma_forget_page,
    .get_mapping = get_anon_vma,
    .put_mapping = put_anon_vma,
    .walk_lock = anon_vma_walk_lock,
    .rmap_walk_anon = anon_vma_walk,
    .describe = anon_vma_describe,
};
