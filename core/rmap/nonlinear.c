/*
 * A 32-bit database could not map all of its data at once, and a VMA for each piece
 * made the file's list far too long. So remap_file_pages let one VMA hold the file's
 * pages in any order, with the order kept in the entries themselves.
 *
 * That breaks the formula from index to address, so no walk can find a page there.
 * Reclaim instead sweeps through such VMAs as 2.4 did, dropping whatever it meets. With
 * 64 bits nobody needed any of this, and since 4.0 the call just makes ordinary VMAs.
 *
 * Locks: mmap_sem, the file's i_mmap_lock, and the page table's.
 * Unlike Linux: an index is kept in the format of a swap entry, with no _PAGE_FILE bit.
 */
#include "rmap/nonlinear.h"

#include "file/file.h"
#include "mm/gup.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "reclaim/reclaim.h"
#include "reclaim/sweep.h"
#include "time/costs.h"
#include "trace/trace.h"

#define CLUSTER_SIZE (32 * PAGE_SIZE)

/* It is stored plus one, since index 0 would look like an empty entry. */
static pte_t pgoff_to_pte(pgoff_t index)
{
    return swp_entry_to_pte((uint32_t)index + 1, /*exclusive=*/false);
}

pgoff_t pte_to_pgoff(const struct vm_area_struct *vma, vaddr_t address, pte_t pte)
{
    if (!(vma->vm_flags & VM_NONLINEAR) || pte_none(pte))
        return linear_page_index(vma, address);
    return pte_present(pte) ? pte_page(pte)->index : swp_slot(pte) - 1;
}

pte_t pte_for_absent_page(const struct vm_area_struct *vma, vaddr_t address,
                          const struct page *page)
{
    bool displaced = (vma->vm_flags & VM_NONLINEAR) &&
                     page->index != linear_page_index(vma, address);

    return displaced ? pgoff_to_pte(page->index) : (pte_t){0};
}

static enum status install_file_ptes(struct vm_area_struct *vma, vaddr_t start,
                                     vaddr_t end, pgoff_t index)
{
    TRACE_CALL();
    pgoff_t last = index + ((end - start) >> PAGE_SHIFT);

    if (end > vma->vm_end)
        return refuse(EINVAL, WHY_SPANS_VMAS);
    /* The last index must fit in an entry. */
    if (last >> MIN(machine->arch->swap.bits, 32))
        return refuse(EINVAL, WHY_OFFSET_TOO_LARGE);
    for_each_address(address, start, end)
        if (!pte_alloc(vma->vm_mm, address))
            return ENOMEM;
    zap_page_range(vma, start, end);
    if (!(vma->vm_flags & VM_NONLINEAR)) {
        struct rmap_locks locks = take_rmap_locks(vma);

        unlink_file_vma(vma);
        vma->vm_flags |= VM_NONLINEAR;
        link_file_vma(vma);
        drop_rmap_locks(locks);
    }
    for_each_address(address, start, end) {
        const struct page *table = pte_table(vma->vm_mm, address);

        pte_lock(table);
        set_pte(pte_offset(table, address), pgoff_to_pte(index));
        charge(COST_PTE);
        TRACE(file_pte_set, vma->vm_mm, address, index);
        pte_unlock(table);
        index++;
    }
    return OK;
}

/* Earlier calls may have cut the mapping into VMAs that differ only in their offsets.
 */
static bool is_one_mapping(const struct vm_area_struct *vma, vaddr_t end)
{
    for (; vma->vm_end < end; vma = vma->vm_next) {
        const struct vm_area_struct *next = vma->vm_next;

        if (!next || next->vm_start != vma->vm_end || next->vm_file != vma->vm_file ||
            next->vm_flags != vma->vm_flags)
            return false;
    }
    return true;
}

enum status sys_remap_file_pages(struct mm_struct *mm, vaddr_t start, uint64_t length,
                                 uint64_t offset)
{
    TRACE_CALL();
    struct vm_area_struct *vma = vma_lookup(mm, start);
    pgoff_t index = offset >> PAGE_SHIFT;
    vaddr_t end = start + length;

    TRACE(remap_file_pages, mm, start, index);
    if (length == 0 || offset % PAGE_SIZE)
        return refuse(EINVAL, length ? WHY_MISALIGNED : WHY_ZERO_LENGTH);
    if (!vma || !(vma->vm_flags & VM_SHARED))
        return refuse(EINVAL, vma ? WHY_NOT_SHARED : WHY_NOT_MAPPED);
    if (!is_one_mapping(vma, end))
        return refuse(EINVAL, WHY_NOT_ONE_MAPPING);
    enum status status = machine->era->nonlinear
                             ? install_file_ptes(vma, start, end, index)
                             : mmap_again(vma, start, end, index);

    if (status == OK)
        status = mm_populate(mm, start, end, /*ignore_errors=*/true);
    return status;
}

void truncate_nonlinear(struct vm_area_struct *vma, pgoff_t first)
{
    for_each_pte_range(range, vma->vm_mm, vma->vm_start, vma->vm_end) {
        for_each_address(address, range.start, range.end) {
            const struct page *page = page_in_range(&range, address);

            if (page && page->index >= first)
                zap_page_range(vma, address, address + PAGE_SIZE);
        }
    }
}

static void drop_if_old(struct sweep *sweep, const struct vm_area_struct *vma,
                        vaddr_t address, ptep_t ptep)
{
    if (!sweep_finds_page(ptep) || sweep_ages_pte(vma, address, ptep))
        return;
    unmap_pte(vma, address, ptep, /*walked=*/false);
    sweep->count++;
}

/* Returns how many entries it dropped, whichever pages they held. */
static int32_t try_to_unmap_cluster(struct vm_area_struct *vma)
{
    TRACE_CALL();
    struct sweep sweep = {.visit = drop_if_old, .without_flags = VM_LOCKED};
    vaddr_t start = vma->vm_start + vma->sweep_cursor;

    vma->sweep_cursor += CLUSTER_SIZE;
    sweep_ptes(&sweep, vma->vm_mm, start, MIN(start + CLUSTER_SIZE, vma->vm_end));
    return (int32_t)sweep.count;
}

static void sweep_vmas(const struct list_head *vmas, int32_t left)
{
    list_for_each_entry(struct vm_area_struct, vma, vmas, file_link) {
        while (!(vma->vm_flags & VM_LOCKED) &&
               vma->sweep_cursor < vma->vm_end - vma->vm_start) {
            left -= try_to_unmap_cluster(vma);
            /* It has done as much good as it hoped to, if not to this page. */
            if (left <= 0)
                return;
        }
    }
    list_for_each_entry(struct vm_area_struct, vma, vmas, file_link)
        vma->sweep_cursor = 0;
}

void sweep_nonlinear(const struct page *page)
{
    TRACE_CALL();
    struct file *file = page->file;

    if (list_empty(&file->i_mmap[MAPPING_NONLINEAR]))
        return;
    TRACE(nonlinear_sweep, page);
    get_file(file);
    lock_quietly(file->i_mmap_lock);
    sweep_vmas(&file->i_mmap[MAPPING_NONLINEAR], page_mapcount(page));
    lock_release(file->i_mmap_lock);
    file_put(file);
}
