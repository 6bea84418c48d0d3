/*
 * Two page faults outnumber all the others: the first write to an anonymous page, and a
 * write to one that a fork has left shared. Mostly a frame is free and nobody holds a
 * lock, so the task cannot stop on the way and nothing can change under it.
 *
 * While nobody is watching, such a fault is dealt with here, with no kernel stack to
 * stop on. It leaves all as fault.c and cow.c would have. Read those, and not this.
 *
 * Locks: none is taken, but each use that fault.c would have made is counted.
 * Unlike Linux: it saves only the host's time, and none of the modelled machine's.
 */
#include "cgroup/memcontrol.h"
#include "mm/fault.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
#include "task/task.h"

static bool machine_allows_it(void)
{
    return !tracing_on() && !machine->sched.race.on && !machine->settings.thp &&
           machine->settings.pte_recheck && !machine->rmap->link_pte;
}

static bool cannot_stop(const struct vm_fault *vmf)
{
    const struct mm_struct *mm = vmf->mm;

    if (signal_pending() || is_dying(mm->owner) || current->dirtied)
        return false;
    if (mm->threaded || mm->mmap_sem->holders || vmf->table->pte.lock->holders)
        return false;
    return zone_watermark_ok(1, machine->zone.pages_low) && !machine->zone.fail_nth &&
           !mem_cgroup_is_full(mm->memcg);
}

static bool is_ready_for_anon_pages(const struct vm_area_struct *vma)
{
    return vma && !vma->vm_file &&
           (vma->vm_flags & (VM_WRITE | VM_NOZERO)) == VM_WRITE &&
           (vma->anon_vma || !machine->rmap->anon_vma_prepare);
}

/* The page that the PTE shares with others, if it can leave it by counting down. */
static struct page *plainly_shared_page(pte_t pte)
{
    struct page *page =
        pte_present(pte) && !pte_write(pte) ? vm_normal_page(pte) : NULL;

    if (!page || page->mapcount < 2)
        return NULL;
    return page->swap_slot || page->list == LRU_UNEVICTABLE ? NULL : page;
}

static void map_zeroed_page(const struct vm_fault *vmf, struct page *page)
{
    page->value = 0;
    machine->counters.pages_cleared++;
    charge(COST_CLEAR_PAGE);

    uint64_t locked = local_clock();

    charge(COST_FAULT_PTE);
    map_new_anon_page(vmf, page);
    lock_count_use(vmf->table->pte.lock, 1, locked);
}

static void map_copied_page(const struct vm_fault *vmf, struct page *page,
                            struct page *old)
{
    page->value = old->value;
    machine->counters.cow_copies++;
    current->cow_copies++;
    charge(COST_COPY_PAGE);

    uint64_t locked = local_clock();

    charge(COST_FAULT_PTE);
    map_new_anon_page(vmf, page);
    flush_tlb_page(vmf->mm, vmf->address);
    vmf->mm->rss--;
    old->mapcount--;
    old->refcount--;
    /* Once to decide, and once to map the copy. */
    lock_count_use(vmf->table->pte.lock, 2, locked);
}

static void give_new_page(const struct vm_fault *vmf, struct page *old)
{
    charge(COST_PAGE_FAULT);

    uint64_t locked = local_clock();
    struct page *page = alloc_page_nowait(FRAME_ANON, vmf->mm->memcg);

    current->new_page = page;
    current->major = current->slept = false;
    mod_memcg_state(vmf->mm->memcg, pgfault, +1);
    if (old)
        map_copied_page(vmf, page, old);
    else
        map_zeroed_page(vmf, page);
    mm_account_fault();
    lock_count_use(vmf->mm->mmap_sem, 1, locked);
}

bool quick_page_fault(struct mm_struct *mm, const struct fault *fault)
{
    struct vm_fault vmf = {mm, .address = fault->address, .write = true,
                           .table = find_recent_table(mm, fault->address)};

    if (fault->access != ACCESS_WRITE || !vmf.table || !machine_allows_it())
        return false;
    vmf.ptep = pte_offset(vmf.table, vmf.address);
    vmf.orig_pte = ptep_get(vmf.ptep);

    struct page *old = plainly_shared_page(vmf.orig_pte);

    if ((!old && !pte_none(vmf.orig_pte)) || !cannot_stop(&vmf))
        return false;
    vmf.vma = vma_lookup(mm, vmf.address);
    if (!is_ready_for_anon_pages(vmf.vma))
        return false;
    give_new_page(&vmf, old);
    return true;
}
