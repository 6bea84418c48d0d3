/* The questions about who has how much memory, and who is to do without. */
#include "cgroup/figures.h"
#include "file/file.h"
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "reclaim/v6_1/rules.h"
#include "task/task.h"

void describe_cgroups(void)
{
    for_each_mem_cgroup(memcg)
    {
        SEND(cgroup, memcg->id, memcg->name ? memcg->name->text : "");
        for (uint64_t i = 0; i < NR_MEMCG_FIGURES; i++)
            SEND(number, memcg_figure(memcg, i));
    }
}

void describe_oom_scores(uint32_t cgroup)
{
    for_each_task(task) {
        struct oom_score it = oom_badness(task, machine->cgroups.by_id[cgroup]);

        SEND(oom_candidate, task->pid, task->name->text, task->mm->memcg->id,
             oom_is_killable(task), is_dying(task), it.points, it.resident, it.swapped,
             it.tables, it.mapped, it.children, task->oom_score_adj);
    }
}

static void describe_promise(const struct task_struct *task)
{
    struct promise_record it = {task->pid, task->name->text,
                                .used = task->mm->rss + task->mm->swap_ents};

    for_each_vma(vma, task->mm)
        if (vma->vm_flags & VM_ACCOUNT)
            it.committed += vma_pages(vma);
    send_message(RECORD_promise, &it);
}

void describe_commit(void)
{
    SEND(commit, (enum overcommit)machine->settings.overcommit, vm_commit_limit(),
         machine->scenario.runner->se.refused_pages);
    for_each_task(task)
        describe_promise(task);
}

static void describe_shadow(const struct shadow *shadow)
{
    struct shadow_record it = {
        .file = "",
        .cgroup = shadow->target->id,
        .age = shadow->age,
        .distance = refault_distance(shadow),
        .room = workingset_size(shadow->target, shadow->file != NULL),
        .workingset = shadow->workingset};

    if (shadow->file) {
        it.file = shadow->file->name->text;
        it.index = shadow->index;
    } else {
        it.swap_slot = shadow->index;
        it.pid = swap_slot((uint32_t)shadow->index)->pid;
        it.address = swap_slot((uint32_t)shadow->index)->address;
    }
    send_message(RECORD_shadow, &it);
}

static void describe_newest(const struct list_head *shadows, uint32_t limit)
{
    list_for_each_entry(struct shadow, shadow, shadows, link) {
        if (limit-- == 0)
            return;
        describe_shadow(shadow);
    }
}

void describe_shadows(uint32_t limit)
{
    describe_newest(&machine->shadows.of_files, limit);
    describe_newest(&machine->shadows.of_swap, limit);
}

int64_t score_process(uint64_t pages, int32_t oom_score_adj, uint64_t total_pages)
{
    return oom_points(pages, oom_score_adj, total_pages);
}
