/* Files, and the page cache that holds their pages in RAM. */
#pragma once

#include "frames/page.h"
#include "lib/xarray.h"
#include "mm/mm_types.h"
#include "rmap/prio_tree.h"

/* Linux called these lists i_mmap, i_mmap_shared and i_mmap_nonlinear. */
enum mapping_kind {
    MAPPING_PRIVATE,
    MAPPING_SHARED,
    MAPPING_NONLINEAR,
    NR_MAPPING_KINDS
};

/* What is known of one page of a file. A page with no record is as it first was. */
struct file_page {
    pgoff_t index;
    struct page *page;     /* its frame, while it is cached */
    uint32_t on_disk;      /* a disk file's contents there */
    uint32_t swap_slot;    /* a shared anonymous page has no disk, so it goes to swap */
    struct shadow *shadow; /* what it left when it was evicted, if anything */
    bool written;          /* `on_disk` is no longer as it first was */
};

/* Linux splits this into struct inode and struct address_space. */
struct file {
    const struct name *name; /* NULL for shared anonymous memory, a file in tmpfs */
    uint32_t id, uid;
    uint32_t refcount;     /* its VMAs, and tasks that are working on it */
    struct lock *i_rwsem;  /* for changing its size */
    pgoff_t size;          /* in pages */
    pgoff_t numbered;      /* this many began as i + 1; the rest are holes, of 0 */
    uint64_t first_block;  /* it lies on the disk in one piece */
    struct xarray i_pages; /* its file_pages, by index */
    uint64_t committed;    /* pages promised for shared anonymous memory */

    /* For the flusher: see writeback.c. */
    struct xarray dirty_pages;
    struct list_head dirty_link;
    uint64_t dirtied_when;
    pgoff_t writeback_index;

    /* The VMAs that map it are always on these lists, and may be in a tree as well. */
    struct list_head i_mmap[NR_MAPPING_KINDS];
    struct lock *i_mmap_lock;
    uint32_t nr_vmas;
    struct rb_root i_mmap_tree;
    struct prio_tree i_mmap_prio;

    struct list_head registry;
};

/* What one process has been doing with one file: Linux's file_ra_state. */
struct open_file {
    struct file *file;
    struct mem_cgroup *memcg; /* which pays for the pages that it brings in */
    pgoff_t prev_index;       /* the page used last... */
    uint32_t prev_offset;  /* ...and where in it the last read() ended, modulo 4096 */
    pgoff_t pages_read_to; /* the page after that read()'s last, whatever faults came
                              since */
    uint32_t mmap_miss;
    /* The latest readahead window. Its last `async_size` pages were not yet needed. */
    pgoff_t start;
    uint64_t size, async_size;
};

static inline bool is_shmem(const struct file *file)
{
    return !file->name;
}

/* filemap.c */

/* With one reference. A sparse file is all holes, which read as 0 without the disk. */
struct file *file_create(const struct name *name, uint32_t uid, pgoff_t size,
                         bool sparse);
/* Drops a reference. The last frees shared anonymous memory, but disk files stay. */
void file_put(struct file *file);

/* Each returns NULL if there is none. */
struct file_page *find_file_page(const struct file *file, pgoff_t index);
struct page *find_get_page(const struct file *file, pgoff_t index);
/* What a read would give, without doing one. */
uint32_t filemap_peek(const struct file *file, pgoff_t index);

/* What the disk has there, which a dirty frame has left behind. */
uint32_t file_on_disk(const struct file *file, pgoff_t index);
/* The cache takes over one of the caller's references. */
struct file_page *add_to_page_cache(struct page *page, struct file *file,
                                    pgoff_t index);
void delete_from_page_cache(struct page *page);
/* Caches a missing page and starts to fill it, or gives NULL. `ahead` marks a guess. */
struct page *page_cache_read(struct file *file, pgoff_t index, struct mem_cgroup *memcg,
                             bool ahead);
/* Prunes the shadow entry that is there. */
void forget_file_shadow(struct file *file, pgoff_t index);
void set_page_dirty(struct page *page);
void filemap_writepage(struct page *page);
/* Forgets the pages from `first` on, which nobody may still map. */
void truncate_inode_pages(struct file *file, pgoff_t first);

/* read.c: each may sleep, for the disk or for memory. */

/* Holds the page behind a fault in a disk file. NULL if that was cut off meanwhile. */
enum status filemap_get_page(const struct mm_struct *mm, struct file *file,
                             pgoff_t index, struct page **page);
/* pread's work on page `index` of a request for the bytes [start, end). */
noinline enum status filemap_read(const struct mm_struct *mm, struct file *file,
                                  pgoff_t index, uint64_t start, uint64_t end);
void close_files(struct xarray *files);

/* readahead.c: each may fetch fewer pages than it would like, or none. */

/* `index` is missing, and `request` pages from it are wanted. */
void page_cache_sync_readahead(struct open_file *ra, pgoff_t index, uint64_t request);
/* The reader has reached a marked page. */
void page_cache_async_readahead(struct open_file *ra, struct page *page,
                                uint64_t request);
/* A window with `index` in its middle, marked `async_size` from its end. */
void page_cache_read_around(struct open_file *ra, pgoff_t index, uint64_t size,
                            uint64_t async_size);

/* After this many more misses than hits, reading around is not paying off. */
#define MMAP_LOTSAMISS 100

/* shmem.c */

/* Holds the page for the caller. NULL if it has moved meanwhile. */
enum status shmem_getpage(const struct mm_struct *mm, struct file *file, pgoff_t index,
                          struct page **page);
/* A file for a new mapping with those flags. NULL if so much cannot be promised. */
struct file *shmem_file_setup(const struct mm_struct *mm, pgoff_t size,
                              uint32_t vm_flags);
/* Moves an unmapped page to the swap cache. False if swap is full. */
bool shmem_move_to_swap(struct page *page);

/* truncate.c */

void do_truncate(const struct mm_struct *mm, struct file *file, pgoff_t size);

static inline struct file *get_file(struct file *file)
{
    file->refcount++;
    return file;
}
