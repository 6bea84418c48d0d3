/*
 * The birth and death of a process.
 *
 * Unlike Linux: a process is only its address space. A spawned one has no program and
 * no stack, and of its kernel structs only the page tables and VMAs use up RAM. Its
 * threads have no state of their own, so each is only another name for it
 * (scenario/processes.c).
 */
#include "task/task.h"

#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "trace/trace.h"

static struct task_struct *task_alloc(const struct name *name, uint32_t uid)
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
    task->mm = mm;
    mm->owner = task;
    rb_append(&machine->tasks, &task->registry);
    return task;
}

static void release_task(struct task_struct *task)
{
    TRACE_CALL();
    exit_mmap(task->mm);
    leave_mm(task->mm);
    pgd_free(task->mm);
    rb_erase(&machine->tasks, &task->registry, NULL);
    labels_free(&task->labels);
    arena_free(task->mm, sizeof(*task->mm));
    arena_free(task, sizeof(*task));
}

struct task_struct *spawn_process(const struct name *name, uint32_t uid)
{
    TRACE_CALL();
    struct task_struct *task = task_alloc(name, uid);

    if (task)
        TRACE(spawn, task->mm);
    return task;
}

struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name)
{
    TRACE_CALL();
    TRACE(fork, parent->mm);
    struct task_struct *child = task_alloc(name, parent->uid);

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
