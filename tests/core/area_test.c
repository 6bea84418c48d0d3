/* The two searches, against examples worked by hand and a plain array of pages. */
#include "area/area.h"
#include "harness.h"

#define SPACE 400
#define ALL_ONES (UINT64_MAX >> PAGE_SHIFT)

static struct mm_struct *mm;
static bool used[SPACE + 8];

/* A processor whose addresses can be counted on the fingers, in pages. */
static void boot_small(enum area_id design, enum layout layout, uint32_t top)
{
    struct settings settings = default_settings();

    settings.unmapped_area = design;
    settings.layout = layout;
    boot_with(settings, NULL);
    machine->arch->task_size = PAGES(top);
    machine->arch->mmap_base = PAGES(top - 20);
    machine->arch->unmapped_base = machine->arch->fallback_base = PAGES(40);
    mm = spawn()->mm;
    memset(used, 0, sizeof(used));
}

static void place(uint32_t start, uint32_t end)
{
    EXPECT(map_at(mm->owner, PAGES(start), end - start, VM_READ) == OK);
}

/* Shared memory merges with nothing. Returns the first page, or 0 for ENOMEM. */
static uint64_t map(uint32_t pages)
{
    struct mmap_request request = {.length = PAGES(pages), .flags = MAP_SHARED};
    vaddr_t address = 0;

    EXPECT(do_mmap(mm, &request, &address) == (address ? OK : ENOMEM));
    return address >> PAGE_SHIFT;
}

static bool cache_is(uint64_t cache, uint64_t hole)
{
    return mm->free_area_cache == PAGES(cache) &&
           mm->cached_hole_size >> PAGE_SHIFT == hole;
}

static uint64_t search(uint32_t pages, uint32_t low, uint32_t high, bool topdown,
                       uint32_t mask, uint32_t offset)
{
    struct vm_unmapped_area_info info = {PAGES(pages), PAGES(low), PAGES(high),
                                         topdown,      false,      PAGES(mask),
                                         PAGES(offset)};

    return machine->area->search(mm, &info) >> PAGE_SHIFT;
}

TEST(the_linear_search_downwards_underestimates_a_hole_and_misses_it)
{
    boot_small(AREA_LINEAR, LAYOUT_TOPDOWN, 120);
    place(90, 94);
    place(98, 100);
    EXPECT(map(5) == 85 && cache_is(85, 3));
    EXPECT(map(4) == 81 && cache_is(81, 3));
    EXPECT(map(1) == 97 && cache_is(97, 0));
    EXPECT(sys_munmap(mm, PAGES(95), PAGES(1)) == OK && cache_is(97, 0));
    EXPECT(sys_munmap(mm, PAGES(98), PAGES(2)) == OK && cache_is(100, 0));
}

TEST(the_gap_tree_finds_that_hole)
{
    boot_small(AREA_GAP_TREE, LAYOUT_TOPDOWN, 120);
    place(90, 94);
    place(98, 100);
    EXPECT(map(5) == 85);
    EXPECT(search(1, 1, 100, true, 0, 0) == 97);
    EXPECT(map(4) == 94);
}

TEST(both_searches_agree_upwards_and_in_the_fallback)
{
    for (enum area_id design = AREA_GAP_TREE; design <= AREA_LINEAR; design++) {
        bool linear = design == AREA_LINEAR;

        boot_small(design, LAYOUT_BOTTOMUP, 120);
        place(40, 42);
        place(45, 50);
        EXPECT(map(4) == 50 && (!linear || cache_is(54, 3)));
        EXPECT(map(2) == 42 && (!linear || cache_is(44, 0)));

        boot_small(design, LAYOUT_TOPDOWN, 120);
        place(1, 98);
        EXPECT(map(10) == 98 && cache_is(100, ALL_ONES));
        EXPECT(map(1) == 108);
        EXPECT(map(12) == 0 && cache_is(100, ALL_ONES) && mm->map_count == 3);
    }
}

TEST(the_gap_tree_gives_the_answers_worked_by_hand)
{
    const uint32_t vmas[][3] = {{23, 30, 10}, {10, 20, 10}, {38, 40, 8}, {45, 50, 5}};

    boot_small(AREA_GAP_TREE, LAYOUT_TOPDOWN, 120);
    for (int i = 0; i < 4; i++)
        place(vmas[i][0], vmas[i][1]);
    EXPECT(rb_vma(mm->mm_rb.node)->vm_start == PAGES(23));
    for (int i = 0; i < 4; i++)
        EXPECT(find_vma(mm, PAGES(vmas[i][0]))->rb_subtree_gap == PAGES(vmas[i][2]));
    EXPECT(search(3, 1, 50, true, 0, 0) == 42);
    EXPECT(search(6, 1, 50, true, 0, 0) == 32);
    EXPECT(search(9, 1, 50, true, 0, 0) == 1);
    EXPECT(search(10, 1, 50, true, 0, 0) == 0);
    EXPECT(search(3, 1, 50, false, 0, 0) == 1);
    EXPECT(search(3, 1, 50, true, 3, 1) == 33);
}

TEST(rounding_down_keeps_the_colour_that_linux_3_4_lost)
{
    boot_small(AREA_LINEAR, LAYOUT_TOPDOWN, 120);
    EXPECT(search(1, 1, 9, true, 3, 1) == 5);
}

/* Lists the holes in the window, and tries each page of the best that has room. */
static uint64_t plain_search(uint32_t pages, uint32_t low, uint32_t high, bool topdown,
                             uint32_t mask, uint32_t offset)
{
    uint64_t found = 0;

    for (uint32_t start = low, end; start < high; start = end + 1) {
        for (end = start; end < high && !used[end];)
            end++;
        for (uint32_t at = start; end - start >= pages + mask && at + pages <= end;
             at++)
            if (at % (mask + 1) == offset % (mask + 1) && (topdown || !found))
                found = at;
    }
    return found;
}

static void change_at_random(void)
{
    uint32_t start = 1 + random_below(SPACE), pages = 1 + random_below(5);
    uint32_t choice = random_below(6);

    if (choice == 5) {
        do_mprotect(mm, PAGES(start), PAGES(pages), random_below(8));
        return;
    }
    if (choice < 2)
        EXPECT(map_at(mm->owner, PAGES(start), pages, random_below(8)) == OK);
    else
        EXPECT(sys_munmap(mm, PAGES(start), PAGES(pages)) == OK);
    memset(used + start, choice < 2, pages);
}

TEST(every_search_of_the_tree_agrees_with_a_list_of_holes)
{
    uint32_t found = 0, failed = 0;

    boot_small(AREA_GAP_TREE, LAYOUT_TOPDOWN, SPACE + 8);
    for (int turn = 0; turn < 8000; turn++) {
        uint32_t low = 1 + random_below(SPACE),
                 high = low + random_below(SPACE + 8 - low);
        uint32_t pages = 1 + random_below(9), mask = (1U << random_below(4)) - 1;
        uint32_t offset = random_below(20);
        bool topdown = random_below(2);

        change_at_random();
        EXPECT_SOUND(); /* the colours, and every node's largest gap */
        uint64_t expected = plain_search(pages, low, high, topdown, mask, offset);

        EXPECT(search(pages, low, high, topdown, mask, offset) == expected);
        EXPECT((vma_lookup(mm, PAGES(low)) != NULL) == used[low]);
        *(expected ? &found : &failed) += 1;
    }
    EXPECT(found > 1000 && failed > 1000);
}

static bool has_room(uint32_t pages, uint32_t low, uint32_t mask)
{
    for (uint32_t at = low; at + pages <= SPACE + 8; at++)
        if (!(at & mask) && !memchr(used + at, true, pages))
            return true;
    return false;
}

/* Its cache may make it pass over a hole, but never fail while there is one. */
TEST(the_linear_search_fails_only_when_nothing_fits)
{
    for (uint32_t variant = 0; variant < 4; variant++) {
        uint32_t mask = variant < 2 ? 0 : 3, failed = 0;

        boot_small(AREA_LINEAR, variant % 2, SPACE + 8);
        machine->settings.cache_colour = mask ? PAGES(mask + 1) : 0;
        for (int turn = 0; turn < 1500; turn++) {
            uint32_t pages = 1 + random_below(6), low = variant % 2 ? 40 : 1;
            bool room = has_room(pages, low, mask);
            uint64_t at = map(pages);

            EXPECT(room == (at != 0));
            EXPECT(!at ||
                   (at >= low && !(at & mask) && !memchr(used + at, true, pages)));
            memset(used + at, true, at ? pages : 0);
            failed += !at;
            change_at_random();
        }
        EXPECT_SOUND();
        EXPECT(failed > 100 && failed < 1400);
    }
}
