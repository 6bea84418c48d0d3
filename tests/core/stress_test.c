/*
 * Many CPUs at once in 1 MiB of RAM, and no write may be lost. Each task writes only
 * its own pages of each mapping, so its reads have one right answer however the tasks
 * interleave. A read's line number is that answer. STRESS_RUNS=10000 runs more.
 */
#include <stdio.h>
#include <stdlib.h>

#include "emit.h"
#include "trace/trace.h"

#define MOST_TASKS 8
#define OWN_PAGES 3
#define PAGES_IN_ALL (MOST_TASKS * OWN_PAGES)
#define UNCHECKED 1000000
/* Or some task is getting nowhere. With no reverse map and swap full, reclaim can take
 * over a million to give up. */
#define MOST_STEPS 4000000
#define CHECK_EVERY 24 /* steps, on average */

/* The last two are not checked: one is only ballast, and one is cut short at random. */
enum region { PRIVATE, FILE_PRIVATE, SHARED, FILE_SHARED, BALLAST, CUT, NR_REGIONS };

struct plain_task {
    int leader;
    bool alive;
    bool has_spare; /* a mapping that it alone uses, and moves about */
    uint32_t spare, values[BALLAST][OWN_PAGES];
};

static struct plain_task tasks[MOST_TASKS];
static int born, most;
static bool in_cgroup;
static uint32_t last_value;
static uint64_t reads_checked;

static void range(int letter, uint32_t first, uint32_t pages)
{
    name(letter, OP_RANGE);
    EMIT(OP_PUSH, first, OP_PUSH, first + pages, OP_SLICE);
}

static void on_range(enum verb verb, int who, int letter, uint32_t first,
                     uint32_t pages)
{
    begin_line(verb, who, UNCHECKED);
    range(letter, first, pages);
}

static void map(int who, int letter, uint32_t pages, uint32_t flags, int file)
{
    begin(VERB_MMAP, who);
    name(letter, OP_NEW_LABEL);
    if (file)
        name(file, OP_FILE);
    operand(OPERAND_SIZE, PAGES(pages));
    operand(OPERAND_PROT, RW);
    operand(OPERAND_FLAGS, flags);
    end();
}

static void write_page(int who, int letter, uint32_t page, uint32_t *value)
{
    on_range(VERB_WRITE, who, letter, page, 1);
    operand(OPERAND_VALUE, *value = ++last_value);
    end();
}

static void read_page(int who, int letter, uint32_t page, uint32_t value)
{
    begin_line(VERB_READ, who, value);
    range(letter, page, 1);
    end();
}

static void protect(int who, int letter, uint32_t page, uint32_t prot)
{
    on_range(VERB_MPROTECT, who, letter, page, 1);
    operand(OPERAND_PROT, prot);
    end();
}

static void use_own_page(int who)
{
    enum region region = random_below(BALLAST);
    uint32_t own = random_below(OWN_PAGES), deed = random_below(12);
    uint32_t page = own * MOST_TASKS + who, *value = &tasks[who].values[region][own];
    int letter = 'a' + (int)region;

    if (deed < 5) {
        write_page(who, letter, page, value);
    } else if (deed == 5) {
        protect(who, letter, page, VM_READ); /* a split, and then a merge */
        protect(who, letter, page, RW);
    } else if (deed == 6 && region >= SHARED) {
        on_range(VERB_MADVISE, who, letter, page, 1);
        end();
    }
    read_page(who, letter, page, *value);
}

static void use_spare(int who)
{
    struct plain_task *task = &tasks[who];
    int letter = 'A' + who;

    if (!task->has_spare) {
        map(who, letter, 1, 0, 0);
        write_page(who, letter, 0, &task->spare);
        task->has_spare = true;
    }
    begin(VERB_MREMAP, who);
    name(letter, OP_NEW_LABEL);
    range(letter, 0, 1);
    operand(OPERAND_SIZE, PAGE_SIZE);
    operand(OPERAND_FLAGS, MAP_FIXED);
    operand(OPERAND_TARGET, HEAP + PAGES(++last_value * 37));
    end();
    read_page(who, letter, 0, task->spare);
}

/* Calls that change no checked value, over everyone's pages. */
static void disturb(int who)
{
    static const enum verb verbs[] = {VERB_READ,  VERB_READ,    VERB_RMAP,
                                      VERB_MLOCK, VERB_MUNLOCK, VERB_MUNLOCK};
    static const enum verb rough[] = {VERB_WRITE, VERB_WRITE,   VERB_WRITE,
                                      VERB_READ,  VERB_MADVISE, VERB_REMAP_FILE_PAGES};

    if (random_below(2))
        on_range(verbs[random_below(6)], who, 'a' + (int)random_below(BALLAST),
                 random_below(PAGES_IN_ALL - 4), 4);
    else if (random_below(2))
        on_range(rough[random_below(6)], who, 'a' + CUT, random_below(4), 4);
    else
        on_range(rough[random_below(5)], who, 'a' + BALLAST, random_below(8),
                 1 + random_below(40));
    end();
}

/* A child has pages of its own, which nobody has written before. */
static void give_birth(enum verb verb, int parent)
{
    struct plain_task *child = &tasks[born];

    begin(verb, parent);
    name('p' + born, OP_NEW_PROCESS);
    if (verb == VERB_SPAWN && in_cgroup)
        name('g', OP_GROUP);
    end();
    *child = (struct plain_task){
        .alive = true, .leader = verb == VERB_THREAD ? tasks[parent].leader : born};
    /* The child must see what its parent wrote before the fork, and nothing later. */
    for (uint32_t own = 0; verb == VERB_FORK && own < OWN_PAGES; own++)
        read_page(born, 'a' + PRIVATE, own * MOST_TASKS + parent,
                  tasks[parent].values[PRIVATE][own]);
    born++;
}

static void leave(int who)
{
    begin(VERB_EXIT, who);
    end();
    for (int i = 0; i < born; i++)
        tasks[i].alive &= i != who && tasks[i].leader != who;
}

static void truncate_or_reclaim(int who)
{
    bool truncates = random_below(2);

    begin(truncates ? VERB_TRUNCATE : VERB_RECLAIM, who);
    if (truncates)
        name('z', OP_FILE);
    operand(OPERAND_SIZE, PAGES(random_below(truncates ? 12 : 30)));
    operand(OPERAND_FLAGS, truncates || random_below(2) ? 0 : OPTION_ALL);
    end();
}

static void any_line(void)
{
    int who = (int)random_below(born);
    uint32_t deed = random_below(32);

    if (!tasks[who].alive)
        return;
    if (deed < 5 && born < most)
        give_birth(deed < 3 ? VERB_FORK : VERB_THREAD, who);
    else if (deed == 5 && who > 0)
        leave(who);
    else if (deed < 9)
        truncate_or_reclaim(who);
    else if (deed < 11)
        use_spare(who);
    else if (deed < 19)
        disturb(who);
    else
        use_own_page(who);
}

static void set_up(void)
{
    for (int file = 'x'; file <= 'z'; file++) {
        begin(VERB_FILE, NOBODY);
        name(file, OP_NEW_FILE);
        operand(OPERAND_SIZE, PAGES(PAGES_IN_ALL));
        operand(OPERAND_FLAGS, file == 'z' ? 0 : OPTION_SPARSE);
        end();
    }
    begin(VERB_CGROUP, NOBODY);
    name('g', OP_NEW_GROUP);
    operand(OPERAND_SIZE, PAGES(70 + random_below(100)));
    end();
    born = 0;
    last_value = 0;
    tasks[0].leader = 0;
    give_birth(VERB_SPAWN, NOBODY);
    map(0, 'a' + PRIVATE, PAGES_IN_ALL, 0, 0);
    map(0, 'a' + FILE_PRIVATE, PAGES_IN_ALL, 0, 'x');
    map(0, 'a' + SHARED, PAGES_IN_ALL, MAP_SHARED, 0);
    map(0, 'a' + FILE_SHARED, PAGES_IN_ALL, MAP_SHARED, 'y');
    map(0, 'a' + BALLAST, 48, 0, 0);
    map(0, 'a' + CUT, 8, random_below(2) ? MAP_SHARED : 0, 'z');
}

/* In a race, tasks stop at every lock. A CPU often keeps going for a few moves. */
static void any_schedule(uint32_t cpus)
{
    const int moves = 12000;

    EMIT(OP_SCHEDULE, moves);
    for (int i = 0, cpu = 0; i < moves; i++)
        EMIT(cpu = random_below(3) ? (int)random_below(cpus) : cpu);
}

static const int64_t *any_program(uint32_t cpus, bool race)
{
    const int64_t *program = begin_program();

    most = race ? (int)cpus : MOST_TASKS;
    set_up();
    in_parallel = true;
    for (int line = 0; line < 120; line++)
        any_line();
    if (race)
        any_schedule(cpus);
    EMIT(OP_PUSH, 0, OP_JOIN, OP_JOINED);
    in_parallel = false;
    for (int who = 0; who < born; who++)
        for (uint32_t i = 0; tasks[who].alive && i < BALLAST * OWN_PAGES; i++)
            read_page(who, 'a' + (int)(i / OWN_PAGES), i % OWN_PAGES * MOST_TASKS + who,
                      tasks[who].values[i / OWN_PAGES][i % OWN_PAGES]);
    /* Until kswapd and the disk are at rest, and the checker can look for leaks. */
    begin(VERB_SLEEP, NOBODY);
    operand(OPERAND_SIZE, 1000 * NSEC_PER_SEC);
    end();
    EMIT(OP_END);
    return program;
}

static struct settings any_machine(uint32_t run)
{
    struct settings s = default_settings();
    static const enum era_id eras_to_try[] = {ERA_6_1, ERA_2_6_34, ERA_2004};

    s.ram = 1 << 20;
    s.reserved = PAGES(random_below(3) * 60);
    s.swap =
        PAGES(random_below(6) ? 2000 : 40); /* the less brings out the OOM killer */
    s.cpus = 2 + random_below(7);
    s.rmap = run % NR_RMAPS;
    s.arch = random_below(NR_ARCHS);
    s.era = eras_to_try[random_below(3)];
    s.file_rmap = random_below(3);
    s.anon_vma_lock = random_below(3);
    s.rmap_early_exit = random_below(2);
    s.readahead = PAGES(random_below(2) * 4);
    s.nr_requests = random_below(2) * 4ULL;
    s.swap_cluster_max = random_below(2) ? 32 : 4;
    /* A disk that is as quick as a lock brings its completions into the races too. */
    s.disk = random_below(3);
    s.reclaim = random_below(NR_RECLAIMS);
    s.overcommit = OVERCOMMIT_ALWAYS;
    in_cgroup = s.reclaim == RECLAIM_6_1 && random_below(2);
    return s;
}

static void check_read(const struct message *record)
{
    const struct command *command = &machine->scenario.runner->command;

    EXPECT(record->kind != RECORD_mistake);
    if (record->kind != RECORD_command || command->verb != VERB_READ ||
        command->line == UNCHECKED || command->status == ESRCH)
        return;
    EXPECT(command->status == OK);
    EXPECT(command->operands[OPERAND_VALUE] == command->line);
    reads_checked++;
}

static void run_once(uint32_t run)
{
    seed_random(run);

    struct settings settings = any_machine(run);

    boot_with(settings, any_program((uint32_t)settings.cpus, run / NR_RMAPS % 2));
    while (scenario_run(1) == PROGRESS_RUNNING) {
        EXPECT(machine->scenario.operations < MOST_STEPS);
        if (random_below(CHECK_EVERY) == 0)
            EXPECT_SOUND();
    }
    EXPECT_SOUND();
}

static uint32_t from_environment(const char *variable, uint32_t otherwise)
{
    const char *text = getenv(variable);

    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

TEST(no_write_is_lost_on_many_cpus)
{
    uint32_t first = from_environment("STRESS_FIRST", 0);
    uint32_t runs = from_environment("STRESS_RUNS", 100);
    uint64_t waits = 0, evictions = 0;

    on_record = check_read;
    observer.reporting = true;
    for (uint32_t run = first; run < first + runs; run++) {
        run_once(run);
        waits += machine->counters.lock_contentions;
        evictions += machine->nr_evicted;
    }
    observer.reporting = false;
    on_record = NULL;
    /* Or the runs are too tame to show anything. */
    EXPECT(runs < 100 ||
           (reads_checked > 50ULL * runs && waits > runs && evictions > 50ULL * runs));
}
