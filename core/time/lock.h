/* Spinlocks and reader-writer semaphores. lock.c explains the model. */
#pragma once

#include "machine.h"
#include "trace/trace.h"

/* Returns it with one reference. */
struct lock *lock_create(enum lock_class class, bool sleeps, const char *owner,
                         uint32_t object);
struct lock *lock_get(struct lock *lock);
void lock_put(struct lock *lock);

/* Callers use the macros below, so that a waiter is shown at its own line. */
void acquire(struct lock *lock, bool reading, enum pace pace);
void release(struct lock *lock);

/* On a spinlock, readers exclude each other too. */
#define lock_write(lock) FROM_HERE(acquire(lock, /*reading=*/false, PACE_TIMED))
#define lock_read(lock) FROM_HERE(acquire(lock, /*reading=*/true, PACE_TIMED))
#define lock_quietly(lock) FROM_HERE(acquire(lock, /*reading=*/false, PACE_QUIET))
#define lock_briefly(lock) FROM_HERE(acquire(lock, /*reading=*/false, PACE_BRIEF))
#define lock_release(lock) FROM_HERE(release(lock))

/* Never waits, so it may be used against the order of taking. */
bool try_to_acquire(struct lock *lock);
#define lock_try(lock) FROM_HERE(try_to_acquire(lock))

/* Counts a use that the model leaves out. */
void lock_count(struct lock *lock);
/* Counts uses that a shortcut leaves out, which together would last until now. */
void lock_count_use(struct lock *lock, uint32_t times, uint64_t since);

static inline bool holds_lock(const struct sched_entity *se, const struct lock *lock)
{
    for (uint32_t i = 0; i < se->nr_held; i++)
        if (se->held[i].lock == lock)
            return true;
    return false;
}

/* Such a task must not sleep. */
static inline bool holds_spinlock(const struct sched_entity *se)
{
    return se->nr_held > 0 && !se->held[se->nr_held - 1].lock->sleeps;
}

static inline bool is_write_locked(const struct lock *lock)
{
    return lock->holders > 0 && !lock->shared;
}
