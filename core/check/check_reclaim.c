/* The LRU lists with their counters, the CPUs with their queues, and the locks. */
#include "check/audit.h"
#include "file/file.h"

struct page_census {
    uint64_t mapped, dirty;
};

static uint64_t audit_list(struct audit *audit, enum lru_list list,
                           struct page_census *census)
{
    bool file_list = list == LRU_INACTIVE_FILE || list == LRU_ACTIVE_FILE;
    uint64_t pages = 0;

    list_for_each_entry(struct page, page, &machine->zone.lru[list], lru) {
        struct frame_tally *found = &audit->frames[page_to_pfn(page)];

        if (!must(audit, !found->listed && page->list == list && page->refcount > 0,
                  "a page is on a list that it does not name"))
            break;
        bool on_disk = page->use == FRAME_FILE && page->file->name;

        must(audit, list == LRU_UNEVICTABLE ? found->mlocked : on_disk == file_list,
             "a page is on the wrong kind of list");
        found->listed = true;
        census->mapped += page->use == FRAME_FILE && found->mappers > 0;
        census->dirty += on_disk && page->dirty;
        pages++;
    }
    return pages;
}

void audit_lru(struct audit *audit)
{
    const struct counters *counters = &machine->counters;
    const uint64_t sizes[] = {counters->nr_inactive_anon, counters->nr_active_anon,
                              counters->nr_inactive_file, counters->nr_active_file,
                              counters->nr_unevictable};
    struct page_census census = {0};
    uint64_t reading = 0, writing = 0;

    for (int list = 0; list < NR_LRU_LISTS; list++)
        must(audit, audit_list(audit, list, &census) == sizes[list],
             "the size of an LRU list is wrong");
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        reading += pfn_to_page(pfn)->locked;
        writing += pfn_to_page(pfn)->writeback;
    }
    must(audit, census.mapped == counters->nr_mapped, "nr_mapped is wrong");
    must(audit, census.dirty == counters->nr_dirty, "nr_dirty is wrong");
    must(audit, writing == counters->nr_writeback && reading == machine->disk.nr_reads,
         "the disk's count of its work is wrong");
}

/* Returns how many locks it holds. */
static uint64_t audit_holdings(struct audit *audit, const struct sched_entity *se)
{
    uint64_t held = 0;

    for (int class = 0; class < NR_LOCK_CLASSES; class ++) {
        const struct lock *lock = se->held[class];

        held += lock != NULL;
        must(audit, !lock || lock->shared || (lock->holders == 1 && lock->holder == se),
             "two tasks hold one lock");
        must(audit, !lock || lock->sleeps || se->state == STATE_RUNNING,
             "a task holds a spinlock but has no CPU");
    }
    return held;
}

void audit_locks(struct audit *audit)
{
    uint64_t held = audit_holdings(audit, &machine->kswapd) +
                    audit_holdings(audit, &machine->scenario.main.se);

    for_each_strand(strand)
        held += audit_holdings(audit, &strand->se);
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry) {
        held -= lock->holders;
        must(audit, lock->holders > 0 || list_empty(&lock->waiters),
             "a task waits for a lock that is free");
    }
    must(audit, held == 0, "a lock's count of its holders is wrong");
}

static void count_hold(struct audit *audit, const struct strand *strand)
{
    if (strand->se.retry.page)
        audit->frames[page_to_pfn(strand->se.retry.page)].holds++;
}

void audit_scheduler(struct audit *audit)
{
    bool any_idle = false, any_queued = false;

    for_each_cpu(cpu) {
        uint64_t queued = 0, ns = 0;

        list_for_each_entry(struct sched_entity, se, &cpu->runqueue, queue)
            queued += must(audit, se->state == STATE_QUEUED && se->cpu == cpu,
                           "a task is in a run queue that it does not name");
        for (int mode = 0; mode < NR_MODES; mode++)
            ns += cpu_time(cpu, mode);
        must(audit, queued == cpu->nr_queued, "the length of a run queue is wrong");
        must(audit, ns == machine->sched.now,
             "a CPU's times do not add up to the clock");
        any_idle |= !cpu->curr;
        any_queued |= queued > 0;
    }
    must(audit, !(any_idle && any_queued), "a task waits for a CPU while one is idle");
    count_hold(audit, &machine->scenario.main);
    for_each_strand(strand)
        count_hold(audit, strand);
}
