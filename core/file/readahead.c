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
 * The two kernels differ in details, which are in their folders under reclaim/.
 *
 * Unlike Linux: it does not look for streams among the pages already cached.
 */
#include "file/file.h"
#include "machine.h"
#include "reclaim/reclaim.h"
#include "trace/trace.h"

static uint64_t max_window(uint64_t request)
{
    return machine->reclaim->max_window(request);
}

/*
 * Fetches the missing ones, and marks the one that is `async_size` from the end. It
 * holds them until it is done, or making room for the last might evict the first.
 */
static void read_pages(const struct open_file *ra, pgoff_t start, uint64_t size,
                       uint64_t async_size, pgoff_t needed)
{
    TRACE_CALL();
    struct file *file = ra->file;
    struct page **batch = arena_alloc(size * sizeof(struct page *));
    uint64_t held = 0;

    for (pgoff_t index = start; index < MIN(start + size, file->size); index++) {
        if (find_get_page(file, index))
            continue;
        if (!room_for_page(ra->memcg)) {
            if (!reclaim_once(ra->memcg))
                break;
            /* Another task may have read it, or cut the file short, meanwhile. */
            if (index >= file->size || find_get_page(file, index))
                continue;
        }

        struct page *page =
            page_cache_read(file, index, ra->memcg, /*ahead=*/index != needed);

        if (!page)
            continue;
        page->readahead |= index == start + size - async_size;
        hold_page(page);
        batch[held++] = page;
    }
    while (held > 0)
        release_page(batch[--held]);
    arena_free(batch, size * sizeof(struct page *));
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

static void submit_window(struct open_file *ra, pgoff_t index, uint64_t max)
{
    /* The reader would meet the mark at once, so fetch the next window now too. */
    if (index == ra->start && ra->size == ra->async_size)
        machine->reclaim->join_windows(ra, next_window(ra->size, max), max);
    read_pages(ra, ra->start, ra->size, ra->async_size, index);
}

static bool continues_window(const struct open_file *ra, pgoff_t index)
{
    pgoff_t end = ra->start + ra->size;

    return ra->size > 0 && (index == end || index == end - ra->async_size);
}

static void open_next_window(struct open_file *ra, pgoff_t start, uint64_t last_size,
                             pgoff_t index, uint64_t max)
{
    ra->start = start;
    ra->size = ra->async_size = next_window(last_size, max);
    submit_window(ra, index, max);
}

void page_cache_sync_readahead(struct open_file *ra, pgoff_t index, uint64_t request)
{
    TRACE_CALL();
    uint64_t max = max_window(request);

    if (max == 0)
        return;
    if (index > 0 && continues_window(ra, index)) {
        open_next_window(ra, ra->start + ra->size, ra->size, index, max);
    } else if (index == 0 || request > max || index - ra->prev_index <= 1) {
        ra->start = index;
        ra->size = first_window(request, max);
        ra->async_size = ra->size > request ? ra->size - request : ra->size;
        submit_window(ra, index, max);
    } else {
        /* It looks random, so read only what was asked for. */
        read_pages(ra, index, request, /*async_size=*/0, index);
    }
}

void page_cache_async_readahead(struct open_file *ra, struct page *page,
                                uint64_t request)
{
    TRACE_CALL();
    pgoff_t index = page->index, hole = index + 1;
    uint64_t max = max_window(request);

    page->readahead = false;
    if (continues_window(ra, index)) {
        open_next_window(ra, ra->start + ra->size, ra->size, index, max);
        return;
    }
    /* Another reader's mark: what is cached from here on shows how far it had got. */
    while (hole - index <= max && find_get_page(ra->file, hole))
        hole++;
    if (hole - index <= max)
        open_next_window(ra, hole, hole - index + request, index, max);
}

void page_cache_read_around(struct open_file *ra, pgoff_t index, uint64_t size,
                            uint64_t async_size)
{
    TRACE_CALL();
    if (size == 0)
        return;
    ra->start = index - MIN(index, size / 2);
    ra->size = size;
    ra->async_size = async_size;
    read_pages(ra, ra->start, size, async_size, index);
}
