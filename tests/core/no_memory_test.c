/* Fails each allocation of an operation in turn. Nothing may be lost or left behind. */
#include "harness.h"

#define NO_CUT UINT32_MAX

static struct task_struct *forked_family(void)
{
    struct task_struct *parent = spawn();

    map_at(parent, HEAP, 8, RW);
    map_at(parent, HEAP + PAGES(600), 1, RW);
    for_each_address(address, HEAP, HEAP + PAGES(8))
        write_as(parent, address, 7);
    return fork_of(parent);
}

/*
 * Returns how many allocations the operation has. Once `kept_after` of them have
 * succeeded, a first cut of a VMA is made and stays.
 */
static uint32_t fail_each(enum status (*operation)(struct task_struct *task),
                          bool undone, uint32_t kept_after)
{
    for (uint32_t nth = 1;; nth++) {
        boot();
        struct task_struct *task = forked_family();
        uint64_t free_before = machine->counters.nr_free_pages;
        uint64_t rmap_bytes_before = machine->counters.rmap_bytes;
        uint32_t vmas_before = machine->caches[CACHE_VMA].objects, value;

        machine->zone.fail_nth = nth;
        enum status status = operation(task);
        EXPECT_SOUND();
        if (machine->zone.fail_nth > 0) {
            EXPECT(status == OK);
            return nth - 1;
        }
        EXPECT(status == ENOMEM);
        bool cut = nth > kept_after;

        EXPECT(machine->caches[CACHE_VMA].objects == vmas_before + cut);
        EXPECT(!undone || cut || machine->counters.rmap_bytes == rmap_bytes_before);
        EXPECT(!undone || machine->counters.nr_free_pages == free_before);
        for_each_address(address, HEAP, HEAP + PAGES(8))
            EXPECT(read_as(task, address, &value) == OK && value == 7);
    }
}

static enum status try_fork(struct task_struct *task)
{
    return fork_of(task) ? OK : ENOMEM;
}

static enum status try_hole(struct task_struct *task)
{
    return sys_munmap(task->mm, HEAP + PAGES(2), PAGES(1));
}

static enum status try_copy(struct task_struct *task)
{
    return write_as(task, HEAP, 8);
}

static enum status try_first_write(struct task_struct *task)
{
    return write_as(task, HEAP + PAGES(600), 8);
}

TEST(a_fork_without_memory_leaves_nothing)
{
    /* Five tables, two VMAs, three links and an anon_vma. */
    EXPECT(fail_each(try_fork, true, NO_CUT) == 11);
}

TEST(a_split_without_memory_loses_nothing)
{
    /* Two new VMAs with two links each. */
    EXPECT(fail_each(try_hole, true, 3) == 6);
}

TEST(a_fault_without_memory_loses_nothing)
{
    EXPECT(fail_each(try_copy, true, NO_CUT) == 1);
    /* A table, an anon_vma, its link and the page. All but the last are kept. */
    EXPECT(fail_each(try_first_write, false, NO_CUT) == 4);
}

static enum status try_protect(struct task_struct *task)
{
    return do_mprotect(task->mm, HEAP + PAGES(2), PAGES(1), VM_READ);
}

TEST(an_mprotect_without_memory_loses_nothing)
{
    EXPECT(fail_each(try_protect, true, 3) == 6);
}

static enum status try_move(struct task_struct *task)
{
    struct mmap_request target = {
        .address = HEAP << 4, .length = PAGES(8), .flags = MAP_FIXED};
    vaddr_t result;

    return do_mremap(task->mm, HEAP, PAGES(8), &target, &result);
}

TEST(a_move_without_memory_leaves_nothing)
{
    /* Two tables, a VMA and its two links. */
    EXPECT(fail_each(try_move, true, NO_CUT) == 5);
}

TEST(a_merge_without_memory_does_not_happen_and_harms_nothing)
{
    struct task_struct *task = spawn();
    uint32_t value;

    /* Only the third has an anon_vma, which the first must join to absorb it. */
    map_at(task, HEAP, 1, RW);
    map_at(task, HEAP + PAGES(2), 1, RW);
    write_as(task, HEAP + PAGES(2), 7);
    map_at(task, HEAP + PAGES(1), 1, VM_READ);
    machine->zone.fail_nth = 1;
    EXPECT(do_mprotect(task->mm, HEAP + PAGES(1), PAGE_SIZE, RW) == OK);
    EXPECT(machine->zone.fail_nth == 0 && task->mm->map_count == 3);
    EXPECT(read_as(task, HEAP + PAGES(2), &value) == OK && value == 7);
    EXPECT_SOUND();
}
