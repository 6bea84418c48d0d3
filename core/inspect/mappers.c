/* Questions about a frame's reverse map. They walk it, but count and charge nothing. */
#include "file/file.h"
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/anon_vma.h"
#include "rmap/interval_tree.h"
#include "task/task.h"

struct mapper_walk {
    struct rmap_walk_control control;
    uint32_t first, limit;
};

static void send_mapper(const struct page *page, const struct rmap_candidate *at)
{
    const struct task_struct *task = at->mm->owner;
    pte_t pte = at->nowhere ? (pte_t){0} : pte_lookup(at->mm, at->address);
    bool hit = vm_normal_page(pte) == page;
    const struct vm_area_struct *vma =
        at->vma || !hit ? at->vma : vma_lookup(at->mm, at->address);
    const struct vm_area_struct *listed =
        at->vma ? at->vma : &(struct vm_area_struct){0};

    SEND(mapper, task->pid, task->name->text, at->address, vma ? vma->vm_flags : 0, hit,
         hit && pte_young(pte), hit && pte_dirty(pte), at->nowhere, at->group,
         at->scanned, listed->id, listed->vm_start, listed->vm_end, listed->vm_pgoff);
}

static bool describe_mapper(struct rmap_walk_control *control,
                            struct rmap_candidate *at)
{
    struct mapper_walk *walk = container_of(control, struct mapper_walk, control);

    if (control->visits++ < walk->first)
        return true;
    send_mapper(control->page, at);
    return --walk->limit > 0;
}

/* A page that is being set up, or is only in the swap cache, may point nowhere. */
static struct page *walkable_page(pfn_t pfn)
{
    struct page *page = pfn < machine->zone.first_unused ? pfn_to_page(pfn) : NULL;

    if (!page || page->refcount == 0 ||
        (page->use != FRAME_ANON && page->use != FRAME_FILE))
        return NULL;
    if (is_found_by_file(page) || machine->rmap->forget_anon_rmap)
        return page->mapping ? page : NULL;
    return page;
}

void describe_mappers(pfn_t pfn, uint32_t first, uint32_t limit)
{
    struct mapper_walk walk = {
        {describe_mapper, .page = walkable_page(pfn)}, first, limit};

    if (walk.control.page && limit > 0)
        rmap_walk_unlocked(&walk.control);
}

struct use_walk {
    struct rmap_walk_control control;
    struct page_use_record use;
};

static bool note_use(struct rmap_walk_control *control, struct rmap_candidate *at)
{
    struct page_use_record *use = &container_of(control, struct use_walk, control)->use;
    pte_t pte = at->nowhere ? (pte_t){0} : pte_lookup(at->mm, at->address);

    if (vm_normal_page(pte) != control->page)
        return true;
    const struct vm_area_struct *vma =
        at->vma ? at->vma : vma_lookup(at->mm, at->address);

    use->accessed |= pte_young(pte);
    use->dirty |= pte_dirty(pte);
    use->executable |= vma && (vma->vm_flags & VM_EXEC);
    return true;
}

void describe_page_use(pfn_t pfn)
{
    struct use_walk walk = {.control = {note_use, .page = walkable_page(pfn)}};

    if (walk.control.page) {
        walk.use.dirty = walk.control.page->dirty;
        rmap_walk_unlocked(&walk.control);
    }
    send_message(RECORD_page_use, &walk.use);
}

void describe_dangling(void)
{
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        if (page_is_dangling(pfn_to_page(pfn))) {
            describe_frame(pfn);
            return;
        }
    }
}

/* Nodes are numbered from 1 as they are met. Without `send`, they are only counted. */
struct tree_walk {
    uint32_t nodes;
    bool send;
};

static uint32_t note_node(struct tree_walk *walk, uint32_t parent, int side,
                          const struct vm_area_struct *vma, uint32_t sharers)
{
    const struct task_struct *task = vma->vm_mm->owner;

    if (walk->send)
        SEND(tree_node, parent, side, task->pid, task->name->text, vma->id, sharers,
             vma->vm_pgoff, vma->vm_pgoff + vma_pages(vma) - 1);
    return ++walk->nodes;
}

static void walk_intervals(struct tree_walk *walk, const struct rb_node *node,
                           uint32_t parent, int side)
{
    if (!node)
        return;
    uint32_t number = note_node(walk, parent, side, rb_interval(node)->vma, 1);

    for (side = 0; side < 2; side++)
        walk_intervals(walk, node->child[side], number, side);
}

static void walk_prio_tree(struct tree_walk *walk, const struct prio_tree_node *node,
                           uint32_t parent, int side)
{
    uint32_t sharers = 0;

    if (!node)
        return;
    list_for_each_entry(struct vm_area_struct, vma, &node->vmas, prio_link)
        sharers++;
    uint32_t number = note_node(
        walk, parent, side,
        list_first_entry(&node->vmas, struct vm_area_struct, prio_link), sharers);

    for (side = 0; side < 2; side++)
        walk_prio_tree(walk, node->child[side], number, side);
}

static uint32_t walk_tree(const struct page *page, enum rmap_shape shape, bool send)
{
    struct tree_walk walk = {.send = send};

    if (shape == SHAPE_PRIO_TREE)
        walk_prio_tree(&walk, page->file->i_mmap_prio.root, 0, 0);
    else if (shape == SHAPE_INTERVAL_TREE && page->use == FRAME_FILE)
        walk_intervals(&walk, page->file->i_mmap_tree.node, 0, 0);
    else if (shape == SHAPE_INTERVAL_TREE)
        walk_intervals(&walk, page->anon_vma->rb_root.node, 0, 0);
    return walk.nodes;
}

static void describe_file_rmap(const struct file *file, struct rmap_record *record)
{
    record->shape = machine->file_rmap->shape;
    list_for_each_entry(struct vm_area_struct, vma, &file->i_mmap[MAPPING_NONLINEAR],
                        file_link)
        record->nonlinear++;
}

void describe_rmap(pfn_t pfn, uint32_t limit)
{
    struct page *page = walkable_page(pfn);
    struct mapper_walk walk = {{describe_mapper, .page = page}, .first = UINT32_MAX};
    struct rmap_record record = {.shape = SHAPE_OTHER, .owner = ""};

    if (!page)
        return;
    if (is_found_by_file(page))
        describe_file_rmap(page->file, &record);
    else
        RMAP_HOOK(describe, (void)0, page, &record);
    rmap_walk_unlocked(&walk.control);
    record.candidates = walk.control.visits;
    record.nodes = walk_tree(page, record.shape, /*send=*/false);
    send_message(RECORD_rmap, &record);
    if (record.nodes <= limit)
        walk_tree(page, record.shape, /*send=*/true);
}
