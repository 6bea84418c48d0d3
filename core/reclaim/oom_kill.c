/*
 * When nothing can be evicted, the only way to get memory is to kill for it.
 * Linux 2.6.31 gives each process a "badness", aiming to free much while losing little
 * work. The process that asked is no more at risk than any other.
 *
 * The score starts from virtual size, so a process that mapped much and touched little
 * can die for another's appetite. 2.6.36 changed to counting frames.
 *
 * Unlike Linux: the victim exits at once, where Linux sends SIGKILL and waits.
 */
#include "mm/vma.h"
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

static uint64_t total_vm(const struct task_struct *task)
{
    uint64_t pages = 0;

    for_each_vma(vma, task->mm)
        pages += vma_pages(vma);
    return pages;
}

/* Each child adds half its size to its parent's, so a fork bomb's root stands out. */
static void add_up_sizes(void)
{
    /* Tasks come in order of pid, so a parent has its size before its children add. */
    for_each_task(task) {
        struct task_struct *parent = find_task(task->parent_pid);

        task->oom_points = total_vm(task);
        if (parent)
            parent->oom_points += task->oom_points / 2 + 1;
    }
}

static uint64_t badness(const struct task_struct *task)
{
    uint64_t cpu_seconds = task->cpu_ns / NSEC_PER_SEC;
    uint64_t age_seconds = (machine->sched.now - task->start_ns) / NSEC_PER_SEC;
    uint64_t points = task->oom_points;

    /* Much work done, or a long life, suggests that it is not the runaway. */
    points /= MAX(int_sqrt(cpu_seconds / 8), 1);
    points /= MAX(int_sqrt(int_sqrt(age_seconds / 1024)), 1);
    if (task->traits & TRAIT_NICE)
        points *= 2;
    /* Root may be running the system, and may be driving hardware: divide for each. */
    return task->uid == 0 ? points / 4 / 4 : points;
}

static bool is_killable(const struct task_struct *task)
{
    return !(task->traits & TRAIT_OOM_DISABLE);
}

static struct task_struct *select_bad_process(void)
{
    TRACE_CALL();
    struct task_struct *worst = NULL;

    add_up_sizes();
    for_each_task(task) {
        if (!is_killable(task))
            continue;
        task->oom_points = badness(task);
        TRACE(oom_score, task->mm, task->oom_points, total_vm(task));
        if (!worst || task->oom_points > worst->oom_points)
            worst = task;
    }
    return worst;
}

/* A server's child is one request, but the server is all of them. */
static struct task_struct *child_or_self(struct task_struct *parent)
{
    for_each_task(task)
        if (task->parent_pid == parent->pid && is_killable(task))
            return task;
    return parent;
}

bool out_of_memory(void)
{
    TRACE_CALL();
    TRACE(out_of_memory, machine->counters.nr_free_pages);
    struct task_struct *worst = select_bad_process();

    if (!worst)
        return false;
    struct task_struct *victim = child_or_self(worst);

    machine->counters.oom_kills++;
    TRACE(oom_kill, victim->mm, worst->mm, worst->oom_points);
    SEND(victim, victim->name->text);
    kill_process(victim);
    return true;
}
