/* The one disk, which holds the files and swap. Its blocks are one page long. */
#pragma once

#include "frames/page.h"
#include "time/timer.h"

struct request {
    struct list_head queue;
    struct page *page;
    uint64_t block;
    uint64_t made_at; /* by its task's clock, which may be ahead */
    bool write;
};

struct disk {
    struct list_head queue; /* the first request is being served */
    struct timer timer;
    uint64_t head;       /* the block that it can read next without a seek */
    uint64_t next_block; /* where the next file goes */
    uint32_t nr_reads;   /* not yet done; nr_writeback counts the writes */
    uint64_t requests_queued, requests_done; /* since the boot */

    struct list_head write_waiters, idle_waiters, room_waiters;
};

void disk_init(void);

/* Each starts the transfer and returns. The page is held until the disk is done. */
void submit_read(struct page *page, uint64_t block);
void submit_write(struct page *page, uint64_t block);
bool disk_busy(void);
/* How long one page takes, if it needs no seek. */
uint64_t disk_page_ns(void);

/* Each sleeps, unless a signal is pending. */

/* Until all writes are done, or for 100 ms at most. With none, it takes the 100. */
void congestion_wait(void);
void wait_for_idle_disk(void);
/* Until the disk is idle, or for one tick of 4 ms at most. */
void wait_for_some_io(void);
/* Until all that has been submitted so far fits in a queue of `nr_requests`. */
void get_request_wait(void);
