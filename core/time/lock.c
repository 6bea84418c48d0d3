/*
 * A task that finds a lock held stops at that line, and goes on once it is the holder:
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
 * Unlike Linux: taking a free lock costs nothing.
 */
#include "time/lock.h"

#include "inspect/lanes.h"
#include "machine.h"
#include "time/costs.h"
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

static noinline void lock_free(struct lock *lock)
{
    list_del(&lock->registry);
    arena_free(lock, sizeof(*lock));
}

/* One that was ever contended is kept, so that its figures can still be shown. */
void lock_put(struct lock *lock)
{
    if (unlikely(--lock->refs == 0) && lock->stat.contentions == 0)
        lock_free(lock);
}

void lock_count(struct lock *lock)
{
    COUNT(lock, acquisitions, 1);
}

void lock_count_use(struct lock *lock, uint32_t times, uint64_t since)
{
    COUNT(lock, acquisitions, times);
    COUNT(lock, hold_ns, local_clock() - since);
}

static bool can_take(const struct lock *lock, bool reading)
{
    return lock->holders == 0 || (reading && lock->shared);
}

static bool must_wait(const struct lock *lock, bool reading)
{
    return !can_take(lock, reading) || !list_empty(&lock->waiters);
}

static inline void take(struct lock *lock, struct sched_entity *se, bool reading)
{
    BUG_ON(se->nr_held == MAX_HELD_LOCKS);
    if (lock->holders++ == 0)
        lock->held_since = local_clock();
    lock->shared = reading;
    lock->holder = se;
    se->held[se->nr_held++].lock = lock;
    lock_count(lock);
}

/* Readers of mmap_sem never keep each other out, so their order is no race. */
static bool is_a_move(const struct lock *lock, bool reading)
{
    return machine->sched.race.on && !(reading && lock->class == LOCK_MMAP_SEM);
}

/* Every fault takes several locks, and a step for each would bury the rest. */
static bool is_worth_a_step(const struct lock *lock, enum pace pace)
{
    if (machine->sched.race.on)
        return is_a_move(lock, lock->shared);
    return machine->settings.cpus > 1 && pace == PACE_TIMED &&
           (lock->class == LOCK_ANON_VMA || lock->class == LOCK_ANONMM ||
            lock->class == LOCK_I_MMAP);
}

/* Follows "waits for a lock that is held by" from task to task. */
static bool closes_a_cycle(const struct lock *lock)
{
    while (lock && lock->holder && lock->holder != current)
        lock = lock->holder->blocked_on;
    return lock && lock->holder == current;
}

static void spin_for(struct lock *lock)
{
    list_add_tail(&current->queue, &lock->waiters);
    this_cpu()->busy_until = UINT64_MAX;
    set_mode(this_cpu(), MODE_SPIN);
    TRACE_CALLER(lock_wait, lock, entity_name(current));
    if (closes_a_cycle(lock)) {
        machine->counters.deadlocks++;
        TRACE_CALLER(deadlock, lock, entity_name(current));
    }
    current->preemptible = false;
    stop_task();
}

static void sleep_for(struct lock *lock)
{
    note_sleeper(current);
    prepare_to_sleep(&lock->waiters, /*for_io=*/false);
    TRACE_CALLER(lock_wait, lock, entity_name(current));
    schedule();
}

/* Returns as the holder. */
static noinline void wait_for(struct lock *lock, bool reading)
{
    struct sched_entity *se = current;

    se->blocked_on = lock;
    se->reading = reading;
    se->blocked_since = machine->sched.now;
    COUNT(lock, contentions, 1);
    machine->counters.lock_contentions++;
    if (lock->sleeps)
        sleep_for(lock);
    else
        spin_for(lock);
    race_point(MOVE_WAKE, lock);
}

/* Only a process's own two address spaces or two page tables may be held together. */
static bool is_in_order(const struct lock *lock)
{
    const struct sched_entity *se = current;
    const struct lock *last = se->nr_held ? se->held[se->nr_held - 1].lock : NULL;

    if (!last || last->class < lock->class)
        return true;
    if (last->class == LOCK_PTE_CHAIN && !machine->settings.walk_trylock)
        return true; /* the scenario has asked for this mistake */
    return last->class == lock->class && last != lock &&
           (lock->class == LOCK_MMAP_SEM || lock->class == LOCK_PAGE_TABLE);
}

static bool keeps_time(enum pace pace, enum pace least)
{
    return pace >= least && machine->settings.cpus > 1;
}

static noinline void acquire_in_turn(struct lock *lock, bool reading, enum pace pace)
{
    if (is_a_move(lock, reading))
        race_point(MOVE_LOCK, lock);
    if (keeps_time(pace, PACE_PUNCTUAL) || must_wait(lock, reading))
        catch_up();
    current->held[current->nr_held].pace = pace;
    if (must_wait(lock, reading)) {
        wait_for(lock, reading);
        return;
    }
    take(lock, current, reading);
    if (tracing_on() && is_worth_a_step(lock, pace))
        TRACE_CALLER(lock_taken, lock, entity_name(current));
}

/* Whether no other task can care when this lock is taken or released. */
static inline bool is_quiet(const struct lock *lock, enum pace pace, enum pace least)
{
    return list_empty(&lock->waiters) && !keeps_time(pace, least) &&
           !machine->sched.race.on && !tracing_on();
}

void acquire(struct lock *lock, bool reading, enum pace pace)
{
    BUG_ON(!is_in_order(lock));
    reading = reading && lock->sleeps;
    lock_get(lock); /* its owner may be freed while this task waits */
    if (unlikely(lock->holders > 0 || !is_quiet(lock, pace, PACE_PUNCTUAL))) {
        acquire_in_turn(lock, reading, pace);
        return;
    }
    current->held[current->nr_held].pace = pace;
    take(lock, current, reading);
}

bool try_to_acquire(struct lock *lock)
{
    lock_get(lock);
    race_point(MOVE_LOCK, lock);
    if (must_wait(lock, /*reading=*/false)) {
        TRACE_CALLER(trylock_failed, lock, entity_name(current));
        lock_put(lock);
        return false;
    }
    current->held[current->nr_held].pace = PACE_QUIET;
    take(lock, current, /*reading=*/false);
    if (machine->sched.race.on)
        TRACE_CALLER(lock_taken, lock, entity_name(current));
    return true;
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
        list_del_init(&se->queue);
        se->cpu->busy_until = machine->sched.now;
    }
    TRACE_CALLER(lock_granted, lock, entity_name(se), waited);
}

static noinline void grant_to_waiters(struct lock *lock)
{
    while (!list_empty(&lock->waiters)) {
        struct sched_entity *next =
            list_first_entry(&lock->waiters, struct sched_entity, queue);

        if (!can_take(lock, next->reading))
            break;
        grant(lock, next);
    }
}

static inline void let_go(struct lock *lock, struct sched_entity *se)
{
    se->nr_held--;
    if (lock->holder == se)
        lock->holder = NULL;
    if (--lock->holders == 0)
        COUNT(lock, hold_ns, MAX(local_clock(), lock->held_since) - lock->held_since);
}

/* A task never stops after letting go, so what the lock kept true still is. */
static noinline void release_in_turn(struct lock *lock, enum pace pace)
{
    if (pace != PACE_BRIEF && is_a_move(lock, lock->shared))
        race_point(MOVE_UNLOCK, lock);
    if (keeps_time(pace, PACE_TIMED) ||
        (pace != PACE_BRIEF && !list_empty(&lock->waiters)))
        catch_up();
    let_go(lock, current);
    if (is_a_move(lock, lock->shared))
        TRACE_CALLER(lock_released, lock, entity_name(current));
    if (!list_empty(&lock->waiters))
        grant_to_waiters(lock);
}

void release(struct lock *lock)
{
    const struct holding *last = &current->held[current->nr_held - 1];

    BUG_ON(last->lock != lock);
    if (unlikely(!is_quiet(lock, last->pace, PACE_TIMED)))
        release_in_turn(lock, last->pace);
    else
        let_go(lock, current);
    lock_put(lock);
}
