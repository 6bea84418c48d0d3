/*
 * Shared anonymous memory is a file with no disk behind it. Its pages live in the page
 * cache, but on the anonymous LRU lists, since evicting one means using swap. The file
 * remembers the slot, so the entries of its mappers are simply emptied.
 *
 * Locks: the page's own, as it moves between the page cache and swap cache.
 * Unlike Linux: such a file has no name, so only fork can share it.
 */
#include "file/file.h"
#include "frames/page_lock.h"
#include "machine.h"
#include "mm/overcommit.h"
#include "reclaim/reclaim.h"
#include "trace/trace.h"

static uint32_t slot_of(const struct file *file, pgoff_t index)
{
    const struct file_page *record = find_file_page(file, index);

    return record ? record->swap_slot : 0;
}

static void move_to_page_cache(struct page *page, struct file *file, pgoff_t index)
{
    get_page(page);
    find_file_page(file, index)->swap_slot = 0;
    swap_free(page->swap_slot);
    delete_from_swap_cache(page);
    page->readahead = false;
    add_to_page_cache(page, file, index);
    set_page_dirty(page); /* this is now the only copy */
}

static enum status shmem_swapin(struct file *file, pgoff_t index, struct page **page)
{
    enum status status = read_swap_cache(slot_of(file, index), NULL, page);

    if (status || !*page)
        return status;
    lock_page(*page);
    /* Another process may have waited for the same read, and been first. */
    if ((*page)->swap_slot && (*page)->swap_slot == slot_of(file, index))
        move_to_page_cache(*page, file, index);
    unlock_page(*page);
    if ((*page)->file == file && (*page)->index == index)
        return OK;
    release_page(*page);
    *page = NULL;
    return OK;
}

enum status shmem_getpage(const struct mm_struct *mm, struct file *file, pgoff_t index,
                          struct page **page)
{
    TRACE_CALL();
    for (;;) {
        if (slot_of(file, index))
            return shmem_swapin(file, index, page);
        *page = find_get_page(file, index);
        if (*page || room_for_page(mm->memcg))
            break;
        if (!direct_reclaim(mm->memcg))
            return ENOMEM;
    }
    if (*page) {
        TRACE(cache_hit, *page);
    } else {
        *page = page_cache_read(file, index, mm->memcg, /*ahead=*/false);
        if (!*page)
            return ENOMEM;
        machine->counters.pages_cleared++;
    }
    hold_page(*page);
    return OK;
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

struct file *shmem_file_setup(const struct mm_struct *mm, pgoff_t size,
                              uint32_t vm_flags)
{
    uint64_t promise = vm_flags & VM_NORESERVE ? 0 : size;

    if (promise > 0 && vm_enough_memory(mm, promise))
        return NULL;

    struct file *file = file_create(NULL, mm->owner_uid, size, /*sparse=*/true);

    file->committed = promise;
    machine->counters.committed_pages += promise;
    return file;
}
