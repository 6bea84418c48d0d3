/*
 * Finding a gap as Linux 3.4 did: try a place, and if a VMA is in the way, try just
 * beyond that VMA. Two numbers save starting from mmap_base every time:
 *
 *     free_area_cache    where the last search ended, and the next one begins
 *     cached_hole_size   the largest gap seen on the way there
 *
 * A request no larger than that gap might fit in it, so its search starts afresh. And
 * munmap moves the cache back to the gap that it makes. Either can mean passing over
 * tens of thousands of VMAs again.
 *
 * Locks: mmap_sem for writing.
 * Unlike Linux: these are 3.4's generic rules, on every architecture. x86-64, ARM and
 * MIPS had copies that made less use of the cache, and that of the last two could round
 * down to the wrong colour.
 */
#include "area/area.h"
#include "mm/vma.h"
#include "time/costs.h"
#include "trace/trace.h"

static const struct vm_area_struct *look_up(const struct mm_struct *mm, vaddr_t address)
{
    uint32_t nodes = 0;
    const struct vm_area_struct *vma = find_vma_counting(mm, address, &nodes);

    charge_each(COST_VMA_NODE, nodes);
    return vma;
}

/* `vma` is the next above `address`, if there is one. */
static bool fits_below(struct mm_struct *mm, const struct vm_area_struct *vma,
                       vaddr_t address, uint64_t length)
{
    if (vma)
        machine->counters.area_search_steps++;
    charge(COST_AREA_STEP);
    if (!vma || address + length <= vma->vm_start)
        return true;
    /* Going down, only the part above `address` is seen, so this may be too low. */
    if (vma->vm_start > address)
        mm->cached_hole_size = MAX(mm->cached_hole_size, vma->vm_start - address);
    TRACE(linear_blocked, mm, vma, address);
    return false;
}

static vaddr_t search_up(struct mm_struct *mm, const struct vm_unmapped_area_info *info)
{
    TRACE_CALL();
    vaddr_t address = align_up(info, mm->free_area_cache);

    for (const struct vm_area_struct *vma = look_up(mm, address);
         address + info->length <= info->high_limit; vma = vma->vm_next) {
        if (fits_below(mm, vma, address, info->length)) {
            mm->free_area_cache = address + info->length;
            return address;
        }
        address = align_up(info, vma->vm_end);
    }
    return 0;
}

/* Each step looks its VMA up from the root, so n steps take O(n log n). */
static vaddr_t search_down(struct mm_struct *mm,
                           const struct vm_unmapped_area_info *info)
{
    TRACE_CALL();
    vaddr_t floor = align_up(info, info->low_limit) + info->length;

    for (vaddr_t ceiling = mm->free_area_cache; ceiling >= floor;) {
        vaddr_t address = align_down(info, ceiling - info->length);
        const struct vm_area_struct *vma = look_up(mm, address);

        if (fits_below(mm, vma, address, info->length)) {
            mm->free_area_cache = address;
            return address;
        }
        ceiling = vma->vm_start;
    }
    return 0;
}

static vaddr_t search_from(struct mm_struct *mm,
                           const struct vm_unmapped_area_info *info,
                           enum linear_start start)
{
    uint64_t hole = mm->cached_hole_size;

    if (start != START_CACHED) {
        mm->free_area_cache = info->topdown ? info->high_limit : info->low_limit;
        mm->cached_hole_size = 0;
    }
    TRACE(linear_start, mm, start, hole);
    return info->topdown ? search_down(mm, info) : search_up(mm, info);
}

static vaddr_t arch_get_unmapped_area(struct mm_struct *mm,
                                      const struct vm_unmapped_area_info *info)
{
    TRACE_CALL();
    bool afresh = info->fallback || info->length <= mm->cached_hole_size;
    bool from_base = afresh || mm->free_area_cache == mmap_base();
    vaddr_t address = search_from(mm, info, afresh ? START_AFRESH : START_CACHED);

    if (!address && !from_base)
        address = search_from(mm, info, START_AGAIN);
    /* What a search upwards has learnt would mislead the next one downwards. */
    if (info->fallback)
        reset_area_cache(mm);
    return address;
}

/* If the new gap lies behind the cache, the cache goes back to the gap's far end. */
static void arch_unmap_area(struct mm_struct *mm, vaddr_t address)
{
    const struct vm_area_struct *next = find_vma(mm, address);
    vaddr_t base = mmap_base(), old = mm->free_area_cache;
    vaddr_t start = next ? vma_gap_start(next) : mm->highest_vm_end;

    if (machine->settings.layout == LAYOUT_TOPDOWN)
        mm->free_area_cache = MIN(MAX(old, next ? next->vm_start : base), base);
    else if (start == 0 || start >= base)
        mm->free_area_cache = MIN(old, MAX(start, base));
    if (mm->free_area_cache != old)
        TRACE(linear_rewind, mm, old);
}

const struct area_design linear_design = {
    .search = arch_get_unmapped_area,
    .unmap_area = arch_unmap_area,
};
