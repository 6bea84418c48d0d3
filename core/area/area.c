/*
 * Where a mapping goes: where the caller insists, else where it hints if that is free,
 * else wherever a search finds room.
 *
 * Unlike Linux: no address randomisation.
 */
#include "area/area.h"

#include "machine.h"
#include "mm/vma.h"
#include "mmu/arch.h"

static vaddr_t search(const struct mm_struct *mm, uint64_t length)
{
    const struct arch *arch = machine->arch;
    struct vm_unmapped_area_info down = {length, MMAP_MIN_ADDR, arch->mmap_base, true};
    struct vm_unmapped_area_info up = {length, arch->unmapped_base, arch->task_size,
                                       false};
    vaddr_t address = 0;

    if (machine->settings.layout == LAYOUT_TOPDOWN)
        address = vm_unmapped_area(mm, &down);
    /* As a last resort this reaches above mmap_base, into the room kept for the stack.
     */
    return address ? address : vm_unmapped_area(mm, &up);
}

static enum status check_fixed(vaddr_t address, uint64_t length)
{
    if (address > machine->arch->task_size - length)
        return ENOMEM;
    if (address % PAGE_SIZE)
        return EINVAL;
    return address < MMAP_MIN_ADDR ? EPERM : OK;
}

enum status get_unmapped_area(const struct mm_struct *mm,
                              const struct mmap_request *request, vaddr_t *result)
{
    uint64_t length = PAGE_ALIGN(request->length);
    vaddr_t hint = PAGE_ALIGN_DOWN(request->address);

    if (length > machine->arch->task_size)
        return ENOMEM;
    if (request->flags & MAP_FIXED) {
        *result = request->address;
        return check_fixed(request->address, length);
    }
    if (check_fixed(hint, length) == OK &&
        !find_vma_intersection(mm, hint, hint + length))
        *result = hint;
    else
        *result = search(mm, length);
    return *result ? OK : ENOMEM;
}
