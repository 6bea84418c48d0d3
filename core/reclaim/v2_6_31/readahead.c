/* Where readahead in Linux 2.6.31 differs from today's. file/readahead.c has the rest.
 */
#include "file/file.h"
#include "mm/fault.h"
#include "reclaim/v2_6_31/rules.h"
#include "trace/trace.h"

uint64_t max_sane_readahead(uint64_t request)
{
    const struct counters *counters = &machine->counters;

    (void)request;
    /* Any more could evict itself before it is used. */
    return MIN(machine->settings.readahead >> PAGE_SHIFT,
               (counters->nr_inactive_file + counters->nr_free_pages) / 2);
}

void add_next_window(struct open_file *ra, uint64_t next, uint64_t max)
{
    (void)max;
    ra->async_size = next;
    ra->size += next;
}

void read_around_or_on(struct open_file *ra, pgoff_t index)
{
    if (index == ra->prev_index + 1)
        page_cache_sync_readahead(ra, index, machine->settings.readahead >> PAGE_SHIFT);
    else if (++ra->mmap_miss <= MMAP_LOTSAMISS)
        page_cache_read_around(ra, index, max_sane_readahead(1), /*async_size=*/0);
}

/* Reading one page in several small pieces is one use, not several. */
bool continues_read(const struct open_file *ra, pgoff_t index, uint64_t start)
{
    return index == ra->prev_index && start == index * PAGE_SIZE + ra->prev_offset;
}

/* Reads the unbroken run of used slots around the target, within its aligned window. */
void swapin_readahead(uint32_t target, const struct vm_fault *vmf)
{
    TRACE_CALL();
    uint32_t window = max_swap_window(), first = target, last = target;

    if (vmf)
        grab_swap_token(vmf->mm);
    while (first % window != 0 && swap_slot_is_used(first - 1))
        first--;
    while ((last + 1) % window != 0 && swap_slot_is_used(last + 1))
        last++;
    for (uint32_t slot = first; slot <= last; slot++)
        if (!read_swap_cache_async(slot, /*ahead=*/slot != target))
            return;
}
