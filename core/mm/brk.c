/*
 * The heap of old: one anonymous area, whose end ("the break") a process moves.
 *
 * Locks in Linux: mmap_sem for writing.
 * Unlike Linux: it starts at a fixed address, since there is no program for it to
 * follow. And it takes flags, like the sys_brk2 proposed with MAP_NOZERO (nozero.c).
 */
#include "machine.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/arch.h"
#include "trace/trace.h"

enum status sys_brk2(struct mm_struct *mm, uint64_t size, uint32_t flags)
{
    TRACE_CALL();
    vaddr_t old_end = START_BRK + mm->brk_size, end = START_BRK + PAGE_ALIGN(size);
    struct vm_area_struct range = {
        .vm_mm = mm,
        .vm_start = old_end,
        .vm_end = end,
        .vm_pgoff = old_end >> PAGE_SHIFT,
        .vm_flags =
            with_rights(calc_vm_flag_bits(flags & MAP_NOZERO), VM_READ | VM_WRITE),
    };

    TRACE(brk, mm);
    /* It will not shrink over addresses that are all unmapped already. */
    if (end < old_end &&
        (!find_vma_intersection(mm, end, old_end) || do_munmap(mm, end, old_end)))
        return ENOMEM;
    /* It must leave a free page below the next mapping. */
    if (end > old_end && (end > machine->arch->task_size ||
                          mm->map_count > machine->settings.max_map_count ||
                          find_vma_intersection(mm, old_end, end + PAGE_SIZE) ||
                          mmap_region(mm, &range)))
        return ENOMEM;
    mm->brk_size = end - START_BRK;
    return OK;
}
