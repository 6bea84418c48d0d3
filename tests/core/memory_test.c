/* Random work against a plain model, in which fork simply copies an array. */
#include "harness.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"

#define TASKS 6
#define SPAN 12

struct plain_process {
    struct task_struct *task;
    struct {
        bool mapped;
        uint32_t prot, value;
    } pages[SPAN];
};

static void change_range(struct plain_process *process, uint32_t first)
{
    uint32_t count = 1 + random_below(SPAN - first), kind = random_below(5);
    uint32_t prot = random_below(4) ? RW : random_below(8);
    vaddr_t address = HEAP + PAGES(first);
    bool holes = false;

    for (uint32_t i = first; i < first + count; i++) {
        holes |= !process->pages[i].mapped;
        process->pages[i].value = 0;
        if (kind > 0) {
            process->pages[i].mapped = kind > 1;
            process->pages[i].prot = kind > 1 ? prot : 0;
        }
    }
    if (kind == 0)
        EXPECT(do_madvise(process->task->mm, address, PAGES(count), MADV_DONTNEED) ==
               (holes ? ENOMEM : OK));
    else if (kind == 1)
        EXPECT(sys_munmap(process->task->mm, address, PAGES(count)) == OK);
    else
        EXPECT(map_at(process->task, address, count, prot) == OK);
}

static void access_page(struct plain_process *process, uint32_t page)
{
    uint32_t prot = process->pages[page].prot, value = random_below(1000);
    vaddr_t address = HEAP + PAGES(page);

    if (random_below(2)) {
        EXPECT(write_as(process->task, address, value) ==
               (prot & VM_WRITE ? OK : SIGSEGV));
        if (prot & VM_WRITE)
            process->pages[page].value = value;
    } else {
        /* MIPS refuses the fault, but its entry for code does not forbid reading. */
        bool present = pte_present(pte_lookup(process->task->mm, address));
        uint32_t enough = present ? VM_READ | VM_EXEC : VM_READ;
        bool readable = machine->settings.arch == ARCH_MIPS32    ? prot & enough
                        : machine->settings.arch == ARCH_RISCV64 ? prot & RW
                                                                 : prot;

        EXPECT(read_as(process->task, address, &value) == (readable ? OK : SIGSEGV));
        EXPECT(!readable || value == process->pages[page].value);
    }
}

static bool note_mapper(struct rmap_walk_control *walk, struct rmap_candidate *at)
{
    page_is_mapped_at(walk, at);
    return true;
}

static void expect_walk_finds_everyone(const struct task_struct *owner, vaddr_t address)
{
    struct rmap_walk_control walk = {
        .rmap_one = note_mapper,
        .page = vm_normal_page(pte_lookup(owner->mm, address))};
    uint32_t mappers = 0;

    if (!walk.page)
        return;
    for_each_task(task)
        for_each_address(at, HEAP, HEAP + PAGES(SPAN))
            mappers += vm_normal_page(pte_lookup(task->mm, at)) == walk.page;
    rmap_walk(&walk);
    EXPECT(walk.hits == mappers);
}

static void take_turn(struct plain_process *processes)
{
    struct plain_process *process = &processes[random_below(TASKS)];
    struct plain_process *other = &processes[random_below(TASKS)];
    uint32_t page = random_below(SPAN), deed = random_below(20);

    if (!process->task && other->task) {
        *process = *other;
        process->task = fork_of(other->task);
    } else if (!process->task) {
        return;
    } else if (deed == 0 && other->task && other != process) {
        do_exit(process->task);
        process->task = NULL;
    } else if (deed == 3) {
        /* Some writes are left unfinished, so faults meet pages on their way out. */
        evict_all_pages();
        if (page % 2)
            wait_for_idle_disk();
        catch_up();
        evict_all_pages();
    } else if (deed == 4) {
        uint32_t prot = random_below(3) ? RW : random_below(8);
        bool mapped = process->pages[page].mapped;

        EXPECT(do_mprotect(process->task->mm, HEAP + PAGES(page), PAGE_SIZE, prot) ==
               (mapped ? OK : ENOMEM));
        process->pages[page].prot = mapped ? prot : 0;
    } else if (deed < 3) {
        change_range(process, page);
    } else {
        access_page(process, page);
        expect_walk_finds_everyone(process->task, HEAP + PAGES(page));
    }
}

TEST(every_read_sees_what_a_plain_copy_would)
{
    for (int round = 0; round < 60; round++) {
        struct settings settings = default_settings();

        settings.anon_vma_reuse = round % 2;
        settings.arch = round / 2 % NR_ARCHS;
        settings.rmap = round % NR_RMAPS;
        settings.era = round < 30 ? ERA_6_1 : round < 45 ? ERA_2004 : ERA_2_6_34;
        boot_with(settings, NULL);
        uint64_t free_at_boot = machine->counters.nr_free_pages;
        struct plain_process processes[TASKS] = {{.task = spawn()}};

        for (int turn = 0; turn < 400; turn++) {
            take_turn(processes);
            EXPECT_SOUND();
        }
        for (int i = 0; i < TASKS; i++)
            if (processes[i].task)
                do_exit(processes[i].task);
        wait_for_idle_disk();
        catch_up();
        EXPECT(machine->counters.nr_free_pages == free_at_boot);
    }
}
