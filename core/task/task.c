/*
 * The birth and death of a process.
 *
 * Each of its threads is a task of its own, with its own stack, locks and signals
 * (struct sched_entity). They share the address space, and each has a reference to it
 * while it is in the kernel. So an exit or a kill only drops the process's own
 * reference. The memory is freed by whichever task is the last to leave.
 *
 * Unlike Linux: threads have no ids, and this struct stands for their whole group. A
 * spawned process has no program and no stack, and of its kernel structs only the page
 * tables and VMAs use up RAM.
 */
#include "task/task.h"

#include "area/area.h"
#include "file/file.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mmu/pgtable.h"
#include "rmap/rmap.h"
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

static struct mm_struct *mm_alloc(const struct mm_struct *parent,
                                  struct mem_cgroup *memcg)
{
    struct mm_struct *mm = arena_alloc(sizeof(*mm));

    mm->memcg = memcg;
    mm->mm_users = mm->mm_count = 1;
    reset_area_cache(mm);
    mm->dumpable = true;
    mm->start_brk = START_BRK;
    if (pgd_alloc(mm)) {
        if (RMAP_CALL(mm_join, OK, mm, parent) == OK)
            return mm;
        pgd_free(mm);
    }
    arena_free(mm, sizeof(*mm));
    return NULL;
}

static struct task_struct *task_alloc(const struct name *name,
                                      struct task_struct *parent,
                                      struct mem_cgroup *memcg)
{
    struct mm_struct *mm = mm_alloc(parent ? parent->mm : NULL, memcg);

    if (!mm)
        return NULL;
    struct task_struct *task = arena_alloc(sizeof(*task));

    task->pid = ++machine->last_pid;
    task->name = name;
    list_init(&task->children);
    list_init(&task->sibling);
    list_init(&task->wait_chldexit);
    task->start_ns = machine->sched.now;
    task->mm = mm;
    mm->owner = task;
    mm->mmap_sem = lock_create(LOCK_MMAP_SEM, /*sleeps=*/true, name->text, 0);
    mm->page_table_lock = lock_create(LOCK_PAGE_TABLE, /*sleeps=*/false, name->text, 0);
    rb_append(&machine->tasks, &task->registry);
    count_up(&machine->counters.nr_processes, &machine->counters.peak_processes);
    charge(COST_PROCESS);
    return task;
}

static void leave_family(struct task_struct *task)
{
    struct task_struct *parent = find_task(task->parent_pid);

    list_del_init(&task->sibling);
    if (parent && list_empty(&parent->children))
        wake_up_all(&parent->wait_chldexit);
    /* There is no init to adopt the orphans. */
    while (!list_empty(&task->children))
        list_del_init(task->children.next);
}

void mmdrop(struct mm_struct *mm)
{
    struct task_struct *task = mm->owner;

    if (--mm->mm_count > 0)
        return;
    leave_mm(mm);
    /* In this order, since freeing a frame is a step at which a view may look. */
    rb_erase(&machine->tasks, &task->registry, NULL);
    pgd_free(mm);
    lock_put(mm->mmap_sem);
    lock_put(mm->page_table_lock);
    close_files(&task->files);
    labels_free(&task->labels);
    labels_free(&task->former_labels);
    if (task->heap) {
        malloc_state_reset(task->heap);
        arena_free(task->heap, sizeof(*task->heap));
    }
    arena_free(mm, sizeof(*mm));
    arena_free(task, sizeof(*task));
    wake_up_all(&machine->oom.waiters);
}

static noinline void release_task(struct task_struct *task)
{
    TRACE_CALL();
    mmap_write_lock(task->mm);
    exit_mmap(task->mm);
    mmap_unlock(task->mm);
    RMAP_CALL(mm_leave, (void)0, task->mm);
    leave_family(task);
    machine->counters.nr_processes--;
    charge(COST_PROCESS);
    mmdrop(task->mm);
}

void mmput(struct mm_struct *mm)
{
    if (--mm->mm_users == 0)
        release_task(mm->owner);
}

void begin_dying(struct task_struct *task)
{
    task->life = LIFE_DYING;
    task->died_ns = machine->sched.now;
}

struct task_struct *spawn_process(const struct name *name,
                                  const struct heritage *heritage)
{
    TRACE_CALL();
    struct task_struct *task = task_alloc(name, NULL, heritage->memcg);

    if (!task)
        return NULL;
    task->uid = task->xuid = task->mm->owner_uid = heritage->uid;
    task->traits = heritage->traits;
    task->oom_score_adj = heritage->oom_score_adj;
    task->life = LIFE_RUNNING;
    TRACE(spawn, task->mm);
    return task;
}

/* Giving up for a signal is no failure of the fork's. */
static void count_failed_fork(void)
{
    if (!signal_pending())
        machine->counters.failed_forks++;
}

struct task_struct *kernel_clone(struct task_struct *parent, const struct name *name)
{
    TRACE_CALL();
    TRACE(fork, parent->mm);
    struct task_struct *child = task_alloc(name, parent, parent->mm->memcg);

    if (!child) {
        count_failed_fork();
        return NULL;
    }
    child->uid = child->mm->owner_uid = parent->uid;
    /* Along with the uid, or a setuid by another thread could come between them. */
    child->mm->dumpable = parent->mm->dumpable;
    child->xuid = parent->xuid;
    child->traits = parent->traits;
    child->oom_score_adj = parent->oom_score_adj;
    list_add_tail(&child->sibling, &parent->children);
    child->parent_pid = parent->pid;
    labels_copy(&child->labels, &parent->labels);
    child->heap = parent->heap ? malloc_state_dup(parent->heap) : NULL;
    TRACE(fork_child, child->mm, parent->mm);
    if (dup_mmap(child->mm, parent->mm) == OK) {
        child->life = LIFE_RUNNING;
        return child;
    }
    count_failed_fork();
    TRACE(fork_undo, child->mm);
    mmput(child->mm);
    return NULL;
}

void do_exec(struct task_struct *task)
{
    TRACE_CALL();
    TRACE(exec, task->mm);
    exit_mmap(task->mm);
    RMAP_CALL(mm_leave, (void)0, task->mm);
    RMAP_CALL(mm_join, OK, task->mm, NULL);
    if (task->heap)
        malloc_state_reset(task->heap);
    labels_free(&task->former_labels);
    task->former_labels = task->labels;
    task->labels = (struct labels){0};
    /* Only now is nothing left of the old user's. */
    task->xuid = task->uid;
    task->mm->dumpable = true;
}

void do_exit(struct task_struct *task)
{
    TRACE_CALL();
    TRACE(exit, task->mm);
    begin_dying(task);
    /* This task's own reference goes as well as the process's. */
    if (current->task == task) {
        current->task = NULL;
        task->mm->mm_users--;
    }
    mmput(task->mm);
}

bool wait_for_children(struct task_struct *task)
{
    if (list_empty(&task->children))
        return false;
    catch_up();
    if (!list_empty(&task->children) && !signal_pending())
        sleep_on(&task->wait_chldexit, /*for_io=*/false);
    return true;
}
