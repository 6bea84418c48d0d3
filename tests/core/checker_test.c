/* The checker must notice each kind of damage, and name it. */
#include "harness.h"
#include "mm/locking.h"
#include "mm/overcommit.h"
#include "mmu/tlb_lookup.h"
#include "reclaim/lru.h"
#include "rmap/anon_vma.h"
#include "rmap/anonmm.h"
#include "rmap/pte_chain.h"

static struct task_struct *child;
static struct vm_area_struct *vma;
static struct page *page;
static ptep_t ptep;

static void set_up(void)
{
    boot();
    struct task_struct *parent = spawn();
    uint32_t value;

    map_at(parent, HEAP, 2, RW);
    write_as(parent, HEAP, 7);
    child = fork_of(parent);
    read_as(child, HEAP, &value);
    vma = child->mm->mmap;
    ptep = pte_offset(pte_alloc(child->mm, HEAP), HEAP);
    page = pte_page(ptep_get(ptep));
    EXPECT_SOUND();
}

static bool checker_says(const char *words)
{
    const char *broken = check_machine();

    return broken && strstr(broken, words);
}

#define EXPECT_CAUGHT(damage, words)                                                   \
    (set_up(), (void)(damage), EXPECT(checker_says(words)))

TEST(the_checker_catches_damaged_frames)
{
    EXPECT_CAUGHT(page->mapcount++, "mapcount");
    EXPECT_CAUGHT(set_page_owner(child->mm->pgd, 1000), "owner tag");
    EXPECT_CAUGHT(get_page(page), "refcount");
    EXPECT_CAUGHT(page->exclusive = true, "exclusive");
    EXPECT_CAUGHT(alloc_page(FRAME_ANON, root_mem_cgroup), "leaked");
    EXPECT_CAUGHT(vm_area_dup(vma, child->mm), "leaked");
    EXPECT_CAUGHT(pfn_to_page(ZERO_PFN)->value = 1, "zero page");
    EXPECT_CAUGHT(machine->counters.nr_free_pages--, "nr_free_pages");
}

TEST(the_checker_catches_damaged_lists_and_clocks)
{
    EXPECT_CAUGHT(del_page_from_lru(page), "on no LRU list");
    EXPECT_CAUGHT(move_page_to_lru(page, LRU_ACTIVE_FILE), "wrong kind of list");
    EXPECT_CAUGHT(move_page_to_lru(page, LRU_UNEVICTABLE), "wrong kind of list");
    EXPECT_CAUGHT(machine->counters.nr_active_anon++, "size of an LRU list");
    EXPECT_CAUGHT(hold_page(page), "holds");
    EXPECT_CAUGHT(page->reading = true, "before the disk");
    EXPECT_CAUGHT(machine->swap.inuse++, "swap slot");
    EXPECT_CAUGHT(this_cpu()->time[MODE_USER]++, "add up");
}

TEST(the_checker_catches_damaged_address_spaces)
{
    EXPECT_CAUGHT(set_pte(ptep, pte_mkwrite(ptep_get(ptep))), "writable");
    EXPECT_CAUGHT(tlb_slot(this_cpu(), child->mm, HEAP)->writable = true, "TLB");
    EXPECT_CAUGHT(pte_alloc(child->mm, HEAP << 8), "outlived");
    EXPECT_CAUGHT(vma_adjust(vma, HEAP + PAGE_SIZE, vma->vm_end), "outside every VMA");
    EXPECT_CAUGHT(vma->rb_subtree_gap++, "rb_subtree_gap");
    EXPECT_CAUGHT(child->mm->highest_vm_end++, "highest_vm_end");
    EXPECT_CAUGHT(vma->vm_rb.red = true, "red node");
    EXPECT_CAUGHT(child->mm->rss++, "rss");
    EXPECT_CAUGHT(recent_slot(child->mm, HEAP)->start += PAGES(512), "recent table");
    EXPECT_CAUGHT(child->mm->total_vm++, "total_vm");
}

TEST(the_checker_catches_a_damaged_reverse_map)
{
    EXPECT_CAUGHT(page->anon_vma = vma->anon_vma, "does not list");
    EXPECT_CAUGHT(page->index++, "index");
    EXPECT_CAUGHT(vma->anon_vma->num_active_vmas++, "num_active_vmas");
    EXPECT_CAUGHT(vma->anon_vma->num_children++, "num_children");
    EXPECT_CAUGHT(
        (vm_stat_account(vma, 1), child->mm->highest_vm_end = vma->vm_end += PAGE_SIZE),
        "rb_subtree_last");
}

TEST(the_checker_catches_misused_locks_and_references)
{
    EXPECT_CAUGHT(mmap_write_lock(child->mm), "left the kernel with a lock");
    EXPECT_CAUGHT(child->mm->mmap_sem->holders++, "count of its holders");
    EXPECT_CAUGHT(page->locked = true, "locked by nobody");
    EXPECT_CAUGHT(isolate_lru_page(page), "never put back");
    EXPECT_CAUGHT(mmget(child->mm), "count of its users");
}

static void stop_before_the_flush(void)
{
    const struct page *table = pte_table(child->mm, HEAP);

    pte_lock(table);
    set_pte(ptep, pte_mkold(ptep_get(ptep)));
    stop_task();
    pte_unlock(table);
    stop_task();
}

TEST(a_tlb_may_lag_behind_a_pte_only_while_its_table_is_locked)
{
    set_up();
    enter_kernel(stop_before_the_flush);
    EXPECT_SOUND();
    enter_kernel(stop_before_the_flush);
    EXPECT(checker_says("hide an access"));
}

static struct page *shared_page_with(enum rmap_id rmap)
{
    struct settings settings = default_settings();

    settings.rmap = rmap;
    boot_with(settings, NULL);
    struct task_struct *parent = spawn();

    map_at(parent, HEAP, 1, RW);
    write_as(parent, HEAP, 7);
    fork_of(parent);
    EXPECT_SOUND();
    return pte_page(pte_lookup(parent->mm, HEAP));
}

TEST(the_checker_catches_a_walk_that_misses_or_repeats_a_mapper)
{
    struct pte_chain *block = shared_page_with(RMAP_PTE_CHAIN)->pte.chain;

    block->ptes[0] = block->ptes[1];
    EXPECT(checker_says("does not find exactly"));
    shared_page_with(RMAP_ANONMM)->index++;
    EXPECT(checker_says("does not find exactly"));
    shared_page_with(RMAP_ANONMM)->anonmm->count++;
    EXPECT(checker_says("leaked"));
}
