/*
 * An anon_vma does for anonymous memory what a file does for its pages: it lists the
 * VMAs that might map them, and each page's index gives the address in any of those.
 * This file keeps such lists. Which VMA goes on which list is decided by the design:
 * anon_vma.c or anon_vma_chain.c.
 *
 * Locks: the anon_vma's, to change its list or to walk it.
 * A walk also has a reference, since it may wait for that lock.
 */
#include "mm/vma.h"
#include "rmap/anon_vma.h"
#include "rmap/interval_tree.h"
#include "trace/trace.h"

struct anon_vma *anon_vma_alloc(struct anon_vma *parent, enum anon_vma_lock locking)
{
    struct anon_vma *anon_vma = kmem_cache_alloc(CACHE_ANON_VMA, sizeof(*anon_vma));
    bool sleeps = locking == LOCKING_ROOT_RWSEM;

    if (!anon_vma)
        return NULL;
    anon_vma->id = ++machine->last_anon_vma_id;
    anon_vma->parent = parent ? parent : anon_vma;
    anon_vma->parent->num_children++;
    if (parent && locking != LOCKING_OWN)
        anon_vma->lock = lock_get(parent->lock); /* which is the root's */
    else
        anon_vma->lock = lock_create(LOCK_ANON_VMA, sleeps, "", anon_vma->id);
    list_init(&anon_vma->head);
    rb_append(&machine->anon_vmas, &anon_vma->registry);
    return anon_vma;
}

void anon_vma_free(struct anon_vma *anon_vma)
{
    anon_vma->parent->num_children--;
    anon_vma->parent = anon_vma;
    anon_vma->freed = true;
    lock_put(anon_vma->lock);
    anon_vma->lock = NULL;
    rb_erase(&machine->anon_vmas, &anon_vma->registry, NULL);
    kmem_cache_release(CACHE_ANON_VMA, anon_vma);
    if (anon_vma->refcount == 0)
        kmem_cache_discard(anon_vma, sizeof(*anon_vma));
}

void get_anon_vma(void *mapping)
{
    struct anon_vma *anon_vma = mapping;

    anon_vma->refcount++;
}

void put_anon_vma(void *mapping)
{
    struct anon_vma *anon_vma = mapping;

    if (--anon_vma->refcount == 0 && anon_vma->freed)
        kmem_cache_discard(anon_vma, sizeof(*anon_vma));
}

void anon_vma_forget_page(struct page *page)
{
    if (page->anon_vma)
        put_anon_vma(page->anon_vma);
    page->anon_vma = NULL;
}

void page_set_anon_vma(struct page *page, struct anon_vma *anon_vma)
{
    get_anon_vma(anon_vma);
    anon_vma_forget_page(page);
    page->anon_vma = anon_vma;
}

void set_own_anon_vma(struct vm_area_struct *vma, struct anon_vma *anon_vma)
{
    if (vma->anon_vma)
        vma->anon_vma->num_active_vmas--;
    vma->anon_vma = anon_vma;
    if (anon_vma)
        anon_vma->num_active_vmas++;
}

/* Sharing a neighbour's anon_vma keeps it possible to merge with it later. */
struct anon_vma *find_mergeable_anon_vma(const struct vm_area_struct *vma)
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

void anon_vma_link(struct anon_vma_chain *avc, struct vm_area_struct *vma,
                   struct anon_vma *anon_vma)
{
    avc->interval.vma = vma;
    avc->anon_vma = anon_vma;
    list_add(&avc->same_vma, &vma->anon_vma_chain);
    list_add_tail(&avc->same_anon_vma, &anon_vma->head);
    if (machine->era->anon_vma_tree)
        interval_tree_insert(&anon_vma->rb_root, &avc->interval);
}

void anon_vma_unlink(struct anon_vma_chain *avc, bool locked)
{
    struct vm_area_struct *vma = avc->interval.vma;
    struct anon_vma *anon_vma = avc->anon_vma;
    struct lock *lock = anon_vma->lock;
    uint32_t id = anon_vma->id;

    if (!locked)
        lock_write(lock);
    if (vma->anon_vma == anon_vma)
        set_own_anon_vma(vma, NULL);
    list_del(&avc->same_vma);
    list_del(&avc->same_anon_vma);
    if (machine->era->anon_vma_tree)
        interval_tree_remove(&anon_vma->rb_root, &avc->interval);
    if (!list_empty(&anon_vma->head)) {
        TRACE(anon_vma_unlink, vma->vm_mm, vma, anon_vma);
    } else {
        anon_vma_free(anon_vma);
        TRACE(anon_vma_free, vma->vm_mm, vma, id);
    }
    if (!locked)
        lock_release(lock);
}

void anon_vma_pre_update(struct vm_area_struct *vma)
{

    if (machine->era->anon_vma_tree)
        for_each_link_of(avc, vma)
            interval_tree_remove(&avc->anon_vma->rb_root, &avc->interval);
}

void anon_vma_post_update(struct vm_area_struct *vma)
{
    if (machine->era->anon_vma_tree)
        for_each_link_of(avc, vma)
            interval_tree_insert(&avc->anon_vma->rb_root, &avc->interval);
}

struct lock *anon_vma_walk_lock(const struct page *page)
{
    return page->anon_vma->lock;
}

void anon_vma_walk(struct rmap_walk_control *walk)
{
    const struct anon_vma *anon_vma = walk->page->anon_vma;

    if (machine->era->anon_vma_tree) {
        interval_tree_walk(&anon_vma->rb_root, walk);
        return;
    }
    for_each_link_in(avc, anon_vma)
        if (!visit_vma(walk, avc->interval.vma, /*group=*/0))
            return;
}

void anon_vma_describe(const struct page *page, struct rmap_record *record)
{
    record->shape = machine->era->anon_vma_tree ? SHAPE_INTERVAL_TREE : SHAPE_LIST;
    record->gone = page->anon_vma->freed;
}
