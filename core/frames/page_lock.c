/*
 * A page's lock is one bit of its struct page, and its waiters sleep. It is held by
 *
 *     the disk   while it fills the page
 *     reclaim    while it takes the page from its PTEs, one after another
 *     a fault    while it maps a page from the page cache or the swap cache
 *
 * Reclaim only ever tries for it, since a page that is locked is in use anyway.
 *
 * Unlike Linux: an unmap or a truncation does not wait for it. So its holder may find
 * that the page is gone, and that only the frame is left.
 */
#include "frames/page_lock.h"

#include "inspect/lanes.h"
#include "task/task.h"

static struct list_head *page_waitqueue(const struct page *page)
{
    return &machine->zone.page_waiters[page_to_pfn(page) % PAGE_WAIT_QUEUES];
}

static void wait_on_page_locked(struct page *page)
{
    catch_up();
    current->awaited_page = page;
    if (page->locked)
        sleep_on(page_waitqueue(page), /*for_io=*/page->reading);
    current->awaited_page = NULL;
}

bool trylock_page(struct page *page)
{
    if (page->locked)
        return false;
    page->locked = true;
    current->locked_page = page;
    return true;
}

void wait_and_lock_page(struct page *page)
{
    while (!trylock_page(page)) {
        current->awaited_page = page;
        TRACE_CALLER(page_lock_wait, page, entity_name(current));
        wait_on_page_locked(page);
        race_point(MOVE_WAKE, NULL);
    }
}

void unlock_page(struct page *page)
{
    struct list_head *queue = page_waitqueue(page);

    page->locked = false;
    if (current)
        current->locked_page = NULL;
    for (struct list_head *node = queue->next, *next; node != queue; node = next) {
        struct sched_entity *se = container_of(node, struct sched_entity, queue);

        next = node->next;
        if (se->awaited_page == page)
            wake_up_process(se);
    }
}

enum status wait_on_page_read(struct page *page)
{
    TRACE_CALL();
    if (page->reading)
        TRACE(page_wait, page);
    while (page->reading && !signal_pending())
        wait_on_page_locked(page);
    if (!page->reading)
        return OK;
    release_page(page);
    return EINTR;
}
