/*
 * Kernel code stops where Linux stops: at a held lock, for the disk, for memory. It is
 * a coroutine, entered at a system call or a fault. The host keeps a stopped task's
 * stack, and the task later goes on from the very line where it stood.
 *
 * So whatever was true before a call that may stop has to be protected by a lock or a
 * reference, or else be checked again afterwards.
 *
 * Unlike Linux: other CPUs act only at those calls, never between any two instructions.
 */
#include "machine.h"
#include "task/task.h"
#include "time/lock.h"

/* The host can cancel or save a run only while every task is stopped. */
#define STOP_EVERY 64

void enter_kernel(void (*entry)(void))
{
    struct sched_entity *se = current;

    se->in_kernel = true;
    host_run(&se->kernel, entry);
    se->in_kernel = is_stopped_in_kernel(se);
    BUG_ON(!se->in_kernel && (se->nr_held > 0 || se->locked_page));
}

void stop_task(void)
{
    host_stop();
}

void catch_up(void)
{
    if (try_to_catch_up())
        return;
    current->preemptible = false;
    stop_task();
}

/* The task may have moved to another CPU, or another process may have used this one. */
void schedule(void)
{
    stop_task();
    if (current->mm)
        switch_mm(current->mm);
}

void cond_resched(void)
{
    if (try_to_catch_up() && !need_resched(this_cpu()) &&
        ++machine->sched.resched_calls % STOP_EVERY != 0)
        return;
    current->preemptible = true;
    schedule();
}

void prepare_to_sleep(struct list_head *queue, bool for_io)
{
    /* Whoever spins for that lock might take the CPU that this task needs to wake. */
    BUG_ON(holds_spinlock(current));
    current->slept = true;
    current->preemptible = !current->blocked_on;
    dequeue_task(queue, for_io);
}

void sleep_on(struct list_head *queue, bool for_io)
{
    prepare_to_sleep(queue, for_io);
    schedule();
}

void sleep_on_timeout(struct list_head *queue, bool for_io, uint64_t ns)
{
    if (signal_pending())
        return;
    add_timer(&current->alarm, ns);
    sleep_on(queue, for_io);
}
