/*
 * An entry that is present names a frame, with no more permissions than its VMA gives.
 * One that is not present is ignored by the MMU, so the kernel can keep a swap slot in
 * it. This file makes both kinds, in whichever format the architecture has.
 */
#include "file/file.h"
#include "mmu/pgtable.h"

/*
 * A private page must fault at its first write, to be copied. So must a disk file's,
 * so that the kernel knows to write it back. Only shared memory needs no such notice.
 */
static bool starts_writable(const struct vm_area_struct *vma)
{
    return (vma->vm_flags & VM_WRITE) && vma->vm_file && is_shmem(vma->vm_file);
}

pte_t mk_pte(const struct page *page, const struct vm_area_struct *vma)
{
    const struct pte_ops *ops = machine->pte;
    pte_t pte = ops->pfn_pte(page_to_pfn(page), vma->vm_flags);

    if (page->use == FRAME_ZERO)
        pte.bits |= ops->special_bit;
    return starts_writable(vma) ? pte_mkwrite(pte) : pte;
}

pte_t mk_written_pte(const struct page *page, const struct vm_area_struct *vma)
{
    return pte_mkwrite(pte_mkdirty(mk_pte(page, vma)));
}

noinline void set_hardware_pte(ptep_t ptep, pte_t pte)
{
    store_entry(ptep + HARDWARE_TABLE_OFFSET, pte_bytes(),
                (pte_t){machine->pte->hardware_pte(pte)});
}

/* Hides a slot's number, or uncovers it, where the format asks for that. */
static uint64_t slot_field(uint64_t number)
{
    const struct swap_format *format = &machine->arch->swap;

    return (format->inverted ? ~number : number) & ((1ULL << format->bits) - 1);
}

pte_t swp_entry_to_pte(uint32_t slot, bool exclusive)
{
    const struct swap_format *format = &machine->arch->swap;

    return (pte_t){slot_field(slot) << format->shift |
                   (exclusive ? format->exclusive_bit : 0)};
}

uint32_t swp_slot(pte_t pte)
{
    return (uint32_t)slot_field(pte.bits >> machine->arch->swap.shift);
}

bool pte_swp_exclusive(pte_t pte)
{
    return (pte.bits & machine->arch->swap.exclusive_bit) != 0;
}
