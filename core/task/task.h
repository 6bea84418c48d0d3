/* Processes. */
#pragma once

#include "lib/xarray.h"
#include "machine.h"
#include "mm/mm_types.h"

/* What sways the OOM killer. A child inherits them. */
enum trait { TRAIT_NICE = 1, TRAIT_OOM_DISABLE = 2 };

struct task_struct {
    uint32_t pid, parent_pid; /* a spawned process has parent 0 */
    uint32_t uid, xuid;       /* see cred.c */
    uint32_t traits;
    struct list_head children, sibling; /* the living, oldest first */
    struct list_head wait_chldexit;     /* its threads that wait for those to end */
    const struct name *name;
    struct mm_struct *mm;
    struct xarray files; /* its open_files, by the id of the file */
    uint64_t min_flt, maj_flt;
    uint64_t start_ns, cpu_ns;
    struct rb_node registry; /* in machine->tasks */
    struct labels labels;
};

#define for_each_task(task)                                                            \
    rb_for_each_entry(struct task_struct, task, &machine->tasks, registry)

/* The first process whose pid is `pid` or more; the one with just that pid. Or NULL. */
struct task_struct *first_task_from(uint32_t pid);
struct task_struct *find_task(uint32_t pid);

/* Each returns the new process, or NULL if memory ran out. */
struct task_struct *spawn_process(const struct name *name, uint32_t uid,
                                  uint32_t traits);
struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name);

/* Leaves it with an empty address space, as there is no program to load. */
void do_exec(struct task_struct *task);
void do_exit(struct task_struct *task);
/* Returns true if the caller has had to go to sleep, and should ask again on waking. */
bool wait_for_children(struct name *caller);
/* Ends a process that did not ask to. */
void kill_process(struct task_struct *task);
