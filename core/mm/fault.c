/*
 * A page fault is the MMU asking the kernel for help. The kernel compares what the
 * process may do (the VMA) with what is set up so far (the entry):
 *
 *     no VMA, but a stack above it        grow that (stack.c), and go on
 *     no VMA, or it forbids the access    SIGSEGV
 *     no table, and huge pages are on     see huge/huge_fault.c
 *     empty entry, read                   map the zero page
 *     empty entry, write                  map a new frame of zeros (nozero.c)
 *     empty entry in a file's VMA         use the page cache (file_fault.c)
 *     entry that names a swap slot        bring the page back (swap_fault.c)
 *     old or clean entry, on ARM          mark it, as x86 hardware would have
 *     read-only entry, write              copy or reuse the page (cow.c)
 *
 * Getting a page ready takes time, and may sleep, so no spinlock is held for it.
 * Another thread may meanwhile handle the same fault. So each handler ends the same
 * way: it locks the page table, and sets the PTE only if that is still as it was at the
 * start.
 *
 * Locks: mmap_sem for reading, and the page table's.
 */
#include "mm/fault.h"

#include "huge/huge.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "reclaim/lru.h"
#include "rmap/nonlinear.h"
#include "swap/swap.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

void map_new_anon_page(const struct vm_fault *vmf, struct page *page)
{
    page_add_new_anon_rmap(page, vmf->vma, vmf->address);
    if (vmf->vma->vm_flags & VM_WRITE)
        set_pte(vmf->ptep, mk_written_pte(page, vmf->vma));
    else /* only for a copy that the reverse map forces: see rmap/anonmm.c */
        set_pte(vmf->ptep, mk_pte(page, vmf->vma));
}

bool pte_unchanged(const struct vm_fault *vmf)
{
    if (!pte_same(ptep_get(vmf->ptep), vmf->orig_pte)) {
        TRACE_CALLER(pte_changed, vmf->mm, vmf->address);
        return false;
    }
    if (current->slept)
        TRACE_CALLER(fault_retry, vmf->mm, vmf->address);
    else if (machine->sched.race.on)
        TRACE_CALLER(pte_rechecked, vmf->mm, vmf->address);
    current->slept = false;
    return true;
}

/* All unwritten pages read the same, so one frame can stand for them all. */
static noinline void map_zero_page(const struct vm_fault *vmf)
{
    struct page *zero_page = pfn_to_page(ZERO_PFN);

    lock_pte(vmf);
    if (recheck_pte(vmf)) {
        set_pte(vmf->ptep, mk_pte(zero_page, vmf->vma));
        TRACE(zero_page_mapped, vmf->mm, vmf->address, zero_page);
    }
    pte_unlock(vmf->table);
}

static noinline enum status do_anonymous_page(const struct vm_fault *vmf)
{
    TRACE_CALL();
    bool careful = machine->settings.pte_recheck; /* as Linux always is */

    if (!vmf->write) {
        map_zero_page(vmf);
        return OK;
    }
    if (RMAP_CALL(anon_vma_prepare, OK, vmf->vma))
        return ENOMEM;

    struct page *page = alloc_zeroed_user_page(vmf, vmf->vma->vm_flags & VM_NOZERO);

    if (!page)
        return ENOMEM;
    lock_pte(vmf);
    if (careful ? recheck_pte(vmf) : overwrite_pte(vmf)) {
        map_new_anon_page(vmf, page);
        TRACE(page_mapped, vmf->mm, vmf->address, page);
    } else {
        free_page_and_swap_cache(page);
    }
    pte_unlock(vmf->table);
    return OK;
}

static enum status handle_pte_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    /* Read with no lock, so it may be out of date by the time that it is acted on. */
    pte_t pte = vmf->orig_pte = ptep_get(vmf->ptep);

    if (pte_none(pte) || pte_file(vmf->vma, pte))
        return vmf->vma->vm_file ? do_fault(vmf) : do_anonymous_page(vmf);
    if (!pte_present(pte))
        return do_swap_page(vmf);
    lock_pte(vmf);
    if (recheck_pte(vmf)) {
        if (vmf->write && !pte_write(pte))
            return do_wp_page(vmf);
        /* Nothing is missing. This processor just cannot keep these bits by itself. */
        set_pte(vmf->ptep, pte_mkyoung(vmf->write ? pte_mkdirty(pte) : pte));
        TRACE(pte_marked, vmf->mm, vmf->address, pte_page(pte), vmf->write);
    }
    pte_unlock(vmf->table);
    return OK;
}

static enum status handle_mm_fault(struct vm_fault *vmf)
{
    TRACE_CALL();
    enum status status = ENOMEM;

    if (unlikely(machine->settings.thp))
        status = handle_huge_fault(vmf);
    else
        vmf->table = pte_alloc(vmf->mm, vmf->address);
    mod_memcg_state(vmf->mm->memcg, pgfault, +1);
    if (!vmf->table)
        return status;
    vmf->ptep = pte_offset(vmf->table, vmf->address);
    return handle_pte_fault(vmf);
}

/* Most MMUs cannot forbid reading a page that allows anything else. */
static bool allows_reading(uint32_t vm_flags)
{
    return vm_flags & VM_ACCESS_FLAGS & ~machine->arch->without_read;
}

static noinline bool access_error(const struct vm_area_struct *vma,
                                  const struct fault *fault)
{
    const struct arch *arch = machine->arch;

    if (fault->access == ACCESS_WRITE)
        return !(vma->vm_flags & VM_WRITE);
    if (fault->access == ACCESS_READ)
        return !allows_reading(vma->vm_flags);
    if (fault->access == ACCESS_FETCH && arch->no_execute &&
        (!arch->fetch_faults_as_read ||
         pte_present(pte_lookup(vma->vm_mm, fault->address))))
        return !(vma->vm_flags & VM_EXEC);
    /* Otherwise a fetch is taken for a read. */
    return !(vma->vm_flags & VM_ACCESS_FLAGS);
}

uint32_t implied_rights(uint32_t prot)
{
    uint32_t unstoppable = (allows_reading(prot) ? VM_READ : 0) |
                           (machine->arch->no_execute ? 0 : VM_EXEC);

    return prot ? unstoppable & ~prot : 0;
}

noinline enum fault_cause fault_cause(const struct mm_struct *mm,
                                      const struct fault *fault)
{
    const struct vm_area_struct *vma = vma_lookup(mm, fault->address);
    pte_t pte = pte_lookup(mm, fault->address);

    if (pte_none(pte) || (vma && pte_file(vma, pte)))
        return CAUSE_EMPTY;
    if (!vma || !pte_present(pte))
        return CAUSE_SWAPPED;
    if (access_error(vma, fault))
        return CAUSE_FORBIDDEN;
    if (fault->access == ACCESS_WRITE && !pte_write(pte))
        return CAUSE_READ_ONLY;
    return pte_young(pte) ? CAUSE_CLEAN : CAUSE_OLD;
}

void mm_account_fault(void)
{
    struct task_struct *task = current->mm->owner;

    current->faults++;
    if (current->major) {
        current->major_faults++;
        task->maj_flt++;
        mod_memcg_state(task->mm->memcg, pgmajfault, +1);
    } else {
        task->min_flt++;
    }
}

static enum status check_and_handle(struct mm_struct *mm, const struct fault *fault,
                                    bool forced)
{
    struct vm_area_struct *vma = vma_lookup(mm, fault->address);

    if (!vma && !forced)
        vma = expand_stack(mm, fault->address);

    struct vm_fault vmf = {
        .mm = mm,
        .vma = vma,
        .address = fault->address,
        .write = fault->access == ACCESS_WRITE,
    };

    if (!vma) {
        if (!forced)
            TRACE(segv_unmapped, mm, fault->address);
        return SIGSEGV;
    }
    if (!forced && access_error(vma, fault)) {
        TRACE(segv_denied, mm, fault->address, vma, fault->access);
        return SIGSEGV;
    }
    TRACE(fault_allowed, mm, fault->address, vma, fault->access, fault_cause(mm, fault),
          forced);
    current->major = current->slept = false;

    enum status status = handle_mm_fault(&vmf);

    if (status == OK)
        mm_account_fault();
    return status;
}

enum status do_page_fault(struct mm_struct *mm, const struct fault *fault)
{
    TRACE_CALL();
    charge(COST_PAGE_FAULT);
    current->faulting = true;
    current->new_page = NULL;
    /* For reading, so that a process's threads can fault at the same time. */
    mmap_read_lock(mm);

    enum status status =
        fatal_signal_pending() ? EINTR : check_and_handle(mm, fault, /*forced=*/false);

    mmap_unlock(mm);
    current->faulting = false;
    return status;
}

enum status faultin_page(struct mm_struct *mm, vaddr_t address, bool write)
{
    TRACE_CALL();
    struct fault fault = {address, .access = write ? ACCESS_WRITE : ACCESS_READ};

    return check_and_handle(mm, &fault, /*forced=*/true);
}
