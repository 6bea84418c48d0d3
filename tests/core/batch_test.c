/*
 * A run that nobody watches takes shortcuts (docs/architecture.md lists them). At any
 * operation, it must have left the machine just as a traced run, which takes none.
 */
#include <stdlib.h>

#include "emit.h"
#include "fuzz.h"
#include "trace/trace.h"

#define MOST_TASKS 6
#define REGION_PAGES 90
#define LOOKS 24

enum region { PRIVATE, SHARED, FILE_PRIVATE, FILE_SHARED, NR_REGIONS };

static void on_pages(enum verb verb, int who)
{
    uint32_t first = random_below(2) ? 0 : random_below(REGION_PAGES);

    begin(verb, who);
    name('a' + (int)random_below(NR_REGIONS) * (int)random_below(2), OP_RANGE);
    if (first)
        EMIT(OP_PUSH, first, OP_PUSH, first + 1 + random_below(REGION_PAGES - first),
             OP_SLICE);
}

static void any_line(int *born)
{
    static const enum verb others[] = {VERB_TOUCH,    VERB_FETCH,   VERB_MPROTECT,
                                       VERB_MPROTECT, VERB_MADVISE, VERB_MLOCK};
    int who = (int)random_below(*born);
    uint32_t deed = random_below(20);

    if (deed < 4 && *born < MOST_TASKS) {
        begin(deed ? VERB_FORK : VERB_THREAD, who);
        name('p' + (*born)++, OP_NEW_PROCESS);
    } else if (deed == 4) {
        begin(random_below(2) ? VERB_COMPUTE : VERB_SLEEP, who);
        operand(OPERAND_SIZE,
                random_below(2) ? 1 + random_below(9000) : TIMESLICE_NS - 999);
    } else if (deed == 5) {
        begin(VERB_RECLAIM, who);
        operand(OPERAND_SIZE, PAGES(random_below(40)));
    } else {
        on_pages(deed < 9    ? others[random_below(6)]
                 : deed < 13 ? VERB_WRITE
                             : VERB_READ,
                 who);
        operand(OPERAND_VALUE, random_below(3));
        operand(OPERAND_PROT,
                random_below(3) ? RW | VM_EXEC : random_below(2) * VM_READ);
    }
    end();
}

/* Each region lies across the end of a page table. */
static void set_up(void)
{
    begin(VERB_FILE, NOBODY);
    name('x', OP_NEW_FILE);
    operand(OPERAND_SIZE, PAGES(REGION_PAGES));
    end();
    begin(VERB_SPAWN, NOBODY);
    name('p', OP_NEW_PROCESS);
    end();
    for (int region = 0; region < NR_REGIONS; region++) {
        begin(VERB_MMAP, 0);
        name('a' + region, OP_NEW_LABEL);
        if (region >= FILE_PRIVATE)
            name('x', OP_FILE);
        operand(OPERAND_SIZE, PAGES(REGION_PAGES));
        operand(OPERAND_PROT, RW | VM_EXEC);
        operand(OPERAND_FLAGS, MAP_FIXED | (region % 2 ? MAP_SHARED : 0));
        operand(OPERAND_TARGET, HEAP + PAGES(1024 * region - 30));
        end();
    }
    begin(VERB_WRITE, 0);
    name('a' + PRIVATE, OP_RANGE);
    operand(OPERAND_VALUE, 7);
    end();
}

static const int64_t *any_program(void)
{
    const int64_t *program = begin_program();
    int born = 1;

    set_up();
    in_parallel = true;
    for (int line = 0; line < 60; line++)
        any_line(&born);
    EMIT(OP_PUSH, random_below(4) ? 0 : 5 * NSEC_PER_MSEC, OP_JOIN, OP_JOINED);
    in_parallel = false;
    begin(VERB_EXEC, 0);
    end();
    EMIT(OP_END);
    return program;
}

static uint64_t digest;

static void mix(const void *start, size_t size)
{
    for (size_t i = 0; i + sizeof(uint32_t) <= size; i += sizeof(uint32_t)) {
        uint32_t word;

        memcpy(&word, (const char *)start + i, sizeof(word));
        digest = (digest ^ word) * 0x100000001b3;
    }
}

#define MIX(value) mix(&(value), sizeof(value))

static void mix_runner(const struct runner *runner)
{
    MIX(runner->command);
    mix(&(int){runner->se.preemptible}, sizeof(int));
    mix(&runner->se.new_page, sizeof(void *));
    MIX(runner->se.faults);
    MIX(runner->se.cow_copies);
}

static uint64_t digest_of_machine(void)
{
    digest = 0;
    MIX(machine->counters);
    MIX(machine->costs);
    MIX(machine->locks);
    list_for_each_entry(struct lock, lock, &machine->locks.all, registry)
        MIX(lock->stat);
    mix(&machine->sched, offsetof(struct scheduler, interrupt_stack));
    mix(&machine->sched.charged, 4 * sizeof(uint64_t));
    mix(&machine->scenario, offsetof(struct scenario, main));
    mix(&machine->scenario.runner, sizeof(void *));
    MIX(machine->scenario.last_address);
    mix_runner(&machine->scenario.main);
    for_each_runner(runner)
        mix_runner(runner);
    for_each_cpu(cpu) {
        MIX(*cpu);
        for_each_tlb_entry(entry, cpu)
            MIX(*entry);
    }
    for_each_task(task) {
        MIX(*task);
        MIX(*task->mm);
    }
    for (pfn_t pfn = 0; pfn < machine->zone.first_unused; pfn++) {
        const struct page *page = pfn_to_page(pfn);

        MIX(*page);
        if (page->use == FRAME_TABLE && page->refcount > 0 && page->pte.lock)
            mix(page->table, PAGE_SIZE);
    }
    return digest;
}

/* The last look is `rest` operations on. Returns how many steps they all took. */
static uint64_t run_and_look(struct settings settings, const int64_t *program,
                             uint64_t seed, uint32_t rest, uint64_t digests[LOOKS])
{
    uint64_t steps = 0;

    boot_with(settings, program);
    for (int look = 0; look < LOOKS; look++) {
        uint32_t left = look == LOOKS - 1 ? rest : next_random(&seed) % 400;

        for (; left > 0 && machine->scenario.progress == PROGRESS_RUNNING; steps++)
            left -= scenario_step(left);
        digests[look] = digest_of_machine();
    }
    return steps;
}

static struct settings any_machine(enum arch_id arch, uint32_t run)
{
    struct settings s = default_settings();

    s.arch = arch;
    s.rmap = run % NR_RMAPS;
    s.cpus = 1 + random_below(4);
    s.ram = PAGES(random_below(4) ? 1200 : 400);
    s.swap = PAGES(2000);
    s.tlb_sets = random_below(2) ? 64 : 256;
    s.tlb_ways = random_below(8) ? 1 : 2;
    s.fault_around = PAGES(16);
    s.disk = random_below(3);
    s.reclaim = random_below(NR_RECLAIMS);
    s.overcommit = OVERCOMMIT_ALWAYS;
    return s;
}

TEST(batches_leave_the_machine_as_a_traced_run_does)
{
    const char *asked = getenv("STRESS_RUNS");
    uint32_t runs = asked ? (uint32_t)strtoul(asked, NULL, 10) : 15;

    events_are_ignored = true;
    for (enum arch_id arch = 0; arch < NR_ARCHS; arch++) {
        uint64_t traced_steps = 0, steps = 0, traced[LOOKS], batched[LOOKS];

        for (uint32_t run = 0; run < runs; run++) {
            seed_random(run * NR_ARCHS + arch);

            struct settings settings = any_machine(arch, run);
            const int64_t *program = any_program();

            observer.tracing = true;
            traced_steps += run_and_look(settings, program, run, UINT32_MAX, traced);
            observer.tracing = false;
            steps += run_and_look(settings, program, run, UINT32_MAX, batched);
            EXPECT(machine->scenario.progress == PROGRESS_FINISHED);
            EXPECT_SOUND();
            EXPECT(memcmp(traced, batched, sizeof(traced)) == 0);
        }
        /* Or no batch ran. MIPS loads its TLB in pairs, so only its PTEs are batched.
         */
        EXPECT(arch == ARCH_MIPS32 || steps < traced_steps * 9 / 10);
    }
    events_are_ignored = false;
}

/* These have cgroups, failing allocations, MAP_NOZERO and the OOM killer too. */
TEST(shortcuts_change_nothing_in_random_programs)
{
    const char *asked = getenv("STRESS_RUNS");
    uint64_t runs = asked ? strtoul(asked, NULL, 10) : 600, traced[LOOKS], quick[LOOKS];
    uint8_t bytes[400];

    events_are_ignored = true;
    for (uint64_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < sizeof(bytes); i++)
            bytes[i] = (uint8_t)random_below(256);
        choose_from(bytes, sizeof(bytes));

        struct settings settings = choose_settings();
        const int64_t *program = choose_program(&settings);

        observer.tracing = true;
        run_and_look(settings, program, run, 0, traced);
        observer.tracing = false;
        run_and_look(settings, program, run, 0, quick);
        EXPECT(memcmp(traced, quick, sizeof(traced)) == 0);
    }
    events_are_ignored = false;
}
