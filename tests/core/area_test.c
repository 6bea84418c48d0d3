/* The VMA tree and its search, against a plain array of pages. */
#include "area/area.h"
#include "harness.h"

#define SPACE 400

static uint64_t search(const struct task_struct *task, uint32_t pages, uint32_t low,
                       uint32_t high, bool topdown)
{
    struct vm_unmapped_area_info info = {PAGES(pages), PAGES(low), PAGES(high),
                                         topdown};

    return vm_unmapped_area(task->mm, &info) >> PAGE_SHIFT;
}

TEST(the_search_gives_the_answers_worked_by_hand)
{
    struct task_struct *task = spawn();
    const int vmas[][2] = {{23, 30}, {10, 20}, {38, 40}, {45, 50}};

    for (int i = 0; i < 4; i++)
        map_at(task, PAGES(vmas[i][0]), vmas[i][1] - vmas[i][0], VM_READ);
    EXPECT(rb_vma(task->mm->mm_rb.node)->rb_subtree_gap == PAGES(10));
    EXPECT(search(task, 3, 1, 50, true) == 42);
    EXPECT(search(task, 6, 1, 50, true) == 32);
    EXPECT(search(task, 9, 1, 50, true) == 1);
    EXPECT(search(task, 10, 1, 50, true) == 0);
    EXPECT(search(task, 3, 1, 50, false) == 1);
}

static uint64_t plain_search(const bool *used, uint32_t pages, uint32_t low,
                             uint32_t high, bool topdown)
{
    uint64_t found = 0;

    for (uint32_t start = low; start + pages <= high; start++)
        if (!memchr(used + start, true, pages) && (topdown || !found))
            found = start;
    return found;
}

TEST(the_search_agrees_with_trying_every_place)
{
    struct task_struct *task = spawn();
    bool used[SPACE + 8] = {0};

    for (int turn = 0; turn < 6000; turn++) {
        uint32_t start = 1 + random_below(SPACE), pages = 1 + random_below(5);
        uint32_t low = 1 + random_below(SPACE),
                 high = low + random_below(SPACE + 8 - low);
        bool map = random_below(5) < 3, topdown = random_below(2);

        if (map)
            EXPECT(map_at(task, PAGES(start), pages, random_below(8)) == OK);
        else
            EXPECT(sys_munmap(task->mm, PAGES(start), PAGES(pages)) == OK);
        memset(used + start, map, pages);
        EXPECT_SOUND();
        pages = 1 + random_below(7);
        EXPECT(search(task, pages, low, high, topdown) ==
               plain_search(used, pages, low, high, topdown));
        EXPECT((vma_lookup(task->mm, PAGES(low)) != NULL) == used[low]);
    }
}
