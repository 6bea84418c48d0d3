/*
 * The anonymous reverse map of Linux 2.6.34 and later.
 *
 * A page points at one anon_vma, which lists every VMA that might map it. After a fork
 * the child might map any of its parent's pages, so it joins the parent's lists. But
 * its own new pages concern nobody older, so they get a new, short list:
 *
 *     pages from before the fork ---> anon_vma A: parent's VMA, child's VMA
 *     the child's copies         ---> anon_vma B: child's VMA
 *
 * An anon_vma lists many VMAs and a VMA is on many lists, so each pair needs a link:
 * the anon_vma_chain.
 *
 * Locks in Linux: one for each family of anon_vmas, kept in its root.
 * Unlike Linux: no reference counts. They guard against walks on other CPUs.
 */
#include "machine.h"
#include "mm/vma.h"
#include "rmap/anon_vma.h"
#include "trace/trace.h"

/* With no `parent`, the new anon_vma is the root of a family. */
static struct anon_vma *anon_vma_alloc(struct anon_vma *parent)
{
    struct anon_vma *anon_vma = kmem_cache_alloc(CACHE_ANON_VMA, sizeof(*anon_vma));

    if (!anon_vma)
        return NULL;
    anon_vma->id = ++machine->last_anon_vma_id;
    anon_vma->parent = parent ? parent : anon_vma;
    anon_vma->parent->num_children++;
    rb_append(&machine->anon_vmas, &anon_vma->registry);
    return anon_vma;
}

static void anon_vma_free(struct anon_vma *anon_vma)
{
    anon_vma->parent->num_children--;
    rb_erase(&machine->anon_vmas, &anon_vma->registry, NULL);
    kmem_cache_free(CACHE_ANON_VMA, anon_vma, sizeof(*anon_vma));
}

static enum status anon_vma_chain_link(struct vm_area_struct *vma,
                                       struct anon_vma *anon_vma)
{
    struct anon_vma_chain *avc = kmem_cache_alloc(CACHE_ANON_VMA_CHAIN, sizeof(*avc));

    if (!avc)
        return ENOMEM;
    avc->interval.vma = vma;
    avc->anon_vma = anon_vma;
    list_add(&avc->same_vma, &vma->anon_vma_chain);
    interval_tree_insert(&avc->anon_vma->rb_root, &avc->interval);
    return OK;
}

/* From now on, the VMA's new pages point at this anon_vma. */
static void set_own_anon_vma(struct vm_area_struct *vma, struct anon_vma *anon_vma)
{
    vma->anon_vma = anon_vma;
    if (anon_vma)
        anon_vma->num_active_vmas++;
}

static enum status add_own_anon_vma(struct vm_area_struct *vma, struct anon_vma *parent)
{
    struct anon_vma *anon_vma = anon_vma_alloc(parent);

    if (!anon_vma)
        return ENOMEM;
    if (anon_vma_chain_link(vma, anon_vma)) {
        anon_vma_free(anon_vma);
        return ENOMEM;
    }
    set_own_anon_vma(vma, anon_vma);
    TRACE(anon_vma_new, vma->vm_mm, vma, anon_vma);
    return OK;
}

static void unlink_anon_vmas(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (vma->anon_vma)
        vma->anon_vma->num_active_vmas--;
    vma->anon_vma = NULL;

    /* Newest first, so an anon_vma goes before its parent. */
    while (!list_empty(&vma->anon_vma_chain)) {
        struct anon_vma_chain *avc =
            container_of(vma->anon_vma_chain.next, struct anon_vma_chain, same_vma);
        struct anon_vma *anon_vma = avc->anon_vma;
        uint32_t id = anon_vma->id;

        list_del(&avc->same_vma);
        interval_tree_remove(&avc->anon_vma->rb_root, &avc->interval);
        kmem_cache_free(CACHE_ANON_VMA_CHAIN, avc, sizeof(*avc));
        if (anon_vma->rb_root.node) {
            TRACE(anon_vma_unlink, vma->vm_mm, vma, anon_vma);
        } else {
            anon_vma_free(anon_vma);
            TRACE(anon_vma_free, vma->vm_mm, vma, id);
        }
    }
}

/* Sharing a neighbour's anon_vma keeps it possible to merge with it later. */
static struct anon_vma *find_mergeable_anon_vma(const struct vm_area_struct *vma)
{
    const struct vm_area_struct *next = vma->vm_next, *prev = vma->vm_prev;

    if (vma_continues(vma, next, VM_ACCESS_FLAGS) &&
        list_is_singular(&next->anon_vma_chain))
        return next->anon_vma;
    if (vma_continues(prev, vma, VM_ACCESS_FLAGS) &&
        list_is_singular(&prev->anon_vma_chain))
        return prev->anon_vma;
    return NULL;
}

static enum status anon_vma_prepare(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (vma->anon_vma)
        return OK;

    struct anon_vma *borrowed = find_mergeable_anon_vma(vma);
    if (!borrowed)
        return add_own_anon_vma(vma, NULL);
    if (anon_vma_chain_link(vma, borrowed))
        return ENOMEM;
    set_own_anon_vma(vma, borrowed);
    TRACE(anon_vma_borrow, vma->vm_mm, vma, borrowed);
    return OK;
}

/* Lists `new` wherever `vma` is listed. Oldest first, which keeps the chain's order. */
static enum status copy_chain(struct vm_area_struct *new,
                              const struct vm_area_struct *vma)
{
    list_for_each_entry_reverse(struct anon_vma_chain, avc, &vma->anon_vma_chain,
                                same_vma)
        if (anon_vma_chain_link(new, avc->anon_vma))
            return ENOMEM;
    return OK;
}

static enum status anon_vma_clone(struct vm_area_struct *new,
                                  const struct vm_area_struct *vma)
{
    if (copy_chain(new, vma)) {
        unlink_anon_vmas(new);
        return ENOMEM;
    }
    set_own_anon_vma(new, vma->anon_vma);
    return OK;
}

/*
 * A daemon that forks and exits, over and over, would add a link each time for ever.
 * So a child takes over an ancestor's anon_vma once its owner is gone, provided that no
 * other branch of the family hangs from it. A root, its own child, is never taken.
 */
static struct anon_vma *find_abandoned_anon_vma(const struct vm_area_struct *vma)
{
    list_for_each_entry_reverse(struct anon_vma_chain, avc, &vma->anon_vma_chain,
                                same_vma)
        if (avc->anon_vma->num_active_vmas == 0 && avc->anon_vma->num_children < 2)
            return avc->anon_vma;
    return NULL;
}

static enum status anon_vma_fork(struct vm_area_struct *child,
                                 const struct vm_area_struct *parent)
{
    TRACE_CALL();
    if (!parent->anon_vma)
        return OK;
    if (copy_chain(child, parent))
        return ENOMEM;
    TRACE(anon_vma_inherit, child->vm_mm, child, parent->vm_mm);

    struct anon_vma *abandoned =
        machine->settings.anon_vma_reuse ? find_abandoned_anon_vma(child) : NULL;
    if (!abandoned)
        return add_own_anon_vma(child, parent->anon_vma);
    set_own_anon_vma(child, abandoned);
    TRACE(anon_vma_adopt, child->vm_mm, child, abandoned);
    return OK;
}

static void pre_update_vma(struct vm_area_struct *vma)
{
    for_each_link_of(avc, vma)
        interval_tree_remove(&avc->anon_vma->rb_root, &avc->interval);
}

static void post_update_vma(struct vm_area_struct *vma)
{
    for_each_link_of(avc, vma)
        interval_tree_insert(&avc->anon_vma->rb_root, &avc->interval);
}

static struct anon_vma *family_anon_vma(const struct vm_area_struct *vma)
{
    /* The chain is newest first, so the root is last. */
    return container_of(vma->anon_vma_chain.prev, struct anon_vma_chain, same_vma)
        ->anon_vma;
}

static void rmap_walk_anon(struct rmap_walk_control *walk)
{
    interval_tree_walk(&walk->page->anon_vma->rb_root, walk);
}

const struct rmap_design anon_vma_chain_design = {
    .anon_vma_prepare = anon_vma_prepare,
    .anon_vma_clone = anon_vma_clone,
    .anon_vma_fork = anon_vma_fork,
    .unlink_anon_vmas = unlink_anon_vmas,
    .pre_update_vma = pre_update_vma,
    .post_update_vma = post_update_vma,
    .family_anon_vma = family_anon_vma,
    .rmap_walk_anon = rmap_walk_anon,
};
