/*
 * The heap of old: one anonymous area, whose end ("the break") a process moves.
 *
 * Locks: mmap_sem for writing.
 * Unlike Linux: the scenario says where it starts, since there is no program for it to
 * follow. And it takes flags, like the sys_brk2 proposed with MAP_NOZERO (nozero.c).
 */
#include "area/area.h"
#include "machine.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/arch.h"
#include "trace/trace.h"

static enum status shrink_heap(struct mm_struct *mm, vaddr_t end, vaddr_t old_end)
{
    /* It will not shrink over addresses that are all unmapped already. */
    if (!find_vma_intersection(mm, end, old_end))
        return refuse(ENOMEM, WHY_NOT_MAPPED);
    return do_munmap(mm, end, old_end);
}

static enum status grow_heap(struct mm_struct *mm, vaddr_t old_end, vaddr_t end,
                             uint32_t flags)
{
    struct vm_area_struct range = {
        .vm_mm = mm,
        .vm_start = old_end,
        .vm_end = end,
        .vm_pgoff = old_end >> PAGE_SHIFT,
        .vm_flags =
            with_rights(calc_vm_flag_bits(flags & MAP_NOZERO), VM_READ | VM_WRITE),
    };

    if (end > machine->arch->task_size)
        return refuse(ENOMEM, WHY_OUTSIDE_ADDRESS_SPACE);
    if (mm->map_count > machine->settings.max_map_count)
        return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
    /* It must leave a free page below the next mapping. */
    if (!range_is_free(mm, old_end, end + PAGE_SIZE))
        return refuse(ENOMEM, WHY_HEAP_BLOCKED);
    return mmap_region(mm, &range);
}

enum status set_start_brk(struct mm_struct *mm, vaddr_t start)
{
    if (start % PAGE_SIZE)
        return refuse(EINVAL, WHY_MISALIGNED);
    if (start < MMAP_MIN_ADDR || start >= machine->arch->task_size)
        return refuse(EINVAL, WHY_OUTSIDE_ADDRESS_SPACE);
    if (mm->brk_size && start != mm->start_brk)
        return refuse(EINVAL, WHY_HEAP_IN_USE);
    mm->start_brk = start;
    return OK;
}

enum status sys_brk2(struct mm_struct *mm, uint64_t size, uint32_t flags)
{
    TRACE_CALL();
    vaddr_t old_end = mm->start_brk + mm->brk_size,
            end = mm->start_brk + PAGE_ALIGN(size);
    enum status status = OK;

    TRACE(brk, mm, size);
    if (end < old_end)
        status = shrink_heap(mm, end, old_end);
    else if (end > old_end)
        status = grow_heap(mm, old_end, end, flags);
    if (status)
        return status;
    mm->brk_size = end - mm->start_brk;
    return OK;
}
