/*
 * Rik van Riel's design of 2010, in Linux since 2.6.34.
 *
 * A page points at one anon_vma, which lists every VMA that might map it. After a fork
 * the child might map any of its parent's pages, so it joins the parent's lists. But
 * its own new pages concern nobody older, so they get a new, short list:
 *
 *     pages from before the fork ---> anon_vma A: parent's VMA, child's VMA
 *     the child's copies         ---> anon_vma B: child's VMA
 *
 * An anon_vma lists many VMAs and a VMA is on many lists, so each pair needs a link of
 * its own, which is called an anon_vma_chain.
 *
 * Locks: at first a spinlock for each anon_vma. But changing a VMA that is on many
 * lists needs all their locks, so 2.6.36 gave each family one, its root's. In 3.0 that
 * became a mutex, and in 3.8 a semaphore, which walks can hold together. The setting
 * `anon_vma_lock` chooses among the three.
 *
 * Unlike Linux: no VM_LOCK_RMAP, with which the first commit hid a VMA from walks while
 * its links were changing. Here a VMA never stops with its ends half moved.
 */
#include "mm/vma.h"
#include "rmap/anon_vma.h"
#include "trace/trace.h"

/* Bytes on 32 and 64 bits. Trees, counts and a sleeping lock have made both grow. */
static void init(void)
{
    if (machine->era->anon_vma_tree) {
        kmem_cache_create(CACHE_ANON_VMA, 52, 96);
        kmem_cache_create(CACHE_ANON_VMA_CHAIN, 32, 64);
    } else {
        kmem_cache_create(CACHE_ANON_VMA, 12, 24);
        kmem_cache_create(CACHE_ANON_VMA_CHAIN, 24, 48);
    }
}

/*
 * Since 3.0, work on a whole chain takes the root's lock once. Returns that lock, or
 * NULL for the older kernels, which lock each list in turn.
 */
static struct lock *lock_anon_vma_root(const struct vm_area_struct *vma)
{
    const struct anon_vma_chain *avc =
        list_first_entry(&vma->anon_vma_chain, struct anon_vma_chain, same_vma);

    if (!avc || machine->settings.anon_vma_lock != LOCKING_ROOT_RWSEM)
        return NULL;
    lock_write(avc->anon_vma->lock);
    return avc->anon_vma->lock;
}

static void unlock_anon_vma_root(struct lock *root)
{
    if (root)
        lock_release(root);
}

static struct anon_vma_chain *anon_vma_chain_alloc(void)
{
    return kmem_cache_alloc(CACHE_ANON_VMA_CHAIN, sizeof(struct anon_vma_chain));
}

/* Makes `anon_vma` the VMA's own, and its newest link. It may be `fresh`, or borrowed.
 */
static enum status link_own_anon_vma(struct vm_area_struct *vma,
                                     struct anon_vma *anon_vma, bool fresh)
{
    struct anon_vma_chain *avc = anon_vma_chain_alloc();
    struct lock *lock = anon_vma->lock;

    if (!avc) {
        if (fresh)
            anon_vma_free(anon_vma);
        return ENOMEM;
    }
    lock_write(lock);
    if (vma->anon_vma) { /* another thread's fault got here first */
        kmem_cache_free(CACHE_ANON_VMA_CHAIN, avc, sizeof(*avc));
        if (fresh)
            anon_vma_free(anon_vma);
    } else {
        anon_vma_link(avc, vma, anon_vma);
        set_own_anon_vma(vma, anon_vma);
        if (fresh)
            TRACE(anon_vma_new, vma->vm_mm, vma, anon_vma);
        else
            TRACE(anon_vma_borrow, vma->vm_mm, vma, anon_vma);
    }
    lock_release(lock);
    return OK;
}

static enum status add_own_anon_vma(struct vm_area_struct *vma, struct anon_vma *parent)
{
    struct anon_vma *anon_vma = anon_vma_alloc(parent, machine->settings.anon_vma_lock);

    return anon_vma ? link_own_anon_vma(vma, anon_vma, /*fresh=*/true) : ENOMEM;
}

static void unlink_anon_vmas(struct vm_area_struct *vma)
{
    TRACE_CALL();
    struct lock *root = lock_anon_vma_root(vma);

    /* Newest first, so an anon_vma goes before its parent. */
    while (!list_empty(&vma->anon_vma_chain)) {
        struct anon_vma_chain *avc =
            container_of(vma->anon_vma_chain.next, struct anon_vma_chain, same_vma);

        anon_vma_unlink(avc, root != NULL);
        kmem_cache_free(CACHE_ANON_VMA_CHAIN, avc, sizeof(*avc));
    }
    unlock_anon_vma_root(root);
}

static enum status anon_vma_prepare(struct vm_area_struct *vma)
{
    TRACE_CALL();
    if (vma->anon_vma)
        return OK;

    struct anon_vma *borrowed = find_mergeable_anon_vma(vma);
    return borrowed ? link_own_anon_vma(vma, borrowed, /*fresh=*/false)
                    : add_own_anon_vma(vma, NULL);
}

/* Lists `new` wherever `vma` is listed. Oldest first, which keeps the chain's order. */
static enum status add_link(struct vm_area_struct *vma, struct anon_vma *anon_vma,
                            struct lock *root)
{
    /* Reclaim may want to walk this very family, so its lock is dropped for that. */
    bool unlocked = !root || kmem_cache_would_sleep(CACHE_ANON_VMA_CHAIN);

    if (root && unlocked)
        lock_release(root);

    struct anon_vma_chain *avc = anon_vma_chain_alloc();

    if (unlocked)
        lock_write(anon_vma->lock);
    if (avc)
        anon_vma_link(avc, vma, anon_vma);
    if (!root)
        lock_release(anon_vma->lock);
    return avc ? OK : ENOMEM;
}

/* Lists `new` wherever `vma` is listed. Oldest first, which keeps the chain's order. */
static enum status copy_chain(struct vm_area_struct *new,
                              const struct vm_area_struct *vma)
{
    struct lock *root = lock_anon_vma_root(vma);
    enum status status = OK;

    list_for_each_entry_reverse(struct anon_vma_chain, avc, &vma->anon_vma_chain,
                                same_vma)
        if (status == OK)
            status = add_link(new, avc->anon_vma, root);
    unlock_anon_vma_root(root);
    return status;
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

    bool may_adopt =
        machine->era->anon_vma_adoption && machine->settings.anon_vma_reuse;
    struct anon_vma *abandoned = may_adopt ? find_abandoned_anon_vma(child) : NULL;
    if (!abandoned)
        return add_own_anon_vma(child, parent->anon_vma);
    set_own_anon_vma(child, abandoned);
    TRACE(anon_vma_adopt, child->vm_mm, child, abandoned);
    return OK;
}

static struct anon_vma *oldest_anon_vma(const struct vm_area_struct *vma)
{
    /* The chain is newest first, so the root is last. */
    return container_of(vma->anon_vma_chain.prev, struct anon_vma_chain, same_vma)
        ->anon_vma;
}

static void set_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                          vaddr_t address, bool is_new)
{
    enum swap_in_rule rule = machine->era->swap_in;

    if (page_mapcount(page) > 1 || (page->anon_vma && rule == SWAP_IN_KEPT))
        return;
    /* Swap does not remember who shared the page, so it may be anyone in the family. */
    bool own =
        is_new || rule == SWAP_IN_OWN || (rule == SWAP_IN_KEPT && page->exclusive);

    page_set_anon_vma(page, own ? vma->anon_vma : oldest_anon_vma(vma));
    page->index = linear_page_index(vma, address);
    TRACE(page_add_rmap, vma->vm_mm, address, page, page->anon_vma);
}

/* The old list holds relatives that can never map this page again. */
static void reuse_anon_rmap(struct page *page, const struct vm_area_struct *vma)
{
    const struct anon_vma *old = page->anon_vma;

    page_set_anon_vma(page, vma->anon_vma);
    if (old != page->anon_vma)
        TRACE(page_move_rmap, vma->vm_mm, page, page->anon_vma, old);
}

static void describe(const struct page *page, struct rmap_record *record)
{
    anon_vma_describe(page, record);
    if (record->shape == SHAPE_LIST)
        record->shape = SHAPE_CHAIN;
}

const struct rmap_design anon_vma_chain_design = {
    .still_in_linux = true,
    .init = init,
    .anon_vma_prepare = anon_vma_prepare,
    .anon_vma_clone = anon_vma_clone,
    .anon_vma_fork = anon_vma_fork,
    .unlink_anon_vmas = unlink_anon_vmas,
    .pre_update_vma = anon_vma_pre_update,
    .post_update_vma = anon_vma_post_update,
    .set_anon_rmap = set_anon_rmap,
    .reuse_anon_rmap = reuse_anon_rmap,
    .forget_anon_rmap = anon_vma_forget_page,
    .get_mapping = get_anon_vma,
    .put_mapping = put_anon_vma,
    .walk_lock = anon_vma_walk_lock,
    .rmap_walk_anon = anon_vma_walk,
    .describe = describe,
};
