/* Processes. */
#pragma once

#include "machine.h"
#include "mm/mm_types.h"

struct task_struct {
    uint32_t pid, parent_pid; /* a spawned process has parent 0 */
    uint32_t uid;
    const struct name *name;
    struct mm_struct *mm;
    uint64_t min_flt, maj_flt;
    struct rb_node registry; /* in machine->tasks */
    struct labels labels;
};

#define for_each_task(task)                                                            \
    rb_for_each_entry(struct task_struct, task, &machine->tasks, registry)

/* Each returns the new process, or NULL if memory ran out. */
struct task_struct *spawn_process(const struct name *name, uint32_t uid);
struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name);

/* Leaves it with an empty address space, as there is no program to load. */
void do_exec(struct task_struct *task);
void do_exit(struct task_struct *task);
