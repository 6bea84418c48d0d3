/* With no argument, runs every TEST; with one, those whose names hold it. With
 * "replay", see replay.c. */
#include "harness.h"

#include "coroutine.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#define ARENA_BYTES ((size_t)256 << 20)
#define MAX_TESTS 64

static struct {
    const char *name;
    void (*body)(void);
} tests[MAX_TESTS];
static int test_count;
static void *arena;
static uint64_t random_state;
static uint32_t seed;
static const struct name any_name = {.text = "p"};

void *host_arena(size_t size)
{
    EXPECT(size <= ARENA_BYTES);
    return arena;
}

_Noreturn void host_panic(const char *file, int line, const char *what)
{
    printf("FAILED with seed %u\n%s:%d: %s\n", seed, file, line, what);
    exit(1);
}

void expect_sound(const char *file, int line)
{
    const char *broken = check_machine();

    if (broken)
        host_panic(file, line, broken);
}

void register_test(const char *name, void (*body)(void))
{
    EXPECT(test_count < MAX_TESTS);
    tests[test_count].name = name;
    tests[test_count++].body = body;
}

struct settings default_settings(void)
{
    return (struct settings){.ram = 64 << 20,
                             .stack_limit = 8 << 20,
                             .stack_guard_gap = 1 << 20,
                             .tlb_sets = 64,
                             .tlb_ways = 1,
                             .swap = 1 << 20,
                             .anon_vma_reuse = 1,
                             .rmap_early_exit = 1,
                             .max_map_count = 65530,
                             .cpus = 1,
                             .owner_check = 1,
                             .xuid_check = 1,
                             .pte_recheck = 1,
                             .reclaim_flush = 1,
                             .walk_trylock = 1,
                             .exec_protect = 1,
                             .use_once_first = 1,
                             .swappiness = 60,
                             .nr_requests = 128,
                             .overcommit_ratio = 50,
                             .swap_cluster_max = 32,
                             .cache_line = 32,
                             .low_memory = 896 << 20};
}

static bool test_may_go_on;

static void resume_test(void)
{
    test_may_go_on = true;
}

/* With no program, the test itself is the main task, and the others run while it waits.
 */
static void run_others(void)
{
    for (test_may_go_on = false; !test_may_go_on;)
        EXPECT(sched_step());
}

void boot_with(struct settings settings, const int64_t *program)
{
    void *start = arena ? arena : (arena = malloc(ARENA_BYTES));

#ifdef __SANITIZE_ADDRESS__
    ASAN_UNPOISON_MEMORY_REGION(start, machine->arena.top);
#endif
    EXPECT(start != NULL);
    forget_coroutines();
    machine_boot(&settings, program);
    wait_outside_coroutine = run_others;
    if (!program)
        current->operate = resume_test;
}

void boot(void)
{
    boot_with(default_settings(), NULL);
}

void boot_on(enum arch_id arch)
{
    struct settings settings = default_settings();

    settings.arch = arch;
    boot_with(settings, NULL);
}

void seed_random(uint32_t number)
{
    random_state = seed = number;
}

uint32_t random_below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(random_state >> 33) % limit;
}

struct task_struct *spawn(void)
{
    return spawn_process(&any_name,
                         &(struct heritage){.uid = 1000, .memcg = root_mem_cgroup});
}

struct task_struct *fork_of(struct task_struct *parent)
{
    switch_mm(parent->mm);
    return kernel_clone(parent, &any_name);
}

enum status map_at(const struct task_struct *task, vaddr_t address, uint64_t pages,
                   uint32_t prot)
{
    struct mmap_request request = {
        .address = address, .length = PAGES(pages), .prot = prot, .flags = MAP_FIXED};

    return do_mmap(task->mm, &request, &address);
}

static enum status access_as(const struct task_struct *task, vaddr_t address,
                             enum access access, uint32_t *value)
{
    struct page *page;

    switch_mm(task->mm);

    enum status status = user_access(address, access, &page);

    if (status)
        return status;
    complete_access(address, access, page, access == ACCESS_WRITE ? value : NULL);
    *value = page->value;
    return OK;
}

enum status write_as(const struct task_struct *task, vaddr_t address, uint32_t value)
{
    return access_as(task, address, ACCESS_WRITE, &value);
}

enum status read_as(const struct task_struct *task, vaddr_t address, uint32_t *value)
{
    return access_as(task, address, ACCESS_READ, value);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "replay") == 0)
        return replay();

    int passed = 0;

    for (int i = 0; i < test_count; i++) {
        if (argc > 1 && !strstr(tests[i].name, argv[1]))
            continue;
        passed++;
        printf("%s ", tests[i].name);
        fflush(stdout);
        seed_random(1);
        boot();
        tests[i].body();
        puts("ok");
    }
    /* The first failure ends the run, so getting here means that there was none. */
    printf("core: %d passed, 0 failed\n", passed);
    return 0;
}
