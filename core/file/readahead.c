/*
 * A seek costs as much as reading dozens of pages, so the kernel guesses what is next.
 * While a process reads in order, each window is fetched before the last is used up,
 * and is larger:
 *
 *     | 0 1* 2 3 | 4* . . . . . . 11 | 12* . . . . . . . . . . . . . . 27 |
 *
 * Reaching a marked page (*) fetches the next window. A fault in a mapping has no such
 * order to go by, and fetches the pages around it.
 *
 * Follows Linux 2.6.31.
 * Unlike Linux: it does not look for streams among the pages already cached, and stops
 * at the min watermark where Linux would reclaim to go on.
 */
#include "file/file.h"
#include "machine.h"
#include "trace/trace.h"

/* After this many more misses than hits, reading around is not paying off. */
#define MMAP_LOTSAMISS 100

static uint64_t max_window(void)
{
    const struct counters *counters = &machine->counters;

    /* Any more could evict itself before it is used. */
    return MIN(machine->settings.readahead >> PAGE_SHIFT,
               (counters->nr_inactive_file + counters->nr_free_pages) / 2);
}

/* Fetches the missing ones, and marks the one that is `async_size` from the end. */
static void read_pages(struct file *file, pgoff_t start, uint64_t size,
                       uint64_t async_size, pgoff_t needed)
{
    TRACE_CALL();
    for (pgoff_t index = start; index < MIN(start + size, file->size); index++) {
        /* Keep one frame for the page that is really needed. */
        if (!zone_watermark_ok(2, machine->zone.pages_min))
            return;
        if (find_get_page(file, index))
            continue;
        struct page *page = page_cache_read(file, index, /*ahead=*/index != needed);

        if (page && index == start + size - async_size)
            page->readahead = true;
    }
}

/* A small request gets four times its size, a medium one twice, a large one `max`. */
static uint64_t first_window(uint64_t request, uint64_t max)
{
    uint64_t size = 1;

    while (size < request)
        size *= 2;
    if (size <= max / 32)
        return size * 4;
    return size <= max / 4 ? size * 2 : max;
}

static uint64_t next_window(uint64_t size, uint64_t max)
{
    return MIN(size * (size < max / 16 ? 4 : 2), max);
}

static void submit_window(struct open_file *ra, pgoff_t index)
{
    /* The reader would meet the mark at once, so fetch the next window now too. */
    if (index == ra->start && ra->size == ra->async_size) {
        ra->async_size = next_window(ra->size, max_window());
        ra->size += ra->async_size;
    }
    read_pages(ra->file, ra->start, ra->size, ra->async_size, index);
}

static bool continues_window(const struct open_file *ra, pgoff_t index)
{
    pgoff_t end = ra->start + ra->size;

    return ra->size > 0 && (index == end || index == end - ra->async_size);
}

static void open_next_window(struct open_file *ra, pgoff_t start, uint64_t last_size,
                             pgoff_t index)
{
    ra->start = start;
    ra->size = ra->async_size = next_window(last_size, max_window());
    submit_window(ra, index);
}

void page_cache_sync_readahead(struct open_file *ra, pgoff_t index, uint64_t request)
{
    TRACE_CALL();
    uint64_t max = max_window();

    if (max == 0)
        return;
    if (index > 0 && continues_window(ra, index)) {
        open_next_window(ra, ra->start + ra->size, ra->size, index);
    } else if (index == 0 || request > max || index - ra->prev_index <= 1) {
        ra->start = index;
        ra->size = first_window(request, max);
        ra->async_size = ra->size > request ? ra->size - request : ra->size;
        submit_window(ra, index);
    } else {
        /* It looks random, so read only what was asked for. */
        read_pages(ra->file, index, request, /*async_size=*/0, index);
    }
}

void page_cache_async_readahead(struct open_file *ra, struct page *page,
                                uint64_t request)
{
    TRACE_CALL();
    pgoff_t index = page->index, hole = index + 1;
    uint64_t max = max_window();

    page->readahead = false;
    if (continues_window(ra, index)) {
        open_next_window(ra, ra->start + ra->size, ra->size, index);
        return;
    }
    /* Another reader's mark: what is cached from here on shows how far it had got. */
    while (hole - index <= max && find_get_page(ra->file, hole))
        hole++;
    if (hole - index <= max)
        open_next_window(ra, hole, hole - index + request, index);
}

void do_sync_mmap_readahead(struct open_file *ra, pgoff_t index)
{
    TRACE_CALL();
    uint64_t max = max_window();

    if (index == ra->prev_index + 1) {
        page_cache_sync_readahead(ra, index, machine->settings.readahead >> PAGE_SHIFT);
    } else if (++ra->mmap_miss <= MMAP_LOTSAMISS && max > 0) {
        ra->start = index - MIN(index, max / 2);
        ra->size = max;
        ra->async_size = 0;
        submit_window(ra, index);
    }
}
