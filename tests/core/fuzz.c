/* Runs arbitrary programs with the checker on. `npm run fuzz` steers them by coverage.
 */
#include <stdlib.h>

#include "fuzz.h"

#include "trace/trace.h"

#define MAX_OPERATIONS 1500
/* Asking every question at each tracepoint is slow. */
#define MAX_TRACED_OPERATIONS 60

static const uint8_t *next_byte, *last_byte;

void choose_from(const uint8_t *bytes, size_t size)
{
    next_byte = bytes;
    last_byte = bytes + size;
}

bool choices_left(void)
{
    return next_byte < last_byte;
}

uint32_t choose(uint32_t limit)
{
    return choices_left() ? *next_byte++ % limit : 0;
}

static void choose_designs(struct settings *s)
{
    s->arch = choose(NR_ARCHS);
    s->rmap = choose(NR_RMAPS);
    s->era = choose(4);
    s->file_rmap = choose(3);
    s->anon_vma_lock = choose(3);
    s->unmapped_area = choose(2);
    s->layout = choose(2);
    s->anon_vma_reuse = choose(2);
    s->rmap_early_exit = choose(2);
    s->exec_protect = choose(2);
    s->use_once_first = choose(2);
    s->highpte = choose(2);
    s->reclaim = choose(NR_RECLAIMS);
    s->disk = choose(3);
    s->allocator = choose(2);
    s->overcommit = CHOOSE_ONE(OVERCOMMIT_ALWAYS, OVERCOMMIT_HEURISTIC,
                               OVERCOMMIT_ALWAYS, OVERCOMMIT_NEVER);
}

struct settings choose_settings(void)
{
    struct settings s = default_settings();

    choose_designs(&s);
    s.ram = PAGES(CHOOSE_ONE(200, 64, 40, 28, 20, 12, 2));
    s.swap = PAGES(CHOOSE_ONE(64, 64, 8, 2, 1, 0));
    s.cpus = CHOOSE_ONE(1, 2, 4);
    s.readahead = PAGES(CHOOSE_ONE(0, 0, 1, 4, 32));
    s.swappiness = CHOOSE_ONE(60, 0, 100);
    s.swap_cluster_max = CHOOSE_ONE(32, 1, 4, 1024);
    s.nr_requests = CHOOSE_ONE(0, 0, 1, 4);
    s.min_free_kbytes = CHOOSE_ONE(0, 0, 4, s.ram / 2048);
    s.max_map_count = CHOOSE_ONE(65530, 65530, 65530, 8, 4);
    s.cache_line = CHOOSE_ONE(32, 64, 128);
    s.cache_colour = PAGES(CHOOSE_ONE(0, 0, 1, 4, 1 << 18));
    s.fault_around = PAGES(CHOOSE_ONE(0, 4, 16, 512));
    s.stack_guard_gap = PAGES(CHOOSE_ONE(1, 0, 256));
    s.low_memory = PAGES(CHOOSE_ONE(1000, 1000, 1000, 24, 12, 0));
    return s;
}

static void turn_huge_pages_on(struct settings *s)
{
    s->thp = CHOOSE_ONE(THP_ALWAYS, THP_ALWAYS, THP_MADVISE);
    s->allocator = ALLOCATOR_BUDDY;
    s->arch = CHOOSE_ONE(ARCH_X86_64, ARCH_ARM64);
    s->rmap = RMAP_ANON_VMA_CHAIN;
    s->era = ERA_6_1;
    s->ram = PAGES(CHOOSE_ONE(2100, 1600, 1100, 3000));
    s->swap = PAGES(CHOOSE_ONE(4096, 4096, 600, 0));
    s->min_free_kbytes = CHOOSE_ONE(0, 0, 1000);
    s->tlb_ways = CHOOSE_ONE(1, 4);
}

static void run_choices(bool traced, bool huge)
{
    struct settings settings = choose_settings();
    int most = traced ? MAX_TRACED_OPERATIONS : MAX_OPERATIONS;

    if (huge)
        turn_huge_pages_on(&settings);
    boot_with(settings, choose_program(&settings));
    observer.tracing = observer.reporting = observer.lanes = traced;
    for (int done = 0; done < most && scenario_run(1) == PROGRESS_RUNNING; done++)
        /* That era's reverse map is wrong on purpose, but must still not crash. */
        if (settings.era != ERA_2_6_34_RC1 && (!huge || done < 200 || done % 23 == 0))
            EXPECT_SOUND();
    observer = (struct observer){0};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    choose_from(bytes, size);
    uint32_t kind = choose(16);

    run_choices(/*traced=*/kind == 15, /*huge=*/kind == 14);
    return 0;
}

/* STRESS_RUNS asks for more. Returns the mean number of commands begun. */
static uint64_t run_random_programs(uint64_t runs, bool huge, struct counters *totals)
{
    const char *asked = getenv("STRESS_RUNS");
    uint8_t bytes[400];
    uint64_t commands = 0;

    runs = asked ? strtoul(asked, NULL, 10) : runs;
    for (uint64_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < sizeof(bytes); i++)
            bytes[i] = (uint8_t)random_below(256);
        choose_from(bytes, sizeof(bytes));
        run_choices(/*traced=*/false, huge);
        commands += machine->scenario.commands_begun;
        totals->thp_fault_alloc += machine->counters.thp_fault_alloc;
        totals->thp_fault_fallback += machine->counters.thp_fault_fallback;
        totals->thp_split_pmd += machine->counters.thp_split_pmd;
        totals->thp_split_page += machine->counters.thp_split_page;
    }
    return commands / MAX(runs, 1);
}

TEST(random_programs_keep_every_invariant)
{
    /* Or the programs end at early mistakes, and test nothing. */
    EXPECT(run_random_programs(300, /*huge=*/false, &(struct counters){0}) > 25);
}

TEST(huge_pages_keep_every_invariant_in_random_programs)
{
    struct counters totals = {0};

    EXPECT(run_random_programs(40, /*huge=*/true, &totals) > 15);
    EXPECT(totals.thp_fault_alloc > 20 && totals.thp_fault_fallback > 5);
    EXPECT(totals.thp_split_pmd > 10 && totals.thp_split_page > 10);
}
