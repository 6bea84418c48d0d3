/*
 * Nobody asks for stack. A call just moves the stack pointer down and writes there, and
 * if that lies below the stack's VMA, the page fault makes the VMA larger.
 *
 *     [ other VMA ] . . guard gap . . . . . . . . <- [ stack ]
 *                                         |<------- limit --->|
 *
 * Two things stop it: the limit that `ulimit -s` sets, and the guard gap. Without that,
 * a large array on the stack could reach into the VMA below with no fault at all.
 *
 * Locks: mmap_sem for writing, and the anon_vma's.
 * Unlike Linux: the limit is the machine's, and not each process's own.
 */
#include "area/area.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "rmap/rmap.h"
#include "task/task.h"
#include "trace/trace.h"

vaddr_t vm_start_gap(const struct vm_area_struct *vma)
{
    uint64_t gap = vma->vm_flags & VM_GROWSDOWN ? machine->settings.stack_guard_gap : 0;

    return vma->vm_start - MIN(gap, vma->vm_start);
}

bool range_is_free(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    const struct vm_area_struct *next = find_vma(mm, start);

    return !next || end <= vm_start_gap(next);
}

static struct vm_area_struct *stack_above(const struct mm_struct *mm, vaddr_t address)
{
    struct vm_area_struct *vma = find_vma(mm, address);

    return vma && vma->vm_start > address && (vma->vm_flags & VM_GROWSDOWN) ? vma
                                                                            : NULL;
}

/* A VMA that allows no access is a guard itself, and another stack has its own. */
static bool is_too_close(const struct vm_area_struct *below, vaddr_t address)
{
    return below && !(below->vm_flags & VM_GROWSDOWN) &&
           (below->vm_flags & VM_ACCESS_FLAGS) &&
           address - below->vm_end < machine->settings.stack_guard_gap;
}

static void expand_downwards(struct vm_area_struct *vma, vaddr_t address)
{
    TRACE_CALL();
    uint64_t pages = (vma->vm_start - address) >> PAGE_SHIFT;

    if (is_too_close(vma->vm_prev, address)) {
        TRACE(stack_stopped, vma->vm_mm, address, vma, .at_limit = false);
        return;
    }
    if (address < MMAP_MIN_ADDR || RMAP_CALL(anon_vma_prepare, OK, vma))
        return;
    if (vma->vm_end - address > machine->settings.stack_limit) {
        TRACE(stack_stopped, vma->vm_mm, address, vma, .at_limit = true);
        return;
    }
    /* A stack that mremap has moved up may run out of page indices. */
    if (pages > vma->vm_pgoff ||
        ((vma->vm_flags & VM_ACCOUNT) && vm_enough_memory(vma->vm_mm, pages)))
        return;

    struct rmap_locks locks = take_rmap_locks(vma);

    vma_adjust(vma, address, vma->vm_end);
    drop_rmap_locks(locks);
    TRACE(stack_grown, vma->vm_mm, address, vma, pages);
}

struct vm_area_struct *expand_stack(struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    if (!stack_above(mm, address))
        return NULL;
    /* A reader cannot become the writer, so another thread may come in between. */
    mmap_unlock(mm);
    mmap_write_lock(mm);

    struct vm_area_struct *vma =
        fatal_signal_pending() ? NULL : stack_above(mm, address);

    if (vma)
        expand_downwards(vma, address);
    mmap_unlock(mm);
    mmap_read_lock(mm);
    return vma_lookup(mm, address);
}
