/* CPUs, and what runs on them. sched.c explains the model. */
#pragma once

#include "lib/list.h"
#include "mmu/tlb.h"
#include "reclaim/stall.h"
#include "refusal.h"
#include "time/lock.h"
#include "time/timer.h"

#define MAX_CPUS 64
#define TIMESLICE_NS (4 * NSEC_PER_MSEC)

/* What a CPU is doing. An idle one counts as IO_WAIT while a task of its awaits I/O. */
enum cpu_mode { MODE_USER, MODE_SYSTEM, MODE_SPIN, MODE_IO_WAIT, MODE_IDLE, NR_MODES };

/* A piece of an operation: keep the CPU busy for a time, and then do something. */
struct segment {
    enum cpu_mode mode;
    uint64_t ns;
    void (*then)(void *object); /* may be NULL; may put the task to sleep */
    void *object;
};

enum run_state { STATE_ASLEEP, STATE_QUEUED, STATE_RUNNING };

/* Something that wants a CPU: the lines of a process or thread, or kswapd. */
struct sched_entity {
    void (*operate)(struct sched_entity *se); /* runs its next operation */
    enum run_state state;
    bool in_iowait;
    bool exited;            /* it will never run again */
    struct cpu *cpu;        /* where it runs, is queued, or ran last */
    struct list_head queue; /* its place in a run queue or a wait queue */
    struct timer alarm;
    uint64_t timeout_ns; /* of the sleep that ends its operation */
    uint64_t disk_turn;  /* it sleeps until the disk has done this many requests */

    /* Of its latest operation. */
    struct segment *segments;
    uint32_t played, recorded, capacity;

    struct lock *held[NR_LOCK_CLASSES];
    struct lock *blocked_on;
    bool reading; /* that is all that it wants to do there */
    uint64_t blocked_since;

    struct retry retry;
    bool faulting;                /* it is inside the handler of a page fault */
    enum refusal refusal;         /* why its last call failed, if it did */
    struct list_head to_populate; /* for the system call that it is in: see mm/gup.c */
    uint64_t compute_left; /* user time that it will spend before anything else */
};

struct cpu {
    struct sched_entity *curr; /* NULL while it is idle */
    struct list_head runqueue;
    uint32_t nr_queued, nr_iowait;
    uint64_t busy_until, slice_end;

    enum cpu_mode mode;
    uint64_t mode_since, time[NR_MODES];

    struct mm_struct *active_mm; /* whose page tables the MMU is using */
    struct tlb tlb;
};

struct scheduler {
    uint64_t now; /* nanoseconds since the boot */
    struct timers timers;
    struct cpu *cpus;
    struct cpu *this_cpu;         /* the one that acted last */
    struct sched_entity *running; /* whose operation this is; NULL in a timer */
    uint64_t charged;             /* all the work ever charged... */
    uint64_t recorded;            /* ...and how much of it is in segments */
};

#define current (machine->sched.running)
#define this_cpu() (machine->sched.this_cpu)

#define for_each_cpu(it)                                                               \
    for (struct cpu *it = machine->sched.cpus;                                         \
         it < machine->sched.cpus + machine->settings.cpus; it++)

/* sched.c */

void sched_init(void);
/* It starts asleep. */
void sched_entity_init(struct sched_entity *se, void (*operate)(struct sched_entity *));
/* Moves the clock to the next thing due, and does it. False if all sleep for ever. */
bool sched_step(void);
/* Does nothing unless it is asleep, nor if that is for a lock. */
void wake_up_process(struct sched_entity *se);
void wake_up_all(struct list_head *queue);
/* For a segment's `then`: takes the current task off its CPU. `queue` may be NULL. */
void sleep_on(struct list_head *queue, bool for_io);
/* The same, but it keeps its CPU, and burns it until stop_spinning(). */
void spin_on(struct list_head *queue);
void stop_spinning(struct sched_entity *se);
/* How long from now the current task is sure to be neither preempted nor looked at. */
uint64_t undisturbed_ns(void);
uint64_t cpu_time(const struct cpu *cpu, enum cpu_mode mode);

/* segment.c: what an operation may record. Each follows the work charged before it. */

void charge_user(uint64_t ns);
void sched_then(void (*then)(void *object), void *object);
/* Sleeps until it is woken. */
void schedule(void);
void schedule_timeout(uint64_t ns);
void schedule_wake_up(struct sched_entity *se);
/* Closes the record of the current operation. */
void end_segments(void);
void free_segments(struct sched_entity *se);
