/*
 * The disk serves one request at a time. Going on to the next block is quick, but going
 * anywhere else takes a seek, as long as reading 77 pages. That one ratio is the reason
 * for readahead, and for keeping programs in memory. An SSD has no head to move, and
 * the instant disk, like that of the recordings, takes no time at all.
 *
 * The queue is bounded. Otherwise reclaim would unmap and queue thousands of pages
 * before the first was written, and their processes would take them all back by minor
 * faults.
 *
 * Unlike Linux: first come, first served, where an elevator would sort the queue. A
 * page's contents change as its request is made, and only the waiting takes time.
 */
#include "frames/page_lock.h"
#include "reclaim/lru.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

#define CONGESTION_WAIT_NS (100 * NSEC_PER_MSEC)

bool disk_busy(void)
{
    return machine->disk.nr_reads > 0 || machine->counters.nr_writeback > 0;
}

uint64_t disk_page_ns(void)
{
    if (machine->settings.disk == DISK_INSTANT)
        return 0;
    return cost_of(machine->settings.disk == DISK_HDD ? COST_DISK_PAGE : COST_SSD_PAGE);
}

static uint64_t seek_ns(const struct disk *disk, uint64_t block)
{
    uint64_t ahead = MIN(block - disk->head, UINT32_MAX);

    if (machine->settings.disk == DISK_SSD)
        return ahead > 0 ? cost_of(COST_SSD_SEEK) : 0;
    /* A block just ahead comes round under the head sooner than a seek would end. */
    return MIN(ahead * disk_page_ns(), cost_of(COST_DISK_SEEK));
}

static void start_request(struct disk *disk)
{
    struct request *request = list_first_entry(&disk->queue, struct request, queue);

    if (!request || disk->timer.pending)
        return;

    uint64_t early = MAX(request->made_at, machine->sched.now) - machine->sched.now;

    add_timer(&disk->timer, early + seek_ns(disk, request->block) + disk_page_ns());
    disk->head = request->block + 1;
}

static void end_page_read(struct page *page)
{
    TRACE_CALL();
    page->reading = false;
    machine->disk.nr_reads--;
    unlock_page(page);
    TRACE(read_done, page);
}

static void end_page_writeback(struct page *page)
{
    TRACE_CALL();
    page->writeback = false;
    mod_page_state(page, nr_writeback, -1);
    if (machine->counters.nr_writeback == 0)
        wake_up_all(&machine->disk.write_waiters);

    bool wanted = page->reclaim, rotated = wanted && rotate_reclaimable_page(page);

    page->reclaim = false;
    TRACE(write_done, page, rotated, wanted);
}

static void wake_those_with_room(struct disk *disk)
{
    while (!list_empty(&disk->room_waiters)) {
        struct sched_entity *se =
            list_first_entry(&disk->room_waiters, struct sched_entity, queue);

        if (se->disk_turn > disk->requests_done)
            break;
        wake_up_process(se);
    }
}

static void end_request(struct timer *timer)
{
    struct disk *disk = container_of(timer, struct disk, timer);
    struct request *request = list_first_entry(&disk->queue, struct request, queue);

    list_del(&request->queue);
    if (request->write)
        end_page_writeback(request->page);
    else
        end_page_read(request->page);
    release_page(request->page);
    arena_free(request, sizeof(*request));
    disk->requests_done++;
    wake_those_with_room(disk);
    if (!disk_busy())
        wake_up_all(&disk->idle_waiters);
    start_request(disk);
}

static void submit(struct page *page, uint64_t block, bool write)
{
    struct request *request = arena_alloc(sizeof(*request));

    hold_page(page);
    charge(COST_DISK_SUBMIT);
    *request = (struct request){
        .page = page, .block = block, .write = write, .made_at = local_clock()};
    list_add_tail(&request->queue, &machine->disk.queue);
    machine->disk.requests_queued++;
    start_request(&machine->disk);
}

void submit_read(struct page *page, uint64_t block)
{
    page->locked = page->reading = true;
    machine->disk.nr_reads++;
    machine->counters.pgpgin += PAGE_SIZE / 1024;
    submit(page, block, /*write=*/false);
}

void submit_write(struct page *page, uint64_t block)
{
    page->writeback = true;
    mod_page_state(page, nr_writeback, +1);
    machine->counters.pgpgout += PAGE_SIZE / 1024;
    submit(page, block, /*write=*/true);
}

void congestion_wait(void)
{
    TRACE_CALL();
    if (machine->counters.nr_writeback > 0)
        TRACE(congestion_wait, machine->counters.nr_writeback);
    catch_up();
    sleep_on_timeout(&machine->disk.write_waiters, /*for_io=*/true, CONGESTION_WAIT_NS);
}

void wait_for_idle_disk(void)
{
    catch_up();
    if (disk_busy() && !signal_pending())
        sleep_on(&machine->disk.idle_waiters, /*for_io=*/true);
}

void wait_for_some_io(void)
{
    catch_up();
    sleep_on_timeout(&machine->disk.idle_waiters, /*for_io=*/true, TIMESLICE_NS);
}

void get_request_wait(void)
{
    struct disk *disk = &machine->disk;
    uint64_t room = machine->settings.nr_requests;

    if (room == 0)
        return;
    catch_up();
    if (disk->requests_queued - disk->requests_done <= room || signal_pending())
        return;
    current->disk_turn = disk->requests_queued - room;
    sleep_on(&disk->room_waiters, /*for_io=*/true);
}

void disk_init(void)
{
    struct disk *disk = &machine->disk;

    list_init(&disk->queue);
    list_init(&disk->write_waiters);
    list_init(&disk->idle_waiters);
    list_init(&disk->room_waiters);
    disk->timer.function = end_request;
    /* Swap comes first, and the head starts far from everything. */
    disk->next_block = machine->settings.swap >> PAGE_SHIFT;
    disk->head = UINT64_MAX / 2;
}
