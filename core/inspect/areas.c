/* Questions about free addresses: the gap tree, the linear cache, and a search. */
#include "area/area.h"
#include "inspect/inspect.h"
#include "mm/vma.h"
#include "mmu/arch.h"
#include "task/task.h"
#include "trace/trail.h"

void describe_areas(uint32_t pid)
{
    const struct task_struct *task = find_task(pid);
    const struct area_search_event *request = &trail.request;

    if (!task)
        return;
    SEND(areas, mmap_base(), machine->arch->task_size,
         machine->settings.layout == LAYOUT_TOPDOWN, machine->area->augment != NULL,
         task->mm->free_area_cache, task->mm->cached_hole_size);
    if (!trail.searching || request->task != task->mm)
        return;
    SEND(search, request->length, request->mask, request->offset, request->topdown,
         machine->counters.area_search_steps - trail.steps_before);
    for (uint32_t i = trail.count - MIN(trail.count, TRAIL_LOOKS); i < trail.count; i++)
        send_message(RECORD_look, &trail.looks[i % TRAIL_LOOKS]);
}

static struct area_node_record record_of(const struct vm_area_struct *vma,
                                         uint32_t depth)
{
    const struct rb_node *node = &vma->vm_rb;
    bool loose = rb_empty_node(node);

    return (struct area_node_record){
        .id = vma->id,
        .start = vma->vm_start,
        .end = vma->vm_end,
        .gap = vma_gap(vma),
        .largest = vma->rb_subtree_gap,
        .parent = node->parent && !loose ? rb_vma(node->parent)->id : 0,
        .depth = depth,
        .red = node->red,
        .loose = loose,
    };
}

/* On its way in or out, a VMA is on the list but not in the tree. */
static void describe_if_loose(const struct vm_area_struct *vma)
{
    if (!vma || !rb_empty_node(&vma->vm_rb))
        return;
    struct area_node_record record = record_of(vma, 0);

    send_message(RECORD_area_node, &record);
}

static uint32_t count_nodes(const struct rb_node *node)
{
    return node ? 1 + count_nodes(node->child[RB_LEFT]) +
                      count_nodes(node->child[RB_RIGHT])
                : 0;
}

static void describe_folded(struct rb_node *node, uint32_t depth)
{
    struct area_node_record record = record_of(rb_vma(node), depth);

    record.start = rb_vma(rb_extreme(node, RB_LEFT))->vm_start;
    record.end = rb_vma(rb_extreme(node, RB_RIGHT))->vm_end;
    record.folded = count_nodes(node);
    send_message(RECORD_area_node, &record);
}

static bool just_skipped(const struct vm_area_struct *vma)
{
    const struct look_record *last = &trail.looks[(trail.count - 1) % TRAIL_LOOKS];

    return trail.searching && trail.count > 0 && last->vma == vma->id &&
           last->look == LOOK_SKIPPED;
}

struct wanted {
    vaddr_t address;
    bool whole;
};

static void describe_subtree(const struct wanted *wanted, struct rb_node *node,
                             uint32_t depth, bool on_path)
{
    const struct vm_area_struct *vma = rb_vma(node);

    if (!vma)
        return;
    if (!wanted->whole && (!on_path || just_skipped(vma))) {
        describe_folded(node, depth);
        return;
    }
    struct area_node_record record = record_of(vma, depth);

    describe_subtree(wanted, node->child[RB_LEFT], depth + 1,
                     wanted->address < vma->vm_start);
    describe_if_loose(vma->vm_prev);
    send_message(RECORD_area_node, &record);
    if (vma->vm_next && !vma->vm_next->vm_next)
        describe_if_loose(vma->vm_next);
    describe_subtree(wanted, node->child[RB_RIGHT], depth + 1,
                     wanted->address >= vma->vm_end);
}

void describe_area_tree(uint32_t pid, vaddr_t address, bool whole)
{
    const struct task_struct *task = find_task(pid);

    if (task && task->mm->mm_rb.node)
        describe_subtree(&(struct wanted){address, whole}, task->mm->mm_rb.node, 0,
                         true);
    else if (task)
        describe_if_loose(task->mm->mmap);
}
