/* Processes. */
#pragma once

#include "lib/xarray.h"
#include "libc/malloc.h"
#include "machine.h"
#include "mm/mm_types.h"

enum trait { TRAIT_NICE = 1, TRAIT_OOM_DISABLE = 2 };

#define OOM_SCORE_ADJ_MIN (-1000)

/* What a spawned process starts with, and a child inherits. */
struct heritage {
    uint32_t uid, traits;
    int32_t oom_score_adj;
    struct mem_cgroup *memcg;
};

/* fork may still be building it, and nobody can kill it until that is over. */
enum life { LIFE_NEW, LIFE_RUNNING, LIFE_DYING };

struct task_struct {
    uint32_t pid, parent_pid; /* a spawned process has parent 0 */
    uint32_t uid, xuid;       /* see cred.c */
    uint32_t traits;          /* these two sway the OOM killer */
    int32_t oom_score_adj;
    enum life life;
    struct list_head victim;            /* in machine->oom.victims */
    struct list_head children, sibling; /* the living, oldest first */
    struct list_head wait_chldexit;     /* its threads that wait for those to end */
    const struct name *name;
    struct mm_struct *mm;
    struct xarray files; /* its open_files, by the id of the file */
    uint64_t min_flt, maj_flt;
    uint64_t start_ns, cpu_ns, died_ns;
    struct rb_node registry;   /* in machine->tasks */
    struct malloc_state *heap; /* its C library's; NULL until it calls that */
    struct labels labels;
    struct labels
        former_labels; /* from before its last exec, which a tracer may still use */
};

#define for_each_task(task)                                                            \
    rb_for_each_entry(struct task_struct, task, &machine->tasks, registry)

/* The first process whose pid is `pid` or more; the one with just that pid. Or NULL. */
struct task_struct *first_task_from(uint32_t pid);
struct task_struct *find_task(uint32_t pid);

/* Each returns the new process, or NULL if memory ran out. */
struct task_struct *spawn_process(const struct name *name,
                                  const struct heritage *heritage);
struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name);

/* Under mmap_sem. Leaves the address space empty, as there is no program to load. */
void do_exec(struct task_struct *task);
void do_exit(struct task_struct *task);
/* From now on its tasks leave the kernel as soon as they can, and never come back. */
void begin_dying(struct task_struct *task);

/* Returns true if the caller has slept, and should ask again. */
bool wait_for_children(struct task_struct *task);

/* A user keeps the VMAs and pages. The last to go tears them down, and so may stop. */
static inline void mmget(struct mm_struct *mm)
{
    mm->mm_users++;
}

void mmput(struct mm_struct *mm);

/* These keep only the structs, and the top page table. */
static inline void mmgrab(struct mm_struct *mm)
{
    mm->mm_count++;
}

void mmdrop(struct mm_struct *mm);

static inline bool is_dying(const struct task_struct *task)
{
    return task && task->life == LIFE_DYING;
}

static inline bool fatal_signal_pending(void)
{
    return current->killed || is_dying(current->task) || is_dying(current->tracee);
}

static inline bool signal_pending(void)
{
    return current->interrupted || fatal_signal_pending();
}
