/*
 * A freed frame keeps its contents, so the kernel clears it for its next process. That
 * is much of a fault's work, and wasted if the process fills the page at once.
 *
 * MAP_NOZERO was Davide Libenzi's proposal of 2007, which Linux never took. It skips
 * the clear where the old contents are the same user's anyway. Each frame gets a tag:
 *
 *     at its last unmap           the owner_uid of that address space (rmap/rmap.c)
 *     on leaving the page cache   the owner of the file (file/filemap.c)
 *     at every allocation         none, so the kernel's own data never passes on
 *
 * Nobody searches for a frame with the right tag. It is luck, helped by the last frame
 * freed being the first handed out.
 *
 * Unlike the proposal: `owner_check off` drops the test of the tag, to show the leak.
 */
#include "mm/fault.h"
#include "time/costs.h"
#include "trace/trace.h"

static void clear_user_page(const struct vm_fault *vmf, struct page *page,
                            enum clearing why, uint32_t owner)
{
    uint32_t old = page->value;

    page->value = 0;
    machine->counters.pages_cleared++;
    charge(COST_CLEAR_PAGE);
    TRACE(frame_cleared, vmf->mm, vmf->address, page, old, cost_of(COST_CLEAR_PAGE),
          why, owner != NO_OWNER, owner);
}

struct page *alloc_zeroed_user_page(const struct vm_fault *vmf, bool nozero)
{
    TRACE_CALL();
    uint32_t owner;
    struct page *page = alloc_page_uidkeep(FRAME_ANON, vmf->mm->memcg, &owner);

    if (!page)
        return NULL;
    /* Root is just another uid here. */
    bool ours = owner == vmf->mm->owner_uid;

    TRACE(frame_taken, vmf->mm, page, owner != NO_OWNER, owner, nozero);
    if (nozero && (ours || !machine->settings.owner_check)) {
        machine->counters.clears_skipped++;
        TRACE(clear_skipped, vmf->mm, page, ours, owner != NO_OWNER, owner);
    } else if (vmf->vma->vm_flags & VM_NOZERO) {
        machine->counters.clears_forced += nozero;
        clear_user_page(vmf, page, nozero ? CLEARING_NOT_OURS : CLEARING_ZEROS_SEEN,
                        owner);
    } else {
        clear_user_page(vmf, page, CLEARING_ALWAYS, owner);
    }
    return page;
}
