/*
 * The page cache: RAM holds at most one copy of each page of a file, and everyone who
 * reads or maps that page uses the same frame. The cache has a reference of its own, so
 * the frame stays after its last mapper has gone.
 *
 * Locks in Linux: the file's xarray lock, and the page's own during I/O.
 * Unlike Linux: a red-black tree in place of the xarray, and no readahead.
 */
#include "file/file.h"
#include "machine.h"
#include "swap/swap.h"
#include "trace/trace.h"

static struct file_page *rb_file_page(const struct rb_node *node)
{
    return container_of(node, struct file_page, rb);
}

/* Returns the record for `index`; or NULL, and the parent under which it belongs. */
static struct file_page *find_record(const struct file *file, pgoff_t index,
                                     struct rb_node **parent)
{
    struct rb_node *node = file->pages.node;

    for (*parent = NULL; node && rb_file_page(node)->index != index;) {
        *parent = node;
        node = node->child[index < rb_file_page(node)->index ? RB_LEFT : RB_RIGHT];
    }
    return rb_file_page(node);
}

static uint32_t first_contents(const struct file *file, pgoff_t index)
{
    return index < file->numbered ? (uint32_t)index + 1 : 0;
}

static struct file_page *get_record(struct file *file, pgoff_t index)
{
    struct rb_node *parent;
    struct file_page *record = find_record(file, index, &parent);

    if (record)
        return record;
    record = arena_alloc(sizeof(*record));
    record->index = index;
    record->on_disk = first_contents(file, index);
    rb_insert(&file->pages, &record->rb, parent,
              parent && index > rb_file_page(parent)->index ? RB_RIGHT : RB_LEFT, NULL);
    return record;
}

struct file *file_create(const struct name *name, pgoff_t size)
{
    struct file *file = arena_alloc(sizeof(*file));

    file->name = name;
    file->size = size;
    file->numbered = name ? size : 0;
    list_add(&file->registry, &machine->files);
    return file;
}

static void delete_from_page_cache(struct file_page *record)
{
    struct page *page = record->page;

    record->page = NULL;
    machine->counters.nr_file_pages--;
    put_page(page);
    TRACE(frame_free, page);
}

void truncate_inode_pages(struct file *file, pgoff_t first)
{
    while (file->pages.node) {
        struct file_page *record = rb_file_page(rb_extreme(file->pages.node, RB_RIGHT));

        if (record->index < first)
            break;

        if (record->page)
            delete_from_page_cache(record);
        if (record->swap_slot)
            swap_free(record->swap_slot);
        rb_erase(&file->pages, &record->rb, NULL);
        arena_free(record, sizeof(*record));
    }
}

void file_put(struct file *file)
{
    if (!is_shmem(file) || file->i_mmap.node)
        return;
    truncate_inode_pages(file, 0);
    list_del(&file->registry);
    arena_free(file, sizeof(*file));
}

/* Returns whether it had to read the disk. */
static bool fill_page(const struct file *file, struct file_page *record)
{
    struct page *page = record->page;

    if (record->swap_slot) {
        page->value = swap_read(record->swap_slot);
        swap_free(record->swap_slot);
        record->swap_slot = 0;
        page->dirty = true; /* this is now the only copy */
        return true;
    }
    page->value = record->on_disk;
    machine->counters.pages_cleared += is_shmem(file);
    return !is_shmem(file);
}

enum status filemap_get_page(struct file *file, pgoff_t index, struct page **page,
                             bool *major)
{
    TRACE_CALL();
    struct file_page *record = get_record(file, index);

    *page = record->page;
    if (*page) {
        TRACE(cache_hit, *page);
        return OK;
    }
    *page = record->page = alloc_page(FRAME_FILE);
    if (!*page)
        return ENOMEM;
    (*page)->file = file;
    (*page)->index = index;
    machine->counters.nr_file_pages++;
    *major = fill_page(file, record);
    TRACE(cache_fill, *page, *major);
    return OK;
}

uint32_t filemap_peek(const struct file *file, pgoff_t index)
{
    struct rb_node *parent;
    const struct file_page *record = find_record(file, index, &parent);

    if (!record)
        return first_contents(file, index);
    if (record->page)
        return record->page->value;
    return record->swap_slot ? swap_peek(record->swap_slot) : record->on_disk;
}

void filemap_evict(struct page *page)
{
    TRACE_CALL();
    struct file_page *record = get_record(page->file, page->index);

    if (page->dirty && is_shmem(page->file)) {
        record->swap_slot = swap_store(page->value);
        if (!record->swap_slot)
            return;
    } else if (page->dirty) {
        record->on_disk = page->value;
    }
    if (page->dirty)
        TRACE(page_written, page, record->swap_slot);
    delete_from_page_cache(record);
}

enum status filemap_read(const struct mm_struct *mm, struct file *file, pgoff_t index)
{
    TRACE_CALL();
    struct page *page;
    bool major;

    TRACE(pread, mm, index);
    return filemap_get_page(file, index, &page, &major);
}
