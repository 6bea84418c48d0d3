/* The CPUs with their queues, and the locks with their holders. */
#include "check/audit.h"
#include "task/task.h"

static void audit_holdings(struct audit *audit, const struct sched_entity *se)
{
    for (uint32_t i = 0; i < se->nr_held; i++) {
        const struct lock *lock = se->held[i].lock;

        must(audit, lock->shared || (lock->holders == 1 && lock->holder == se),
             "two tasks hold one lock");
        must(audit, lock->sleeps || se->state == STATE_RUNNING,
             "a task holds a spinlock but has no CPU");
        audit->any_mmap_sem |= lock->class == LOCK_MMAP_SEM && !lock->shared;
    }
    must(audit, is_stopped_in_kernel(se) || (se->nr_held == 0 && !se->locked_page),
         "a task has left the kernel with a lock");
}

void audit_tasks(struct audit *audit)
{
    uint64_t users = 0, references = 0;

    audit->at_rest = list_empty(&machine->oom.victims);
    for_each_entity(se) {
        audit_holdings(audit, se);
        audit->at_rest &= se->idle || !is_stopped_in_kernel(se);
        references += (se->task != NULL) + (se->tracee != NULL);
    }
    for_each_task(task) {
        users += task->mm->mm_users;
        references += task->life != LIFE_DYING;
    }
    list_for_each_entry(struct task_struct, task, &machine->oom.victims, victim)
        references++;
    /* A fork that is being undone has let go of its child, which was never alive. */
    must(audit, audit->at_rest ? users == references : users <= references,
         "an address space's count of its users is wrong");
}

void audit_locks(struct audit *audit)
{
    uint64_t held = 0, locked_pages = 0;

    for_each_entity(se) {
        held += se->nr_held;
        locked_pages += se->locked_page != NULL;
    }
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry) {
        held -= lock->holders;
        must(audit, lock->holders > 0 || list_empty(&lock->waiters),
             "a task waits for a lock that is free");
    }
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++)
        locked_pages -= pfn_to_page(pfn)->locked && !pfn_to_page(pfn)->reading;
    must(audit, held == 0, "a lock's count of its holders is wrong");
    must(audit, locked_pages == 0, "a page is locked by nobody, or by two tasks");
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
}
