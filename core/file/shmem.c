/*
 * Shared anonymous memory is a file with no disk behind it. Its pages live in the page
 * cache, but on the anonymous LRU lists, since evicting one means using swap. The file
 * remembers the slot, so the entries of its mappers are simply emptied.
 *
 * Locks in Linux: the page's own, as it moves between the page cache and swap cache.
 * Unlike Linux: such a file has no name, so only fork can share it.
 */
#include "file/file.h"
#include "machine.h"
#include "trace/trace.h"

static enum status shmem_swapin(struct file *file, struct file_page *record,
                                struct page **page)
{
    uint32_t slot = record->swap_slot;
    enum status status = read_swap_cache(slot, page);

    if (status)
        return status;
    get_page(*page);
    record->swap_slot = 0;
    swap_free(slot);
    delete_from_swap_cache(*page);
    add_to_page_cache(*page, file, record->index);
    set_page_dirty(*page); /* this is now the only copy */
    return OK;
}

enum status shmem_getpage(struct file *file, pgoff_t index, struct page **page)
{
    TRACE_CALL();
    struct file_page *record = find_file_page(file, index);

    if (record && record->swap_slot)
        return shmem_swapin(file, record, page);
    *page = find_get_page(file, index);
    if (*page) {
        TRACE(cache_hit, *page);
        return lock_page_or_retry(*page);
    }
    *page = page_cache_read(file, index, /*ahead=*/false);
    if (!*page)
        return ENOMEM;
    machine->counters.pages_cleared++;
    return lock_page_or_retry(*page);
}

bool shmem_move_to_swap(struct page *page)
{
    if (!add_to_swap(page))
        return false;
    find_file_page(page->file, page->index)->swap_slot = page->swap_slot;
    swap_duplicate(page->swap_slot);
    delete_from_page_cache(page);
    page->use = FRAME_ANON;
    page->mapping = NULL;
    return true;
}
