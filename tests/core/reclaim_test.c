/* The worked examples of Linux 2.6.31's reclaim that need lists set up by hand. */
#include "file/file.h"
#include "harness.h"
#include "reclaim/v2_6_31/rules.h"

static const struct name file_name = {.text = "f"};

static struct file *cached_file(pgoff_t pages)
{
    struct file *file = file_create(&file_name, 0, pages, true);

    for (pgoff_t index = 0; index < pages; index++)
        page_cache_read(file, index, root_mem_cgroup, false);
    return file;
}

/* An active page of a file of its own, just used by the task with these rights. */
static struct page *active_page(const struct task_struct *task, uint32_t prot,
                                vaddr_t address)
{
    struct mmap_request request = {address,   PAGE_SIZE,      prot,
                                   MAP_FIXED, cached_file(1), 0};
    struct page *page = find_get_page(request.file, 0);

    if (prot) {
        EXPECT(do_mmap(task->mm, &request, &address) == OK);
        EXPECT(read_as(task, address, &(uint32_t){0}) == OK);
    }
    move_page_to_lru(page, LRU_ACTIVE_FILE);
    return page;
}

/* The flags of the VMAs through which it has been used. */
static uint32_t young_in(struct page *page)
{
    struct young_ptes found = {.within = root_mem_cgroup};

    page_referenced(page, &found);
    return found.vm_flags;
}

static void scan_active(enum lru_list list)
{
    shrink_active_list(&(struct scan_control){.target = root_mem_cgroup},
                       root_mem_cgroup, list, 32);
}

TEST(only_young_code_survives_an_active_scan_and_only_with_the_patch)
{
    for (uint64_t protect = 0; protect < 2; protect++) {
        boot();
        machine->settings.exec_protect = protect;
        const struct task_struct *task = spawn();
        struct page *a = active_page(task, VM_EXEC, HEAP);
        struct page *b = active_page(task, VM_EXEC, HEAP + PAGES(1));
        struct page *d = active_page(task, 0, 0);

        active_page(task, VM_READ, HEAP + PAGES(2));
        young_in(b);
        d->referenced = true;
        scan_active(LRU_ACTIVE_FILE);
        EXPECT(a->list == (protect ? LRU_ACTIVE_FILE : LRU_INACTIVE_FILE));
        EXPECT(machine->counters.pgrefill == 4);
        EXPECT(machine->counters.pgdeactivate == 4 - protect);
        EXPECT(reclaim_stat_of(LRU_ACTIVE_FILE)->recent_rotated == 2);
        EXPECT(d->referenced);
        EXPECT_SOUND();
    }
}

TEST(flags_come_only_from_young_mappings_and_anonymous_code_is_not_protected)
{
    const struct task_struct *task = spawn();
    struct page *page = active_page(task, VM_EXEC, HEAP);
    vaddr_t data = HEAP + PAGES(8);
    struct mmap_request request = {data, PAGE_SIZE, VM_READ, MAP_FIXED, page->file, 0};

    EXPECT(young_in(page) == VM_EXEC);
    do_mmap(task->mm, &request, &data);
    read_as(task, data, &(uint32_t){0});
    EXPECT(young_in(page) == VM_READ);
    EXPECT(young_in(page) == 0);

    map_at(task, HEAP + PAGES(16), 1, RW | VM_EXEC);
    write_as(task, HEAP + PAGES(16), 1);
    scan_active(LRU_ACTIVE_ANON);
    EXPECT(machine->counters.nr_inactive_anon == 1);
}

static uint64_t anon_percent(uint64_t swappiness, struct reclaim_stat anon,
                             struct reclaim_stat file)
{
    machine->settings.swappiness = swappiness;
    *reclaim_stat_of(LRU_ACTIVE_ANON) = anon;
    *reclaim_stat_of(LRU_ACTIVE_FILE) = file;
    return get_scan_ratio();
}

TEST(the_scan_ratio_follows_swappiness_and_recent_history)
{
    const struct reclaim_stat none = {0};

    EXPECT(anon_percent(60, none, none) == 30);
    EXPECT(anon_percent(0, none, none) == 0);
    EXPECT(anon_percent(100, none, none) == 49);
    /* The lists are empty, so these are halved first: pressures of 67 and 1397. */
    EXPECT(anon_percent(60, (struct reclaim_stat){2000, 1800},
                        (struct reclaim_stat){2000, 200}) == 4);
    EXPECT(reclaim_stat_of(LRU_ACTIVE_FILE)->recent_scanned == 1000);

    machine->zone.pages_high = machine->zone.frames;
    EXPECT(anon_percent(0, none, none) == 100);
    machine->settings.swap = 0;
    EXPECT(anon_percent(100, none, none) == 0);
}

TEST(small_quotas_are_saved_up_and_whole_batches_are_taken)
{
    struct settings settings = default_settings();
    struct scan_control sc = {.target = root_mem_cgroup,
                              .kswapd = true,
                              .priority = DEF_PRIORITY,
                              .goal = 32};

    settings.ram = 256 << 20;
    settings.swap = 0;
    boot_with(settings, NULL);
    cached_file(40960);
    for (int call = 1; call <= 4; call++) {
        EXPECT(machine->counters.pgscan_kswapd == 0);
        shrink_zone(&sc);
    }
    EXPECT(machine->counters.pgscan_kswapd == 64 && machine->counters.pgsteal == 64);
    EXPECT_SOUND();
}

TEST(a_larger_machine_keeps_more_anonymous_pages_active)
{
    static const uint32_t ratios[][2] = {{512, 1}, {1024, 3}, {2048, 4}, {4096, 6}};

    for (size_t i = 0; i < ARRAY_SIZE(ratios); i++) {
        struct settings settings = default_settings();

        settings.ram = (uint64_t)ratios[i][0] << 20;
        boot_with(settings, NULL);
        machine->counters.nr_inactive_anon = 10;
        machine->counters.nr_active_anon = (uint64_t)ratios[i][1] * 10;
        EXPECT(!inactive_is_low(LRU_ACTIVE_ANON));
        machine->counters.nr_active_anon++;
        EXPECT(inactive_is_low(LRU_ACTIVE_ANON));
    }
}
