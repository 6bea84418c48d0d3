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
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

#define for_each_child(it, parent)                                                     \
    list_for_each_entry(struct task_struct, it, &(parent)->children, sibling)

static uint64_t badness(const struct task_struct *task)
{
    uint64_t cpu_root = int_sqrt(task->cpu_ns / NSEC_PER_SEC / 8);
    uint64_t age_root =
        int_sqrt(int_sqrt((machine->sched.now - task->start_ns) / NSEC_PER_SEC / 1024));
    uint64_t points = task->mm->total_vm;

    /* Each child adds half its size, so the root of a fork bomb stands out. */
    for_each_child(child, task) points += child->mm->total_vm / 2 + 1;
    /* Much work done, or a long life, suggests that it is not the runaway. */
    if (cpu_root > 0)
        points /= cpu_root;
    if (age_root > 0)
        points /= age_root;
    if (task->traits & TRAIT_NICE)
        points *= 2;
    /* Root may be running the system, and may be driving hardware: divide for each. */
    return task->uid == 0 ? points / 4 / 4 : points;
}

static bool is_killable(const struct task_struct *task)
{
    return !(task->traits & TRAIT_OOM_DISABLE);
}

static struct task_struct *select_bad_process(uint64_t *most)
{
    TRACE_CALL();
    struct task_struct *worst = NULL;

    for_each_task(task) {
        if (!is_killable(task))
            continue;
        uint64_t points = badness(task);

        TRACE(oom_score, task->mm, points, task->mm->total_vm);
        if (!worst || points > *most) {
            worst = task;
            *most = points;
        }
    }
    return worst;
}

/* A server's child is one request, but the server is all of them. */
static struct task_struct *child_or_self(struct task_struct *parent)
{
    for_each_child(child, parent) if (is_killable(child)) return child;
    return parent;
}

bool out_of_memory(void)
{
    TRACE_CALL();
    TRACE(out_of_memory, machine->counters.nr_free_pages);
    uint64_t points = 0;
    struct task_struct *worst = select_bad_process(&points);

    if (!worst)
        return false;
    struct task_struct *victim = child_or_self(worst);

    machine->counters.oom_kills++;
    TRACE(oom_kill, victim->mm, worst->mm, points);
    SEND(victim, victim->name->text);
    kill_process(victim);
    return true;
}
