/* Files, and the page cache that holds their pages in RAM. */
#pragma once

#include "frames/page.h"
#include "mm/mm_types.h"

/* What is known of one page of a file. A page with no record is as it first was. */
struct file_page {
    struct rb_node rb;
    pgoff_t index;
    struct page *page;  /* its frame, while it is cached */
    uint32_t on_disk;   /* a disk file's contents there */
    uint32_t swap_slot; /* a shared anonymous page has no disk, so it goes to swap */
};

/* Linux splits this into struct file, struct inode and struct address_space. */
struct file {
    const struct name *name; /* NULL for shared anonymous memory, a file in tmpfs */
    pgoff_t size;            /* in pages */
    pgoff_t numbered;        /* this many began as i + 1; the rest begin as 0 */
    struct rb_root pages;    /* its file_pages, by index */
    struct rb_root i_mmap;   /* the VMAs that map it, as an interval tree */
    struct list_head registry;
};

static inline bool is_shmem(const struct file *file)
{
    return !file->name;
}

struct file *file_create(const struct name *name, pgoff_t size);
/* Frees shared anonymous memory that no VMA maps any more. Disk files stay. */
void file_put(struct file *file);

/* Finds a page in the cache, or brings it there and notes in `major` if that took the
 * disk. */
enum status filemap_get_page(struct file *file, pgoff_t index, struct page **page,
                             bool *major);
/* What a read would give, without doing one. */
uint32_t filemap_peek(const struct file *file, pgoff_t index);
/* Saves an unmapped page if it is dirty, and frees it. Shared memory may find swap
 * full. */
void filemap_evict(struct page *page);

/* pread's work on one page. */
enum status filemap_read(const struct mm_struct *mm, struct file *file, pgoff_t index);

/* Forgets the pages from `first` on, which nobody may still map. */
void truncate_inode_pages(struct file *file, pgoff_t first);
void do_truncate(const struct mm_struct *mm, struct file *file, pgoff_t size);
