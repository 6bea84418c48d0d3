/*
 * A private, writable mapping is a promise: each of its pages may one day need a frame
 * or a swap slot. Most never do, so the kernel promises more than it has, and relies on
 * the OOM killer if too many are used after all. vm.overcommit_memory says how far:
 *
 *     heuristic   refuses only one request that is larger than RAM and swap together
 *     always      refuses nothing
 *     never       keeps the sum of all promises below swap and a part of RAM
 *
 * Shared anonymous memory counts once, however many map it. A file's pages can go back
 * to their file, so they do not count.
 *
 * Unlike Linux: a request counts once its VMA is there, and not from the moment of
 * asking. So two that wait for memory at once may together pass the limit.
 */
#include "mm/overcommit.h"

#include "task/task.h"
#include "trace/trace.h"

/* Room for root to log in, and for any user to run a shell and kill the culprit. */
#define ADMIN_RESERVE_PAGES 2048
#define USER_RESERVE_PAGES 32768

uint64_t total_memory(void)
{
    return (uint64_t)machine->zone.frames + total_swap();
}

uint64_t vm_commit_limit(void)
{
    return machine->zone.frames * machine->settings.overcommit_ratio / 100 +
           total_swap();
}

uint64_t commit_limit_for(const struct mm_struct *mm)
{
    uint64_t most = machine->zone.frames / 32;
    uint64_t reserves = MIN(mm->total_vm / 32, MIN(most, USER_RESERVE_PAGES));

    if (mm->owner->uid != 0)
        reserves += MIN(most, ADMIN_RESERVE_PAGES);
    return vm_commit_limit() - MIN(reserves, vm_commit_limit());
}

static enum status refuse_promise(uint64_t pages, enum refusal why)
{
    current->refused_pages = pages;
    return refuse(ENOMEM, why);
}

enum status vm_enough_memory(const struct mm_struct *mm, uint64_t pages)
{
    TRACE_CALL();
    enum overcommit mode = (enum overcommit)machine->settings.overcommit;
    enum status status = OK;

    if (mode == OVERCOMMIT_HEURISTIC && pages > total_memory()) {
        status = refuse_promise(pages, WHY_OVER_TOTAL_MEMORY);
        TRACE(commit_refused, mm, pages, total_memory(), mode);
    } else if (mode == OVERCOMMIT_NEVER &&
               machine->counters.committed_pages + pages >= commit_limit_for(mm)) {
        status = refuse_promise(pages, WHY_OVER_COMMIT_LIMIT);
        TRACE(commit_refused, mm, pages, commit_limit_for(mm), mode);
    }
    return status;
}

void vm_stat_account(const struct vm_area_struct *vma, int64_t pages)
{
    vma->vm_mm->total_vm += pages;
    if (vma->vm_flags & VM_ACCOUNT)
        machine->counters.committed_pages += pages;
}

void vma_set_flags(struct vm_area_struct *vma, uint32_t vm_flags)
{
    vm_stat_account(vma, -(int64_t)vma_pages(vma));
    vma->vm_flags = vm_flags;
    vm_stat_account(vma, (int64_t)vma_pages(vma));
}
