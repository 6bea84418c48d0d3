/* CPUs, and the tasks that run on them. sched.c explains the model. */
#pragma once

#include "lib/list.h"
#include "mmu/tlb.h"
#include "refusal.h"
#include "time/lock_types.h"
#include "time/race.h"
#include "time/timer.h"
#include "trace/calls.h"

#define MAX_CPUS 64
#define TIMESLICE_NS (4 * NSEC_PER_MSEC)

/* What a CPU is doing. An idle one counts as IO_WAIT while a task of its awaits I/O. */
enum cpu_mode { MODE_USER, MODE_SYSTEM, MODE_SPIN, MODE_IO_WAIT, MODE_IDLE, NR_MODES };

enum run_state { STATE_ASLEEP, STATE_QUEUED, STATE_RUNNING };

/* A task: a thread of the scenario, one of the kernel's, or a process on its way out.
 */
struct sched_entity {
    void (*operate)(void);     /* runs it until it next gives way */
    const struct name *thread; /* whose line it is running, if anyone's */
    struct list_head registry;

    enum run_state state;
    bool in_iowait;
    bool exited;            /* it will never run again */
    bool preemptible;       /* where it now stands, another task may have its CPU */
    struct cpu *cpu;        /* where it runs, is queued, or ran last */
    struct list_head queue; /* its place in a run queue or a wait queue */
    struct timer alarm;
    uint64_t disk_turn;    /* it sleeps until the disk has done this many requests */
    uint64_t compute_left; /* user time that it will spend before anything else */
    struct race_move next_move;

    /* Its stay in the kernel: see wait.c. */
    struct coroutine kernel;
    struct call_stack stack;
    bool in_kernel;
    bool idle;            /* it is stopped with no work half done */
    bool killed;          /* it must leave the kernel as soon as it can... */
    bool interrupted;     /* ...or at least give up any long wait */
    struct mm_struct *mm; /* the address space that it runs in, if any */
    /* It has a reference to the mm of each. */
    struct task_struct *task, *tracee;

    struct holding held[MAX_HELD_LOCKS];
    uint32_t nr_held;
    struct lock *blocked_on;
    bool reading; /* that is all that it wants to do there */
    uint64_t blocked_since;
    struct page *locked_page, *awaited_page;
    struct page *new_page; /* for the picture: the last that its fault has allocated */

    struct mem_cgroup *reclaiming; /* the target of its direct reclaim, if any */
    bool faulting;                 /* it is in a page fault */
    bool major, slept;             /* that fault has read the disk; has slept */
    bool dirtied;           /* it has made a file's page dirty: see file/writeback.c */
    bool use_reserves;      /* it may take frames from below the min watermark */
    enum refusal refusal;   /* why its last call failed, if it did */
    uint64_t refused_pages; /* for the picture: what that call was not promised */
    uint64_t faults, major_faults, cow_copies; /* in its present command */
};

struct cpu {
    struct sched_entity *curr; /* NULL while it is idle */
    struct list_head runqueue;
    uint32_t nr_queued, nr_iowait;
    uint64_t busy_until, slice_end;

    /* Work is counted when it is begun, so these may reach past the clock. */
    enum cpu_mode mode;
    uint64_t mode_since, time[NR_MODES];
    uint64_t last_ns; /* of that work, the part at its end that is in `mode` */

    struct mm_struct *active_mm; /* whose page tables the MMU is using */
    struct tlb tlb;
};

struct scheduler {
    uint64_t now; /* nanoseconds since the boot */
    struct timers timers;
    struct cpu *cpus;
    struct list_head entities;
    struct cpu *this_cpu;         /* the one that acted last */
    struct sched_entity *running; /* NULL in a timer */
    struct call_stack interrupt_stack;
    struct race race;
    uint32_t resched_calls;

    uint64_t charged;  /* all the work ever charged... */
    uint64_t spent;    /* ...and how much of it some CPU has been given */
    uint64_t user_ns;  /* of the rest, the part in user mode... */
    uint64_t user_end; /* ...and `charged` just after the last of that */
};

#define current (machine->sched.running)
#define this_cpu() (machine->sched.this_cpu)

#define for_each_cpu(it)                                                               \
    for (struct cpu *it = machine->sched.cpus;                                         \
         it < machine->sched.cpus + machine->settings.cpus; it++)
#define for_each_entity(it)                                                            \
    list_for_each_entry(struct sched_entity, it, &machine->sched.entities, registry)

/* sched.c */

void sched_init(void);
/* It starts asleep. */
void sched_entity_init(struct sched_entity *se, void (*operate)(void));
/* Moves the clock to the next thing due, and does it. False if all wait for ever. */
bool sched_step(void);
/* Lets the CPU's task go on, now. */
void run_cpu(struct cpu *cpu);
void run_timer(struct timer *timer);
/* Whether another task should have this CPU, once its own may be preempted. */
bool need_resched(const struct cpu *cpu);

/* Does nothing unless it is asleep, nor if that is for a lock. */
void wake_up_process(struct sched_entity *se);
void wake_up_all(struct list_head *queue);
/* Takes the current task off its CPU, onto `queue` if that is not NULL. */
void dequeue_task(struct list_head *queue, bool for_io);

/* clock.c */

void set_mode(struct cpu *cpu, enum cpu_mode mode);
uint64_t cpu_time(const struct cpu *cpu, enum cpu_mode mode);
/* Gives this CPU the work that has been charged since it was last given any. */
void spend_charges(void);
/* The CPU that will next be free to act, unless a timer comes first or none will. */
struct cpu *next_cpu_due(void);
/* Moves the clock to the end of this CPU's work, unless anything is due before. */
bool try_to_catch_up(void);
/* How long from now the current task is sure to be neither preempted nor looked at. */
uint64_t undisturbed_ns(void);

/* wait.c */

/* Starts `entry` as the task's kernel code, or goes on with it. It may stop again. */
void enter_kernel(void (*entry)(void));

static inline bool is_stopped_in_kernel(const struct sched_entity *se)
{
    return se->kernel.saved != NULL;
}

/* In each of the rest, the task may stop, and other tasks may change anything. */

/* Returns to the scheduler, keeping the CPU. */
void stop_task(void);
/* Lets all happen that is due before the end of this task's work so far. */
void catch_up(void);
/* In a long loop that holds no spinlock: gives way, if its turn is over. */
void cond_resched(void);
/* Sleeps until it is woken. Catch up first, and only then test what is awaited. */
void sleep_on(struct list_head *queue, bool for_io);
/* The two halves of that, for a task with something to say in between. */
void prepare_to_sleep(struct list_head *queue, bool for_io);
void schedule(void);
/* Sleeps for at most `ns`, and not at all if a signal is pending. */
void sleep_on_timeout(struct list_head *queue, bool for_io, uint64_t ns);
