/*
 * The page cache: RAM holds at most one copy of each page of a file, and everyone who
 * reads or maps that page uses the same frame. The cache has a reference of its own, so
 * the frame stays after its last mapper has gone.
 *
 * Locks in Linux: the file's xarray lock, and the page's own during I/O.
 * Unlike Linux: the xarray leads to a record, which also stands for the disk's copy.
 */
#include "file/file.h"
#include "reclaim/lru.h"
#include "time/costs.h"
#include "time/lock.h"
#include "trace/trace.h"

/* Keeps files a seek apart. */
#define BLOCKS_BETWEEN_FILES 1024

struct file_page *find_file_page(const struct file *file, pgoff_t index)
{
    return xa_load(&file->i_pages, index);
}

struct page *find_get_page(const struct file *file, pgoff_t index)
{
    const struct file_page *record = find_file_page(file, index);

    charge(COST_CACHE_LOOKUP);
    return record ? record->page : NULL;
}

static uint32_t first_contents(const struct file *file, pgoff_t index)
{
    return index < file->numbered ? (uint32_t)index + 1 : 0;
}

static struct file_page *get_record(struct file *file, pgoff_t index)
{
    struct file_page *record = find_file_page(file, index);

    if (record)
        return record;
    record = arena_alloc(sizeof(*record));
    record->index = index;
    record->on_disk = first_contents(file, index);
    xa_insert(&file->i_pages, index, record);
    return record;
}

static void free_record(struct file *file, struct file_page *record)
{
    clear_shadow(&record->shadow);
    xa_erase(&file->i_pages, record->index);
    arena_free(record, sizeof(*record));
}

/* Otherwise streaming through a large file would leave a record for every page. */
static void free_record_if_empty(struct file *file, struct file_page *record)
{
    if (!record->page && !record->written && !record->swap_slot && !record->shadow)
        free_record(file, record);
}

void forget_file_shadow(struct file *file, pgoff_t index)
{
    struct file_page *record = find_file_page(file, index);

    clear_shadow(&record->shadow);
    free_record_if_empty(file, record);
}

struct file *file_create(const struct name *name, uint32_t uid, pgoff_t size,
                         bool sparse)
{
    struct file *file = arena_alloc(sizeof(*file));

    file->id = ++machine->last_file_id;
    file->refcount = 1;
    file->name = name;
    file->uid = uid;
    file->size = size;
    file->numbered = sparse ? 0 : size;
    if (!is_shmem(file)) {
        file->first_block = machine->disk.next_block + BLOCKS_BETWEEN_FILES;
        machine->disk.next_block = file->first_block + size;
    }
    for (int kind = 0; kind < NR_MAPPING_KINDS; kind++)
        list_init(&file->i_mmap[kind]);
    /* An anon_vma's lock is taken inside this one, so if that sleeps, so must this. */
    bool sleeps = machine->era->i_mmap_sleeps ||
                  machine->settings.anon_vma_lock == LOCKING_ROOT_RWSEM;

    file->i_mmap_lock = lock_create(LOCK_I_MMAP, sleeps, name ? name->text : "", 0);
    if (name)
        file->i_rwsem = lock_create(LOCK_INODE, /*sleeps=*/true, name->text, 0);
    list_add(&file->registry, &machine->files);
    return file;
}

struct file_page *add_to_page_cache(struct page *page, struct file *file, pgoff_t index)
{
    struct file_page *record = get_record(file, index);

    record->page = page;
    page->use = FRAME_FILE;
    page->file = file;
    page->index = index;
    mod_page_state(page, nr_file_pages, +1);
    return record;
}

void set_page_dirty(struct page *page)
{
    if (!page->dirty && page_is_file_cache(page))
        account_page_dirtied(page);
    page->dirty = true;
}

static void clear_page_dirty(struct page *page)
{
    if (page->dirty && page_is_file_cache(page))
        account_page_cleaned(page);
    page->dirty = false;
}

void delete_from_page_cache(struct page *page)
{
    struct file_page *record = find_file_page(page->file, page->index);

    record->page = NULL;
    /* The bytes are the file's, whoever happened to map them last. */
    set_page_owner(page, page->file->uid);
    free_record_if_empty(page->file, record);
    clear_page_dirty(page);
    mod_page_state(page, nr_file_pages, -1);
    if (put_page(page))
        TRACE(frame_free, page);
}

void truncate_inode_pages(struct file *file, pgoff_t first)
{
    for (;;) {
        struct file_page *record = xa_last(&file->i_pages);

        if (!record || record->index < first)
            break;
        if (record->page) {
            delete_from_page_cache(record->page);
            continue;
        }
        uint32_t slot = record->swap_slot;

        free_record(file, record);
        if (slot)
            free_swap_and_cache(slot);
    }
}

void file_put(struct file *file)
{
    if (--file->refcount > 0 || !is_shmem(file))
        return;
    truncate_inode_pages(file, 0);
    machine->counters.committed_pages -= file->committed;
    lock_put(file->i_mmap_lock);
    list_del(&file->registry);
    arena_free(file, sizeof(*file));
}

struct page *page_cache_read(struct file *file, pgoff_t index, struct mem_cgroup *memcg,
                             bool ahead)
{
    TRACE_CALL();
    struct page *page = alloc_page_nowait(FRAME_FILE, memcg);

    if (!page)
        return NULL;
    struct file_page *record = add_to_page_cache(page, file, index);
    bool from_disk = index < file->numbered || record->written;

    page->value = record->on_disk;
    if (from_disk)
        submit_read(page, file->first_block + index);
    else
        charge(COST_CLEAR_PAGE);
    if (ahead)
        TRACE(readahead, page);
    else
        TRACE(cache_fill, page, from_disk);

    enum lru_list list = first_lru(page, record->shadow);

    clear_shadow(&record->shadow);
    lru_cache_add(page, list);
    return page;
}

uint32_t filemap_peek(const struct file *file, pgoff_t index)
{
    const struct file_page *record = find_file_page(file, index);

    if (!record)
        return first_contents(file, index);
    if (record->page)
        return record->page->value;
    return record->swap_slot ? swap_peek(record->swap_slot) : record->on_disk;
}

uint32_t file_on_disk(const struct file *file, pgoff_t index)
{
    const struct file_page *record = find_file_page(file, index);

    return record ? record->on_disk : first_contents(file, index);
}

void filemap_writepage(struct page *page)
{
    struct file_page *record = find_file_page(page->file, page->index);

    record->on_disk = page->value;
    record->written = true;
    clear_page_dirty(page);
    submit_write(page, page->file->first_block + page->index);
}
