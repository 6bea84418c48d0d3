/*
 * Hugh Dickins's design of 2004, which was in Linux for a few days and in no release.
 *
 * Only fork shares anonymous pages, and fork keeps every address. So a page need only
 * remember its address, and which family of processes it belongs to:
 *
 *     page, at 0x1000 --> anonmm: parent <-> anonmm: child <-> anonmm: child --.
 *                              ^-----------------------------------------------'
 *
 * It needs nothing in the VMAs, so they merge freely. But a walk tries the whole
 * family, whatever its members have mapped. And one address cannot describe a shared
 * page that one sharer has moved, so mremap has to copy it.
 *
 * Locks: the head's spinlock, for the whole family.
 */
#include "rmap/anonmm.h"

#include "task/task.h"
#include "trace/trace.h"

static void init(void)
{
    kmem_cache_create(CACHE_ANONMM, /*bytes_32=*/24, /*bytes_64=*/40);
}

static void put_anonmm(struct anonmm *anonmm)
{
    struct anonmm *head = anonmm->head;

    if (--anonmm->count > 0)
        return;
    list_del(&anonmm->family);
    lock_put(anonmm->lock);
    kmem_cache_free(CACHE_ANONMM, anonmm, sizeof(*anonmm));
    if (head != anonmm)
        put_anonmm(head);
}

/* fork joins the parent's family; spawn and exec start a new one. */
static enum status mm_join(struct mm_struct *mm, const struct mm_struct *parent)
{
    struct anonmm *anonmm = kmem_cache_alloc(CACHE_ANONMM, sizeof(*anonmm));

    if (!anonmm)
        return ENOMEM;
    if (mm->anonmm) { /* another thread's fault got here first */
        kmem_cache_free(CACHE_ANONMM, anonmm, sizeof(*anonmm));
        return OK;
    }
    *anonmm = (struct anonmm){.count = 1, .mm = mm, .head = anonmm};
    list_init(&anonmm->family);
    if (parent && parent->anonmm) {
        anonmm->head = parent->anonmm->head;
        anonmm->head->count++;
        anonmm->lock = lock_get(anonmm->head->lock);
        lock_briefly(anonmm->lock);
        list_add_tail(&anonmm->family, &anonmm->head->family);
        lock_release(anonmm->lock);
    } else {
        anonmm->lock = lock_create(LOCK_ANONMM, /*sleeps=*/false, "", 0);
    }
    mm->anonmm = anonmm;
    return OK;
}

/* Its relatives may still map pages that point here, and those keep it alive. */
static void mm_leave(struct mm_struct *mm)
{
    if (!mm->anonmm)
        return;
    lock_briefly(mm->anonmm->lock);
    mm->anonmm->mm = NULL;
    lock_release(mm->anonmm->lock);
    put_anonmm(mm->anonmm);
    mm->anonmm = NULL;
}

/* exec cannot fail, so if it found no memory for an anonmm, the first page must. */
static enum status prepare(struct vm_area_struct *vma)
{
    return vma->vm_mm->anonmm ? OK : mm_join(vma->vm_mm, NULL);
}

static void get_mapping(void *mapping)
{
    struct anonmm *anonmm = mapping;

    anonmm->count++;
}

static void put_mapping(void *mapping)
{
    put_anonmm(mapping);
}

static void forget_anon_rmap(struct page *page)
{
    put_anonmm(page->anonmm);
}

static void point_at(struct page *page, const struct mm_struct *mm)
{
    mm->anonmm->count++;
    if (page->anonmm)
        put_anonmm(page->anonmm);
    page->anonmm = mm->anonmm;
}

static void set_anon_rmap(struct page *page, const struct vm_area_struct *vma,
                          vaddr_t address, bool is_new)
{
    (void)is_new;
    if (page_mapcount(page) > 1)
        return;
    point_at(page, vma->vm_mm);
    page->index = address >> PAGE_SHIFT;
    TRACE(anonmm_set, vma->vm_mm, address, page);
}

/* One sharer may have moved its entry while the page was in swap. */
static void count_moves(const struct mm_struct *mm, int change)
{
    if (mm->anonmm)
        mm->anonmm->head->moves += change;
}

/* One sharer may have moved its entry while the page was in swap, or be about to. */
static bool can_share_at(const struct page *page, vaddr_t address)
{
    return !page_mapped(page) ||
           (page->index == address >> PAGE_SHIFT && page->anonmm->head->moves == 0);
}

static bool must_copy_to_move(const struct page *page)
{
    return page->use == FRAME_ANON && page_mapcount(page) > 1;
}

static void move_pte(struct page *page, const struct mm_struct *mm, vaddr_t from,
                     vaddr_t to)
{
    (void)mm;
    (void)from;
    if (page->use == FRAME_ANON)
        page->index = to >> PAGE_SHIFT;
}

static struct lock *walk_lock(const struct page *page)
{
    return page->anonmm->lock;
}

/* Starts with the process that the page names, which is usually its only mapper. */
static void rmap_walk_anon(struct rmap_walk_control *walk)
{
    const struct anonmm *first = walk->page->anonmm, *member = first;

    do {
        struct rmap_candidate at = {member->mm,
                                    .address = walk->page->index << PAGE_SHIFT};

        if (at.mm && at.mm->rss > 0 && !visit_candidate(walk, &at))
            return;
        member = container_of(member->family.next, struct anonmm, family);
    } while (member != first);
}

/* Lets a dead process's anonmm go, and makes the next walk shorter. */
static void page_visited(struct page *page, const struct mm_struct *mapper)
{
    if (page->use == FRAME_ANON)
        point_at(page, mapper);
}

static void describe(const struct page *page, struct rmap_record *record)
{
    const struct mm_struct *mm = page->anonmm->mm;

    record->shape = SHAPE_FAMILY;
    record->gone = !mm;
    record->owner = mm ? mm->owner->name->text : "";
}

const struct rmap_design anonmm_design = {
    .init = init,
    .mm_join = mm_join,
    .mm_leave = mm_leave,
    .anon_vma_prepare = prepare,
    .set_anon_rmap = set_anon_rmap,
    .can_share_at = can_share_at,
    .forget_anon_rmap = forget_anon_rmap,
    .move_pte = move_pte,
    .must_copy_to_move = must_copy_to_move,
    .count_moves = count_moves,
    .get_mapping = get_mapping,
    .put_mapping = put_mapping,
    .walk_lock = walk_lock,
    .rmap_walk_anon = rmap_walk_anon,
    .page_visited = page_visited,
    .describe = describe,
};
