/*
 * The birth and death of a process.
 *
 * Unlike Linux: a process is only its address space. A spawned one has no program and
 * no stack, and of its kernel structs only the page tables and VMAs use up RAM. What
 * the scheduler runs is its lines in the scenario (scenario/parallel.c), so a thread is
 * only another name for it, with lines of its own.
 */
#include "task/task.h"

#include "file/file.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "time/costs.h"
#include "trace/trace.h"

static uint32_t pid_of(const struct rb_node *node)
{
    return container_of(node, struct task_struct, registry)->pid;
}

struct task_struct *first_task_from(uint32_t pid)
{
    return container_of(rb_first_from(&machine->tasks, pid, pid_of), struct task_struct,
                        registry);
}

struct task_struct *find_task(uint32_t pid)
{
    struct task_struct *task = first_task_from(pid);

    return task && task->pid == pid ? task : NULL;
}

static struct task_struct *task_alloc(const struct name *name, uint32_t uid,
                                      uint32_t traits)
{
    struct mm_struct *mm = arena_alloc(sizeof(*mm));

    if (!pgd_alloc(mm)) {
        arena_free(mm, sizeof(*mm));
        return NULL;
    }
    struct task_struct *task = arena_alloc(sizeof(*task));

    task->pid = ++machine->last_pid;
    task->name = name;
    task->uid = uid;
    task->traits = traits;
    task->start_ns = machine->sched.now;
    task->mm = mm;
    mm->owner = task;
    rb_append(&machine->tasks, &task->registry);
    charge(COST_PROCESS);
    return task;
}

static void release_task(struct task_struct *task)
{
    TRACE_CALL();
    exit_mmap(task->mm);
    leave_mm(task->mm);
    pgd_free(task->mm);
    rb_erase(&machine->tasks, &task->registry, NULL);
    charge(COST_PROCESS);
    close_files(task->files);
    labels_free(&task->labels);
    arena_free(task->mm, sizeof(*task->mm));
    arena_free(task, sizeof(*task));
}

struct task_struct *spawn_process(const struct name *name, uint32_t uid,
                                  uint32_t traits)
{
    TRACE_CALL();
    struct task_struct *task = task_alloc(name, uid, traits);

    if (task)
        TRACE(spawn, task->mm);
    return task;
}

struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name)
{
    TRACE_CALL();
    TRACE(fork, parent->mm);
    struct task_struct *child = task_alloc(name, parent->uid, parent->traits);

    if (!child)
        return NULL;
    child->parent_pid = parent->pid;
    labels_copy(&child->labels, &parent->labels);
    TRACE(fork_child, child->mm, parent->mm);
    if (dup_mmap(child->mm, parent->mm) == OK)
        return child;

    TRACE(fork_undo, child->mm);
    release_task(child);
    return NULL;
}

void do_exec(struct task_struct *task)
{
    TRACE_CALL();
    TRACE(exec, task->mm);
    exit_mmap(task->mm);
    labels_free(&task->labels);
    task->labels = (struct labels){0};
}

void do_exit(struct task_struct *task)
{
    TRACE_CALL();
    TRACE(exit, task->mm);
    release_task(task);
}

void kill_process(struct task_struct *task)
{
    TRACE_CALL();
    names_killed(task);
    release_task(task);
}
