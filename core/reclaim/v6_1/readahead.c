/*
 * Where readahead in Linux 6.1 differs from 2009's. file/readahead.c has the rest.
 *
 * Reading ahead from swap now adapts: the window grows while the pages that it brought
 * in are being used, and shrinks to one page when they are not.
 */
#include "file/file.h"
#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "reclaim/v6_1/rules.h"
#include "trace/trace.h"

#define LARGEST_TRANSFER_PAGES 320
#define MAX_SWAP_WINDOW 8
#define FIRST_HITS 4

uint64_t max_request_window(uint64_t request)
{
    uint64_t max = machine->settings.readahead >> PAGE_SHIFT;

    return max > 0 ? MAX(max, MIN(request, LARGEST_TRANSFER_PAGES)) : 0;
}

void fit_next_window(struct open_file *ra, uint64_t next, uint64_t max)
{
    ra->async_size = ra->size + next <= max ? next : max / 2;
    ra->size = MIN(ra->size + next, max);
}

/* The mark turns faults that go on in order into readahead, with no further miss. */
void read_around(struct open_file *ra, pgoff_t index)
{
    uint64_t window = max_request_window(1);

    ra->mmap_miss = MIN(ra->mmap_miss + 1, 10 * MMAP_LOTSAMISS);
    if (ra->mmap_miss <= MMAP_LOTSAMISS)
        page_cache_read_around(ra, index, window, /*async_size=*/window / 4);
}

/* A read() that starts in the page where the last one ended is no new use of it. */
bool rereads_page(const struct open_file *ra, pgoff_t index, uint64_t start)
{
    return index == start >> PAGE_SHIFT && index + 1 == ra->pages_read_to;
}

/* With no seek to save, neighbours in the address space are the better guess. */
static bool swap_use_vma_readahead(const struct vm_fault *vmf)
{
    return vmf && machine->settings.disk == DISK_SSD;
}

static struct swap_readahead *swap_history(const struct vm_fault *vmf)
{
    struct swap_readahead *ra = swap_use_vma_readahead(vmf)
                                    ? &vmf->vma->swap_ra
                                    : &machine->reclaim_state.swap_ra;

    if (!ra->begun)
        *ra = (struct swap_readahead){.begun = true, .hits = FIRST_HITS};
    return ra;
}

void swap_readahead_hit(struct page *page, const struct vm_fault *vmf)
{
    struct swap_readahead *ra = swap_history(vmf);

    ra->hits = MIN(ra->hits + page->readahead, MAX_SWAP_WINDOW);
    page->readahead = false;
    if (swap_use_vma_readahead(vmf))
        ra->previous = vmf->address >> PAGE_SHIFT;
}

static uint32_t swapin_nr_pages(struct swap_readahead *ra, uint64_t place)
{
    bool adjoins = place == ra->previous + 1 || place + 1 == ra->previous;
    uint32_t wanted = ra->hits > 2 ? MAX_SWAP_WINDOW : 4;

    if (ra->hits == 0)
        wanted = adjoins ? 2 : 1;
    /* It shrinks by half at most, so that one miss does not end a good run. */
    ra->window = MAX(MIN(wanted, max_swap_window()), ra->window / 2);
    ra->hits = 0;
    return ra->window;
}

static void swap_cluster_readahead(struct swap_readahead *ra, uint32_t target)
{
    TRACE_CALL();
    bool had_hits = ra->hits > 0;
    uint32_t window = swapin_nr_pages(ra, target), first = target - target % window;

    if (!had_hits)
        ra->previous = target;
    for (uint32_t slot = first; slot < first + window; slot++)
        if (!read_swap_cache_async(slot, /*ahead=*/slot != target))
            return;
}

/* The window lies in the direction that the faults are moving, or else around this one.
 */
static uint64_t pages_behind(uint64_t page, uint64_t previous, uint32_t window)
{
    if (page == previous + 1)
        return 0;
    return page + 1 == previous ? window - 1 : (window - 1) / 2;
}

static void swap_vma_readahead(struct swap_readahead *ra, const struct vm_fault *vmf)
{
    TRACE_CALL();
    uint64_t page = vmf->address >> PAGE_SHIFT, span = level_span(last_level() - 1);
    uint32_t window = swapin_nr_pages(ra, page);
    vaddr_t start = (page - pages_behind(page, ra->previous, window)) << PAGE_SHIFT;

    ra->previous = page;
    for_each_address(address, start, start + window * PAGE_SIZE) {
        if (address < vmf->vma->vm_start || address >= vmf->vma->vm_end ||
            address / span != vmf->address / span)
            continue;

        pte_t pte = ptep_get(pte_offset(vmf->table, address));

        if (is_swap_pte(pte) &&
            !read_swap_cache_async(swp_slot(pte),
                                   /*ahead=*/address >> PAGE_SHIFT != page))
            return;
    }
}

void swap_adaptive_readahead(uint32_t target, const struct vm_fault *vmf)
{
    if (swap_use_vma_readahead(vmf))
        swap_vma_readahead(swap_history(vmf), vmf);
    else
        swap_cluster_readahead(swap_history(vmf), target);
}
