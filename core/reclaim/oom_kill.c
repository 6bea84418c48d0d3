/*
 * When nothing can be evicted, the only way to get memory is to kill for it.
 * Linux 2.6.31 gives each process a "badness", aiming to free much while losing little
 * work. The process that asked is no more at risk than any other.
 *
 * The score starts from virtual size, so a process that mapped much and touched little
 * can die for another's appetite. 2.6.36 changed to counting frames.
 *
 * A kill is only a signal. The memory comes back when the victim next runs, and exits.
 *
 * Unlike Linux 2.6.31, which waits for a dying process for ever: after a second, this
 * takes it to be stuck and chooses another, much as later kernels do.
 */
#include "reclaim/reclaim.h"
#include "task/task.h"
#include "trace/trace.h"

#define GRACE_NS NSEC_PER_SEC

#define for_each_child(it, parent)                                                     \
    list_for_each_entry(struct task_struct, it, &(parent)->children, sibling)

static uint64_t badness(const struct task_struct *task)
{
    uint64_t cpu_root = int_sqrt(task->cpu_ns / NSEC_PER_SEC / 8);
    uint64_t age_root =
        int_sqrt(int_sqrt((machine->sched.now - task->start_ns) / NSEC_PER_SEC / 1024));
    uint64_t points = task->mm->total_vm;

    /* Each child adds half its size, so the root of a fork bomb stands out. */
    for_each_child(child, task)
        if (child->life == LIFE_RUNNING)
            points += child->mm->total_vm / 2 + 1;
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
    return task->life == LIFE_RUNNING && !(task->traits & TRAIT_OOM_DISABLE);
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
    for_each_child(child, parent)
        if (is_killable(child))
            return child;
    return parent;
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

static bool oom_kill_process(void)
{
    TRACE(out_of_memory, machine->counters.nr_free_pages);

    uint64_t points = 0;
    struct task_struct *worst = select_bad_process(&points);

    if (!worst)
        return false;

    struct task_struct *victim = child_or_self(worst);

    machine->counters.oom_kills++;
    TRACE(oom_kill, victim->mm, worst->mm, points);
    SEND(victim, victim->name->text);
    send_sigkill(victim);
    return true;
}

static bool memory_is_on_its_way(void)
{
    for_each_task(task)
        if (task->life == LIFE_DYING && machine->sched.now - task->died_ns < GRACE_NS)
            return true;
    return false;
}

bool out_of_memory(void)
{
    TRACE_CALL();
    if (!memory_is_on_its_way() && !oom_kill_process())
        return false;
    catch_up();
    if (memory_is_on_its_way())
        sleep_on_timeout(&machine->oom.waiters, /*for_io=*/false, GRACE_NS / 10);
    return true;
}

void oom_init(void)
{
    list_init(&machine->oom.waiters);
    list_init(&machine->oom.victims);
    sched_entity_init(&machine->oom.exiting, run_exits);
}
