/*
 * Runs a compiled scenario under the sanitizers, with tracing and the checker on. The
 * input is the settings and then the program, as words. The output is the kind of each
 * event on one line, and the counters and clock on another, to compare with the WASM.
 */
#include <inttypes.h>
#include <stdio.h>

#include "harness.h"
#include "inspect/inspect.h"
#include "trace/trace.h"

static int64_t program[1 << 20];

bool events_are_ignored;

/* Asks every question, so that the sanitizers see the inspector at every tracepoint. */
void host_event(int kind)
{
    if (events_are_ignored)
        return;
    printf("%d ", kind);
    describe_event();
    describe_machine();
    describe_command();
    describe_tlb();
    describe_zone();
    describe_cpus();
    for (uint32_t cpu = 0; cpu < machine->settings.cpus; cpu++)
        describe_stand(cpu);
    describe_locks(false);
    describe_profile();
    for (uint32_t list = 0; list < NR_LRU_LISTS; list++)
        describe_lru(machine->cgroups.count - 1, list, 4, list % 2);
    describe_cgroups();
    describe_oom_scores(machine->cgroups.count - 1);
    describe_commit();
    describe_shadows(4);
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        describe_mappers(pfn, 0, 4);
        describe_rmap(pfn, 8);
    }
    describe_tasks(0, UINT32_MAX);
    for_each_task(task) {
        describe_vmas(task->pid, 0, UINT32_MAX);
        for_each_vma(vma, task->mm) {
            describe_chain(task->pid, vma->vm_start);
            describe_label(task->pid, vma->vm_start);
            describe_walk(task->pid, vma->vm_start);
            describe_entries(task->pid, vma->vm_start, vma->vm_end);
        }
    }
    for (uint32_t id = 1; id <= machine->last_anon_vma_id; id++)
        describe_anon_vma(id, UINT32_MAX);
}

void (*on_record)(const struct message *record);

void host_record(const struct message *record)
{
    EXPECT(record->count > 0);
    if (on_record)
        on_record(record);
}

int replay(void)
{
    struct settings settings;

    EXPECT(fread(&settings, sizeof(settings), 1, stdin) == 1);
    EXPECT(fread(program, sizeof(program[0]), ARRAY_SIZE(program), stdin) > 0);
    boot_with(settings, program);
    observer.tracing = observer.reporting = observer.lanes = true;
    observer.values = UINT32_MAX;
    while (scenario_run(1) == PROGRESS_RUNNING)
        EXPECT_SOUND();
    puts("");
    for (uint64_t i = 0; i < NR_COUNTERS; i++)
        printf("%" PRIu64 " ", counter_at(&machine->counters, i));
    printf("%" PRIu64, machine->sched.now);
    return 0;
}
