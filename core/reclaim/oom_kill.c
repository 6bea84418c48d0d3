/*
 * When nothing can be evicted, the only way to get memory is to kill for it.
 * Each process gets a "badness" (v2_6_31/badness.c, v6_1/design.c), and the worst
 * dies. The process that asked is no more at risk than any other. If it is a cgroup
 * that has run out, only that group's processes are candidates.
 *
 * A kill is only a signal. The memory comes back when the victim next runs, and exits.
 *
 * Unlike Linux 2.6.31, which waits for a dying process for ever: after a second, this
 * takes it to be stuck and chooses another, much as later kernels do.
 */
#include "cgroup/memcontrol.h"
#include "mm/overcommit.h"
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

#define GRACE_NS NSEC_PER_SEC

bool oom_is_killable(const struct task_struct *task)
{
    return task->life == LIFE_RUNNING && !(task->traits & TRAIT_OOM_DISABLE) &&
           task->oom_score_adj != OOM_SCORE_ADJ_MIN;
}

struct oom_score oom_badness(const struct task_struct *task,
                             const struct mem_cgroup *target)
{
    uint64_t swap = machine->settings.swappiness ? total_swap() : 0;

    return machine->reclaim->badness(
        task, mem_cgroup_is_root(target) ? total_memory() : target->max + swap);
}

static struct task_struct *select_bad_process(const struct mem_cgroup *target,
                                              int64_t *most)
{
    TRACE_CALL();
    struct task_struct *worst = NULL;

    for_each_task(task) {
        if (!oom_is_killable(task) ||
            !mem_cgroup_is_descendant(task->mm->memcg, target))
            continue;
        int64_t points = oom_badness(task, target).points;

        TRACE(oom_score, task->mm, points, task->mm->total_vm);
        if (!worst || points > *most ||
            (points == *most && machine->reclaim->last_wins_tie)) {
            worst = task;
            *most = points;
        }
    }
    return worst;
}

static void exit_victims_main(void)
{
    struct list_head *victims = &machine->oom.victims;

    for (;;) {
        while (!list_empty(victims)) {
            struct task_struct *task =
                list_first_entry(victims, struct task_struct, victim);

            list_del(&task->victim);
            current->thread = task->name;
            mmput(task->mm);
        }
        current->idle = true;
        catch_up();
        if (list_empty(victims))
            sleep_on(NULL, /*for_io=*/false);
        current->idle = false;
    }
}

static void run_exits(void)
{
    enter_kernel(exit_victims_main);
}

static void send_sigkill(struct task_struct *victim)
{
    begin_dying(victim);
    names_killed(victim);
    /* One of them may be the victim, or be tracing it. */
    wake_up_all(&machine->oom.waiters);
    if (victim->mm->mm_users > 1) {
        victim->mm->mm_users--; /* the last of its tasks to leave will do the rest */
        return;
    }
    list_add_tail(&victim->victim, &machine->oom.victims);
    wake_up_process(&machine->oom.exiting);
}

static bool oom_kill_process(struct mem_cgroup *target)
{
    target->events.oom++;
    TRACE(out_of_memory, machine->counters.nr_free_pages,
          target->name ? target->name->text : "");

    int64_t points = 0;
    struct task_struct *worst = select_bad_process(target, &points);

    if (!worst)
        return false;

    struct task_struct *victim =
        machine->reclaim->victim_for ? machine->reclaim->victim_for(worst) : worst;

    machine->counters.oom_kills++;
    victim->mm->memcg->events.oom_kill++;
    TRACE(oom_kill, victim->mm, worst->mm, points);
    SEND(victim, victim->name->text);
    send_sigkill(victim);
    return true;
}

static bool memory_is_on_its_way(const struct mem_cgroup *target)
{
    for_each_task(task)
        if (task->life == LIFE_DYING && machine->sched.now - task->died_ns < GRACE_NS &&
            mem_cgroup_is_descendant(task->mm->memcg, target))
            return true;
    return false;
}

bool out_of_memory(struct mem_cgroup *target)
{
    TRACE_CALL();
    if (!memory_is_on_its_way(target) && !oom_kill_process(target))
        return false;
    catch_up();
    if (memory_is_on_its_way(target))
        sleep_on_timeout(&machine->oom.waiters, /*for_io=*/false, GRACE_NS / 10);
    return true;
}

void oom_init(void)
{
    list_init(&machine->oom.waiters);
    list_init(&machine->oom.victims);
    sched_entity_init(&machine->oom.exiting, run_exits);
}
