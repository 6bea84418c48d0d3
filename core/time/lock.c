/*
 * A lock here protects nothing, since each operation is atomic already. It models only
 * the waiting. An operation records where it would take and release each lock, and the
 * scheduler plays that:
 *
 *     CPU 0   | work | holds A ............ | work |
 *     CPU 1        | work | spins for A ... | holds A ............ |
 *
 * A spinlock's waiter keeps its CPU busy. A semaphore's sleeps, and readers may hold
 * one together. Both serve in order of arrival, so no reader passes a writer.
 *
 * Two tasks that took two locks in opposite orders could wait for each other for ever,
 * so everyone keeps to the order of enum lock_class, and that is asserted.
 *
 * Unlike Linux: taking a free lock costs nothing, and none is held across disk I/O.
 */
#include "time/lock.h"

#include "inspect/lanes.h"
#include "machine.h"
#include "trace/trace.h"

/* Adds to the lock's own figure, and to that of its class. */
#define COUNT(lock, field, amount)                                                     \
    ((lock)->stat.field += (amount),                                                   \
     machine->locks.totals[(lock)->class].field += (amount))

struct lock *lock_create(enum lock_class class, bool sleeps, const char *owner,
                         uint32_t object)
{
    struct lock *lock = arena_alloc(sizeof(*lock));

    *lock = (struct lock){
        .class = class,
        .sleeps = sleeps,
        .owner = owner,
        .object = object,
        .serial = ++machine->locks.last_serial,
        .refs = 1,
    };
    list_init(&lock->waiters);
    list_add_tail(&lock->registry, &machine->locks.all);
    return lock;
}

struct lock *lock_get(struct lock *lock)
{
    lock->refs++;
    return lock;
}

/* One that was ever contended is kept, so that its figures can still be shown. */
void lock_put(struct lock *lock)
{
    if (--lock->refs > 0 || lock->stat.contentions > 0)
        return;
    list_del(&lock->registry);
    arena_free(lock, sizeof(*lock));
}

void lock_count(struct lock *lock)
{
    COUNT(lock, acquisitions, 1);
}

static bool can_take(const struct lock *lock, bool reading)
{
    return lock->holders == 0 || (reading && lock->shared);
}

static void take(struct lock *lock, struct sched_entity *se, bool reading)
{
    BUG_ON(!can_take(lock, reading));
    if (lock->holders++ == 0)
        lock->held_since = machine->sched.now;
    lock->shared = reading;
    lock->holder = se;
    se->held[lock->class] = lock;
    lock_count(lock);
}

/* Every fault takes several locks, and a step for each would bury the rest. */
static bool is_worth_a_step(const struct lock *lock)
{
    return machine->settings.cpus > 1 &&
           (lock->class == LOCK_ANON_VMA || lock->class == LOCK_ANONMM ||
            lock->class == LOCK_I_MMAP);
}

static void acquire(struct lock *lock, bool reading)
{
    struct sched_entity *se = current;

    if (list_empty(&lock->waiters) && can_take(lock, reading)) {
        take(lock, se, reading);
        if (tracing_on() && is_worth_a_step(lock))
            TRACE(lock_taken, lock, entity_name(se));
        return;
    }
    se->blocked_on = lock;
    se->reading = reading;
    se->blocked_since = machine->sched.now;
    COUNT(lock, contentions, 1);
    machine->counters.lock_contentions++;
    if (lock->sleeps) {
        note_sleeper(se);
        sleep_on(&lock->waiters, /*for_io=*/false);
    } else {
        spin_on(&lock->waiters);
    }
    TRACE(lock_wait, lock, entity_name(se));
}

static void acquire_to_write(void *lock)
{
    acquire(lock, /*reading=*/false);
}

static void acquire_to_read(void *lock)
{
    acquire(lock, /*reading=*/true);
}

static void grant(struct lock *lock, struct sched_entity *se)
{
    uint64_t waited = machine->sched.now - se->blocked_since;

    COUNT(lock, wait_ns, waited);
    machine->counters.lock_wait_ns += waited;
    se->blocked_on = NULL;
    take(lock, se, se->reading);
    if (lock->sleeps) {
        note_sleeper(se);
        wake_up_process(se);
    } else {
        stop_spinning(se);
    }
    TRACE(lock_granted, lock, entity_name(se), waited);
}

static void release(void *object)
{
    struct lock *lock = object;

    current->held[lock->class] = NULL;
    if (lock->holder == current)
        lock->holder = NULL;
    if (--lock->holders == 0)
        COUNT(lock, hold_ns, machine->sched.now - lock->held_since);
    while (!list_empty(&lock->waiters)) {
        struct sched_entity *next =
            list_first_entry(&lock->waiters, struct sched_entity, queue);

        if (!can_take(lock, next->reading))
            break;
        grant(lock, next);
    }
    lock_put(lock);
}

/* On one CPU no task runs while another holds a lock, so there is nothing to play. */
static bool can_contend(void)
{
    return machine->settings.cpus > 1;
}

/* Whether this operation already holds a lock of the same class, or of a later one. */
static bool is_out_of_order(const struct lock *lock)
{
    return machine->locks.recording >> lock->class != 0;
}

static void record_acquire(struct lock *lock, void (*how)(void *))
{
    BUG_ON(is_out_of_order(lock));
    machine->locks.recording |= 1U << lock->class;
    lock_get(lock);
    if (can_contend()) {
        sched_then(how, lock);
    } else {
        lock->held_since = machine->sched.charged;
        lock_count(lock);
    }
}

void lock_write(struct lock *lock)
{
    record_acquire(lock, acquire_to_write);
}

void lock_read(struct lock *lock)
{
    record_acquire(lock, lock->sleeps ? acquire_to_read : acquire_to_write);
}

void lock_release(struct lock *lock)
{
    machine->locks.recording &= ~(1U << lock->class);
    if (can_contend()) {
        sched_then(release, lock);
    } else {
        COUNT(lock, hold_ns, machine->sched.charged - lock->held_since);
        lock_put(lock);
    }
}

void lock_briefly(struct lock *lock)
{
    BUG_ON(is_out_of_order(lock));
    if (!lock_is_held(lock)) {
        lock_count(lock);
        return;
    }
    lock_write(lock);
    lock_release(lock);
}
