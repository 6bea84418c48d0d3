/*
 * Where a mapping goes: where the caller insists, else where it hints if that is free,
 * else wherever a search finds room.
 *
 * Until Linux 3.8, x86, ARM and MIPS each had a copy of the search. Yet those differ in
 * only two things, which this file puts into a vm_unmapped_area_info:
 *
 *     limits      four addresses in each file of mmu/arch/
 *     alignment   the size of one way of the cache, which is `cache_colour` here
 *
 * Some caches choose a line by the virtual address, and so by a page's "colour": its
 * number modulo the pages in a way. A page mapped in two colours would be cached twice,
 * and a write to one copy missed by the other. So whatever can be shared is mapped
 * where its address and its offset have the same colour.
 *
 * Locks: mmap_sem for writing.
 * Unlike Linux: no address randomisation. There each architecture has its own code for
 * fixed addresses and hints. Here all colour as ARMv6 and MIPS do, if asked to. Linux
 * on x86 aligns only files, on some AMD processors, for speed.
 */
#include "area/area.h"

#include "machine.h"
#include "mm/vma.h"
#include "mmu/arch.h"
#include "task/cred.h"
#include "trace/trace.h"

vaddr_t mmap_base(void)
{
    return machine->settings.layout == LAYOUT_TOPDOWN ? machine->arch->mmap_base
                                                      : machine->arch->unmapped_base;
}

void reset_area_cache(struct mm_struct *mm)
{
    mm->free_area_cache = mmap_base();
    mm->cached_hole_size = UINT64_MAX;
}

static struct vm_unmapped_area_info describe_request(const struct mmap_request *request)
{
    const struct arch *arch = machine->arch;
    bool topdown = machine->settings.layout == LAYOUT_TOPDOWN;
    bool coloured = machine->settings.cache_colour &&
                    (request->file || (request->flags & MAP_SHARED));

    return (struct vm_unmapped_area_info){
        .length = PAGE_ALIGN(request->length),
        .low_limit = topdown ? MMAP_MIN_ADDR : arch->unmapped_base,
        .high_limit = topdown ? arch->mmap_base : arch->task_size,
        .topdown = topdown,
        .align_mask = coloured ? machine->settings.cache_colour - PAGE_SIZE : 0,
        .align_offset = request->file ? request->offset : 0,
    };
}

/* The designs know nothing of a stack's guard gap, so a place in one is given back. */
static vaddr_t search_outside_guards(struct mm_struct *mm,
                                     struct vm_unmapped_area_info info)
{
    for (;;) {
        vaddr_t address = machine->area->search(mm, &info);

        if (!address || range_is_free(mm, address, address + info.length))
            return address;

        const struct vm_area_struct *stack = find_vma(mm, address);

        TRACE(area_guarded, mm, address, stack);
        if (info.topdown)
            info.high_limit = vm_start_gap(stack);
        else
            info.low_limit = stack->vm_end;
        reset_area_cache(mm);
    }
}

static vaddr_t vm_unmapped_area(struct mm_struct *mm,
                                const struct vm_unmapped_area_info *info)
{
    TRACE_CALL();
    TRACE(area_search, mm, info->length, info->align_mask, info->align_offset,
          info->topdown, info->fallback);
    vaddr_t address = search_outside_guards(mm, *info);

    if (address)
        TRACE(area_found, mm, address);
    return address;
}

static vaddr_t search(struct mm_struct *mm, struct vm_unmapped_area_info info)
{
    vaddr_t address = vm_unmapped_area(mm, &info);

    if (address || !info.topdown)
        return address;
    /* The last resort reaches above mmap_base, into the room kept for the stack. */
    info.topdown = false;
    info.fallback = true;
    info.low_limit = machine->arch->fallback_base;
    info.high_limit = machine->arch->task_size;
    return vm_unmapped_area(mm, &info);
}

/* Returns 0 if the hint cannot be taken. Nothing near it is tried. */
static vaddr_t try_hint(const struct mm_struct *mm,
                        const struct vm_unmapped_area_info *info, vaddr_t hint)
{
    /* Linux rounds up to colour 0 first, so a well-coloured hint may move too. */
    vaddr_t start = align_up(info, (hint + info->align_mask) & ~info->align_mask);
    bool taken = start <= machine->arch->task_size - info->length &&
                 range_is_free(mm, start, start + info->length);

    TRACE(area_hint, mm, start, taken);
    return taken ? start : 0;
}

static enum status check_fixed(const struct mm_struct *mm,
                               const struct vm_unmapped_area_info *info,
                               const struct mmap_request *request)
{
    vaddr_t address = request->address;

    /* A private mapping may have any colour, since its writes go to a copy. */
    if ((request->flags & MAP_SHARED) && align_up(info, address) != address)
        return refuse(EINVAL, address % PAGE_SIZE ? WHY_MISALIGNED : WHY_WRONG_COLOUR);
    if (address > machine->arch->task_size - info->length)
        return refuse(ENOMEM, WHY_OUTSIDE_ADDRESS_SPACE);
    if (address % PAGE_SIZE)
        return refuse(EINVAL, WHY_MISALIGNED);
    if (address < MMAP_MIN_ADDR && mm->owner->uid != ROOT_UID)
        return refuse(EPERM, WHY_PAGE_ZERO);
    return OK;
}

enum status get_unmapped_area(struct mm_struct *mm, const struct mmap_request *request,
                              vaddr_t *result)
{
    TRACE_CALL();
    struct vm_unmapped_area_info info = describe_request(request);
    vaddr_t hint = PAGE_ALIGN_DOWN(request->address);

    if (info.length > machine->arch->task_size)
        return refuse(ENOMEM, WHY_NO_GAP);
    if (request->flags & MAP_FIXED) {
        *result = request->address;
        return check_fixed(mm, &info, request);
    }
    *result = hint && hint < machine->arch->task_size ? try_hint(mm, &info, hint) : 0;
    if (!*result)
        *result = search(mm, info);
    return *result ? OK : refuse(ENOMEM, WHY_NO_GAP);
}

bool vma_aliases(const struct vm_area_struct *vma)
{
    uint64_t way = machine->settings.cache_colour;

    return way && vma->vm_file && (vma->vm_start - (vma->vm_pgoff << PAGE_SHIFT)) % way;
}
