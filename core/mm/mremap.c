/*
 * mremap shrinks, grows or moves a mapping. A move copies no page: it carries the
 * entries to their new addresses. The new VMA keeps the old page indices, so the
 * reverse map still finds each page, even one that a relative maps at the old address.
 *
 * Locks: mmap_sem for writing, the reverse maps', and both page tables'.
 * Unlike Linux: the new page tables are made first, so no entry has to move back.
 */
#include "area/area.h"
#include "huge/huge.h"
#include "mm/fault.h"
#include "mm/gup.h"
#include "mm/locking.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "time/costs.h"
#include "trace/trace.h"

/* A move may split the source in three and add the target. */
#define SPARE_VMAS 3

struct move {
    struct mm_struct *mm;
    vaddr_t from, to;
    uint64_t old_length, new_length;
};

/* A huge page stays one only if it moves whole, and to a multiple of its size. */
static bool moves_whole(const struct move *move, const struct pte_range *range)
{
    return machine->settings.thp && range->end - range->start == HPAGE_SIZE &&
           (move->to - move->from) % HPAGE_SIZE == 0;
}

/* The entries of one table may land in two, so this tries both ends of each. */
static enum status alloc_target_tables(const struct move *move)
{
    for_each_pte_range(range, move->mm, move->from, move->from + move->old_length) {
        vaddr_t first = range.start - move->from + move->to,
                last = range.end - 1 - move->from + move->to;

        if (range.table->deposited && !moves_whole(move, &range))
            split_huge_pmd(range.table, SPLIT_PART);
        if (moves_whole(move, &range)
                ? !pmd_alloc(move->mm, first)
                : !pte_alloc(move->mm, first) || !pte_alloc(move->mm, last))
            return ENOMEM;
    }
    return OK;
}

/* For a design whose pages have only one address: see rmap/anonmm.c. */
static enum status unshare_page(struct vm_fault *vmf)
{
    for (;;) {
        pte_lock(vmf->table);
        vmf->orig_pte = ptep_get(vmf->ptep);

        struct page *page = vm_normal_page(vmf->orig_pte);

        if (!page || !machine->rmap->must_copy_to_move(page))
            break;
        TRACE(forced_copy, vmf->mm, vmf->address, page);
        if (wp_page_copy(vmf, page))
            return ENOMEM;
    }
    pte_unlock(vmf->table);
    return OK;
}

/* For a design whose pages have only one address: see rmap/anonmm.c. */
static enum status unshare_pages(const struct move *move)
{
    TRACE_CALL();
    struct vm_fault vmf = {.mm = move->mm, .vma = vma_lookup(move->mm, move->from)};

    for_each_pte_range(range, move->mm, move->from, move->from + move->old_length) {
        for_each_address(address, range.start, range.end) {
            vmf.address = address;
            vmf.table = range.table;
            vmf.ptep = pte_offset(range.table, address);
            if (page_in_range(&range, address) && unshare_page(&vmf))
                return ENOMEM;
        }
    }
    return OK;
}

static void move_pte(struct mm_struct *mm, ptep_t ptep, vaddr_t from, vaddr_t to)
{
    struct page *page = vm_normal_page(ptep_get(ptep));

    if (pte_none(ptep_get(ptep)))
        return;
    pte_chain_lock(page);
    set_pte(pte_find(mm, to), ptep_get(ptep));
    pte_clear(ptep);
    charge(COST_PTE);
    if (page)
        RMAP_HOOK(move_pte, (void)0, page, mm, from, to);
    TRACE(pte_move, mm, to);
    pte_chain_unlock(page);
}

/* Moves as much of the range as lands in one table, and returns where that ends. */
static vaddr_t move_ptes(const struct move *move, const struct pte_range *range,
                         vaddr_t start)
{
    vaddr_t to = start - move->from + move->to;
    vaddr_t room = level_span(last_level() - 1) - to % level_span(last_level() - 1);
    vaddr_t end = MIN(range->end, start + room);
    const struct page *target = pte_table(move->mm, to);
    bool two_locks = target->pte.lock != range->table->pte.lock;

    pte_lock(range->table);
    if (two_locks)
        pte_lock(target);
    for_each_address(address, start, end)
        move_pte(move->mm, pte_offset(range->table, address), address,
                 address - start + to);
    flush_tlb_range(move->mm, start, end);
    if (two_locks)
        pte_unlock(target);
    pte_unlock(range->table);
    return end;
}

static void move_page_tables(const struct move *move)
{
    TRACE_CALL();
    /* Or a walk could try the new place before a PTE is there, and the old one after.
     */
    struct rmap_locks locks = take_rmap_locks(vma_lookup(move->mm, move->to));

    for_each_pte_range(range, move->mm, move->from, move->from + move->old_length) {
        if (moves_whole(move, &range))
            move_pmd(range.table, range.start - move->from + move->to);
        else
            for (vaddr_t start = range.start; start < range.end;)
                start = move_ptes(move, &range, start);
    }
    drop_rmap_locks(locks);
}

static enum status copy_vma(const struct move *move)
{
    TRACE_CALL();
    const struct vm_area_struct *old = vma_lookup(move->mm, move->from);
    struct vm_area_struct range = vma_part(old, move->from, move->from);

    range.vm_start = move->to;
    range.vm_end = move->to + move->new_length;
    /* No page depends on its indices yet, and fresh ones make a merge more likely. */
    if (!old->vm_file && !old->anon_vma)
        range.vm_pgoff = move->to >> PAGE_SHIFT;
    if (vma_merge(&range, old))
        return OK;

    struct vm_area_struct *vma = vma_clone(&range, old);
    if (!vma)
        return ENOMEM;
    insert_vma(vma);
    TRACE(vma_copy, move->mm, vma);
    return OK;
}

static enum status move_pages(const struct move *move)
{
    if (machine->rmap->must_copy_to_move && unshare_pages(move))
        return ENOMEM;
    if (alloc_target_tables(move) || copy_vma(move)) {
        free_pgtables(move->mm, move->to, move->to + move->new_length);
        return ENOMEM;
    }
    move_page_tables(move);
    return OK;
}

/* Only what is added counts, since the rest has been promised already. */
static enum status may_grow(const struct move *move)
{
    if (move->new_length <= move->old_length ||
        !(vma_lookup(move->mm, move->from)->vm_flags & VM_ACCOUNT))
        return OK;
    return vm_enough_memory(move->mm,
                            (move->new_length - move->old_length) >> PAGE_SHIFT);
}

static enum status move_vma(const struct move *move)
{
    TRACE_CALL();
    if (move->mm->map_count + SPARE_VMAS >= machine->settings.max_map_count)
        return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
    if (may_grow(move))
        return ENOMEM;
    RMAP_HOOK(count_moves, (void)0, move->mm, +1);

    enum status status = move_pages(move);

    RMAP_HOOK(count_moves, (void)0, move->mm, -1);
    /* Too late to fail: if this finds no memory, the old range stays behind, empty. */
    if (status == OK && move->old_length > 0)
        do_munmap(move->mm, move->from, move->from + move->old_length);
    return status;
}

/* The source must lie in one VMA. An old length of 0 maps shared memory again. */
static enum status check_source(const struct move *move)
{
    const struct vm_area_struct *vma = vma_lookup(move->mm, move->from);

    if (!vma)
        return refuse(EFAULT, WHY_NOT_MAPPED);
    if (move->old_length == 0 && !(vma->vm_flags & VM_SHARED))
        return refuse(EINVAL, WHY_ZERO_LENGTH);
    if (move->from + move->old_length > vma->vm_end)
        return refuse(EFAULT, WHY_SPANS_VMAS);
    return OK;
}

static enum status drop_tail(struct move *move)
{
    vaddr_t end = move->from + move->old_length;

    if (move->old_length <= move->new_length)
        return OK;
    move->old_length = move->new_length;
    if (end > machine->arch->task_size)
        return refuse(EINVAL, WHY_OUTSIDE_ADDRESS_SPACE);
    return do_munmap(move->mm, move->from + move->new_length, end);
}

/* The pages must keep their colour, so the search is told what they are pages of. */
static enum status choose_target(struct move *move, uint32_t flags)
{
    const struct vm_area_struct *vma = vma_lookup(move->mm, move->from);
    struct mmap_request request = {
        .address = flags & MAP_FIXED ? move->to : 0,
        .length = move->new_length,
        .flags = flags | (vma->vm_flags & VM_SHARED ? MAP_SHARED : 0),
        .file = vma->vm_file,
        .offset = linear_page_index(vma, move->from) << PAGE_SHIFT,
    };

    return get_unmapped_area(move->mm, &request, &move->to);
}

static enum status mremap_to(struct move *move)
{
    TRACE_CALL();
    vaddr_t end = move->to + move->new_length;

    if (move->to % PAGE_SIZE)
        return refuse(EINVAL, WHY_MISALIGNED);
    if (end > machine->arch->task_size)
        return refuse(EINVAL, WHY_OUTSIDE_ADDRESS_SPACE);
    if (move->from + move->old_length > move->to && end > move->from)
        return refuse(EINVAL, WHY_OVERLAPS_SOURCE);
    /* Each of the two unmappings may split a VMA as well. */
    if (move->mm->map_count + 2 + SPARE_VMAS >= machine->settings.max_map_count)
        return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
    /* Both unmappings stand, even if the source then turns out to be unfit. */
    enum status status = do_munmap(move->mm, move->to, end);

    if (status == OK)
        status = drop_tail(move);
    if (status == OK)
        status = check_source(move);
    if (status == OK)
        status = choose_target(move, MAP_FIXED);
    if (status == OK)
        status = move_vma(move);
    return status;
}

/* In place if the addresses above are free, and otherwise by moving. */
static enum status grow(struct move *move)
{
    TRACE_CALL();
    const struct vm_area_struct *vma = vma_lookup(move->mm, move->from);
    struct vm_area_struct extension =
        vma_part(vma, move->from + move->old_length, move->from + move->new_length);

    if (extension.vm_end <= machine->arch->task_size &&
        !find_vma_intersection(move->mm, extension.vm_start, extension.vm_end))
        return !may_grow(move) && vma_merge(&extension, vma) ? OK : ENOMEM;
    return choose_target(move, 0) ? ENOMEM : move_vma(move);
}

enum status do_mremap(struct mm_struct *mm, vaddr_t from, uint64_t old_length,
                      const struct mmap_request *target, vaddr_t *result)
{
    TRACE_CALL();
    bool fixed = target->flags & MAP_FIXED;
    struct move move = {mm, from, fixed ? target->address : from, old_length,
                        PAGE_ALIGN(target->length)};
    enum status status;

    TRACE(mremap, mm, from);
    if (move.new_length == 0)
        return refuse(EINVAL, WHY_ZERO_LENGTH);
    if (!vma_lookup(mm, from))
        return refuse(EFAULT, WHY_NOT_MAPPED);
    if (fixed) {
        status = mremap_to(&move);
    } else if (move.new_length <= old_length) {
        status = drop_tail(&move);
    } else {
        status = check_source(&move);
        if (status == OK)
            status = grow(&move);
    }
    if (status == OK && (vma_lookup(mm, move.to)->vm_flags & VM_LOCKED))
        status = mm_populate(mm, move.to + old_length, move.to + move.new_length,
                             /*ignore_errors=*/true);
    *result = move.to;
    return status;
}
