/* With no argument, runs every TEST. With "replay", see replay.c. */
#include "harness.h"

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
static const struct name any_name = {.text = "p"};

void *host_arena(size_t size)
{
    EXPECT(size <= ARENA_BYTES);
    return arena;
}

_Noreturn void host_panic(const char *file, int line, const char *what)
{
    printf("FAILED\n%s:%d: %s\n", file, line, what);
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
                             .swap = 1 << 20,
                             .anon_vma_reuse = 1,
                             .rmap_early_exit = 1,
                             .max_map_count = 65530,
                             .cpus = 1,
                             .owner_check = 1,
                             .xuid_check = 1,
                             .exec_protect = 1,
                             .use_once_first = 1,
                             .swappiness = 60,
                             .swap_cluster_max = 32,
                             .cache_line = 32,
                             .low_memory = 896 << 20};
}

void boot_with(struct settings settings, const int64_t *program)
{
    void *start = arena ? arena : (arena = malloc(ARENA_BYTES));

#ifdef __SANITIZE_ADDRESS__
    ASAN_UNPOISON_MEMORY_REGION(start, machine->arena.top);
#endif
    EXPECT(start != NULL);
    machine_boot(&settings, program);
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

uint32_t random_below(uint32_t limit)
{
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(random_state >> 33) % limit;
}

struct task_struct *spawn(void)
{
    return spawn_process(&any_name, 1000, 0);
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

static void set_flag(void *flag)
{
    *(bool *)flag = true;
}

void pass_time(void)
{
    bool played = false;

    sched_then(set_flag, &played);
    while (!played)
        EXPECT(sched_step());
}

bool must_retry(enum status status)
{
    if (status == RETRY)
        wait_before_retry();
    while (status == RETRY && current->retry.short_of) {
        direct_reclaim_step();
        pass_time();
    }
    if (status == RETRY)
        pass_time();
    else
        end_retry();
    return status == RETRY;
}

enum status write_as(const struct task_struct *task, vaddr_t address, uint32_t value)
{
    enum status status;

    do {
        switch_mm(task->mm);
        status = user_write(address, value);
    } while (must_retry(status));
    return status;
}

enum status read_as(const struct task_struct *task, vaddr_t address, uint32_t *value)
{
    enum status status;

    do {
        struct page *page;

        switch_mm(task->mm);
        status = user_load(address, ACCESS_READ, &page);
        if (status == OK)
            *value = page->value;
    } while (must_retry(status));
    return status;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "replay") == 0)
        return replay();
    for (int i = 0; i < test_count; i++) {
        printf("%s ", tests[i].name);
        fflush(stdout);
        random_state = 1;
        boot();
        tests[i].body();
        puts("ok");
    }
    /* The first failure ends the run, so getting here means that there was none. */
    printf("core: %d passed, 0 failed\n", test_count);
    return 0;
}
