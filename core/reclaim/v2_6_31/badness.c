/*
 * The OOM killer's score in Linux 2.6.31, which aims to free much while losing little
 * work. It starts from virtual size, so a process that mapped much and touched little
 * can die for another's appetite. 2.6.36 changed to counting frames.
 */
#include "reclaim/v2_6_31/rules.h"
#include "task/task.h"

#define for_each_child(it, parent)                                                     \
    list_for_each_entry(struct task_struct, it, &(parent)->children, sibling)

static uint64_t adjusted(const struct task_struct *task, uint64_t points)
{
    uint64_t cpu_root = int_sqrt(task->cpu_ns / NSEC_PER_SEC / 8);
    uint64_t age_root =
        int_sqrt(int_sqrt((machine->sched.now - task->start_ns) / NSEC_PER_SEC / 1024));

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

struct oom_score badness(const struct task_struct *task, uint64_t total_pages)
{
    struct oom_score score = {.mapped = task->mm->total_vm};

    (void)total_pages;
    /* Each child adds half its size, so the root of a fork bomb stands out. */
    for_each_child(child, task)
        if (child->life == LIFE_RUNNING)
            score.children += child->mm->total_vm / 2 + 1;
    score.points = (int64_t)adjusted(task, score.mapped + score.children);
    return score;
}

/* A server's child is one request, but the server is all of them. */
struct task_struct *child_or_self(struct task_struct *parent)
{
    for_each_child(child, parent)
        if (oom_is_killable(child))
            return child;
    return parent;
}
