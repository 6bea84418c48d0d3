/*
 * The two ways to a file's page. Both use the page cache, but they tell reclaim of the
 * use differently: read() runs in the kernel, which marks the page itself, while a
 * mapped access leaves only a young bit in an entry.
 *
 * Locks: the page's own, which is held for as long as the disk is filling it.
 * Unlike Linux: a process has each file open once, and shares that with no child.
 */
#include "file/file.h"
#include "frames/page_lock.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

/* Finds or makes it. */
static struct open_file *open_file(struct task_struct *task, struct file *file)
{
    struct open_file *open = xa_load(&task->files, file->id);

    if (!open) {
        open = arena_alloc(sizeof(*open));
        *open = (struct open_file){
            .file = file, .memcg = task->mm->memcg, .prev_index = (pgoff_t)-1};
        xa_insert(&task->files, file->id, open);
    }
    return open;
}

void close_files(struct xarray *files)
{
    for (struct open_file *open = xa_last(files); open; open = xa_last(files)) {
        xa_erase(files, open->file->id);
        arena_free(open, sizeof(*open));
    }
}

/* Gives the page if it is cached. If not, makes sure that there is a frame for it. */
static enum status find_or_make_room(const struct open_file *ra, pgoff_t index,
                                     struct page **page)
{
    for (*page = find_get_page(ra->file, index); !*page && !room_for_page(ra->memcg);
         *page = find_get_page(ra->file, index))
        if (!direct_reclaim(ra->memcg))
            return ENOMEM;
    return OK;
}

/* After readahead, which may have slept, and may or may not have fetched this page. */
static enum status read_missing_page(const struct open_file *ra, pgoff_t index,
                                     struct page **page)
{
    if (find_or_make_room(ra, index, page))
        return ENOMEM;
    if (!*page && index >= ra->file->size)
        return OK;
    if (!*page)
        *page = page_cache_read(ra->file, index, ra->memcg, /*ahead=*/false);
    if (!*page)
        return ENOMEM;
    hold_page(*page);
    return wait_on_page_read(*page);
}

static enum status use_cached_page(struct open_file *ra, struct page *page,
                                   uint64_t request)
{
    TRACE(cache_hit, page);
    hold_page(page);
    if (page->readahead)
        page_cache_async_readahead(ra, page, request);
    return wait_on_page_read(page);
}

enum status filemap_get_page(const struct mm_struct *mm, struct file *file,
                             pgoff_t index, struct page **page)
{
    TRACE_CALL();
    struct open_file *ra = open_file(mm->owner, file);

    if (find_or_make_room(ra, index, page))
        return ENOMEM;
    if (!*page && index >= file->size)
        return OK;
    if (!*page) {
        current->major = true;
        RECLAIM_CALL(mmap_readahead, ra, index);
    }
    ra->prev_index = index;
    ra->prev_offset = 0;
    if (!*page)
        return read_missing_page(ra, index, page);
    if (ra->mmap_miss > 0)
        ra->mmap_miss--;
    return use_cached_page(ra, *page, machine->settings.readahead >> PAGE_SHIFT);
}

static enum status get_page_to_read(struct open_file *ra, pgoff_t index,
                                    uint64_t request, struct page **page)
{
    if (find_or_make_room(ra, index, page))
        return ENOMEM;
    if (*page)
        return use_cached_page(ra, *page, request);
    if (index >= ra->file->size)
        return OK;
    page_cache_sync_readahead(ra, index, request);
    return read_missing_page(ra, index, page);
}

enum status filemap_read(const struct mm_struct *mm, struct file *file, pgoff_t index,
                         uint64_t start, uint64_t end)
{
    TRACE_CALL();
    struct open_file *ra = open_file(mm->owner, file);
    uint64_t request = (PAGE_ALIGN(end) >> PAGE_SHIFT) - index;
    struct page *page;

    TRACE(pread, mm, index);
    enum status status = get_page_to_read(ra, index, request, &page);
    if (status || !page)
        return status;
    if (!machine->reclaim->is_same_use(ra, index, start))
        mark_page_accessed(page);
    charge(COST_COPY_PAGE);
    release_page(page);
    if (request == 1) { /* the call's last page */
        ra->prev_index = index;
        ra->prev_offset = end % PAGE_SIZE;
        ra->pages_read_to = index + 1;
    }
    return OK;
}
