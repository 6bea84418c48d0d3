/*
 * Linux 2.4 had no reverse map. A frame knew how many entries pointed at it, but not
 * which. So reclaim could not unmap the page that it wanted. It swept through the page
 * tables of one process after another, unmapping whatever was old, and hoped:
 *
 *     process A  [x x . x x x]     process B  [x . . x x]     process C  [. x x x]
 *                                                   ^ the cursor
 *
 * That cost no memory and no time at fork. But a page shared by a thousand processes
 * was freed only after all thousand had been swept.
 *
 * Locks: each page table's in turn.
 * Unlike Linux: the lists that decide when to sweep are those of 2.6.31. 2.4 never
 * searched for one page's mappers; scan_address_spaces() shows what that would take.
 */
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "reclaim/sweep.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "trace/trace.h"

/* Visits each entry that maps the page, or else the process once, in vain. */
static bool scan_address_space(struct rmap_walk_control *walk, struct mm_struct *mm)
{
    struct rmap_candidate at = {.mm = mm, .nowhere = true};

    for_each_vma(vma, mm) {
        for_each_pte_range(range, mm, vma->vm_start, vma->vm_end) {
            for_each_address(address, range.start, range.end) {
                at.scanned++;
                if (page_in_range(&range, address) != walk->page)
                    continue;
                at = (struct rmap_candidate){mm, .address = address,
                                             .scanned = at.scanned};
                if (!visit_candidate(walk, &at))
                    return false;
                at.scanned = 0;
            }
        }
    }
    if (at.nowhere)
        return visit_candidate(walk, &at);
    walk->scanned_since += at.scanned;
    return true;
}

static void scan_address_spaces(struct rmap_walk_control *walk)
{
    for_each_task(task)
        if (!scan_address_space(walk, task->mm))
            return;
}

/* Returns whether that was the page's last mapper, so its frame can now be freed. */
static bool try_to_swap_out(const struct vm_area_struct *vma, vaddr_t address,
                            ptep_t ptep)
{
    TRACE_CALL();
    struct page *page = sweep_finds_page(ptep);

    if (!page)
        return false;
    if (vma->vm_flags & VM_LOCKED) {
        mlock_vma_page(page, vma);
        return false;
    }
    /* This is the only way in which the lists ever hear of a mapped access. */
    if (sweep_ages_pte(vma, address, ptep)) {
        mark_page_accessed(page);
        return false;
    }
    if (page->list != inactive_lru(page) || page->holds > 0 ||
        (page->use == FRAME_ANON && !add_to_swap(page)))
        return false;
    unmap_pte(vma, address, ptep, /*walked=*/false);
    return !page_mapped(page);
}

/* Goes on from the process's own cursor. Returns how many pages are still wanted. */
static void swap_out_pte(struct sweep *sweep, const struct vm_area_struct *vma,
                         vaddr_t address, ptep_t ptep)
{
    vma->vm_mm->swap_address = address + PAGE_SIZE;
    if (try_to_swap_out(vma, address, ptep) && --sweep->count == 0)
        sweep->done = true;
}

/* Goes on from the process's own cursor. Returns how many pages are still wanted. */
static uint64_t swap_out_mm(struct mm_struct *mm, uint64_t wanted)
{
    TRACE_CALL();
    struct sweep sweep = {.visit = swap_out_pte, .count = wanted};

    TRACE(swap_out, mm);
    mmgrab(mm);
    sweep_ptes(&sweep, mm, mm->swap_address, machine->arch->task_size);
    if (!sweep.done)
        mm->swap_address = 0;
    mmdrop(mm);
    return sweep.count;
}

/* Linux 2.4 called its cursor swap_mm. */
struct sweep_state {
    uint32_t next_pid;
};

static void init(void)
{
    machine->rmap_state = arena_alloc(sizeof(struct sweep_state));
}

static void swap_out(void)
{
    TRACE_CALL();
    struct sweep_state *state = machine->rmap_state;
    uint64_t wanted = machine->settings.swap_cluster_max;

    /* Twice round: the first time may only clear young bits. */
    for (uint64_t tries = 2 * machine->counters.nr_processes; tries > 0 && wanted > 0;
         tries--) {
        const struct task_struct *task = first_task_from(state->next_pid);

        if (!task)
            task = first_task_from(0);
        if (!task)
            return;

        uint32_t pid = task->pid;

        wanted = swap_out_mm(task->mm, wanted);
        /* Move on to the next process only if this one was swept to its end. */
        state->next_pid = wanted > 0 ? pid + 1 : pid;
    }
}

static void describe(const struct page *page, struct rmap_record *record)
{
    (void)page;
    record->shape = SHAPE_NONE;
}

const struct rmap_design no_rmap_design = {
    .init = init,
    .rmap_walk_anon = scan_address_spaces,
    .rmap_walk_file = scan_address_spaces,
    .swap_out = swap_out,
    .describe = describe,
};
