/* Entries and fault codes, against values worked out from the bit definitions. */
#include "harness.h"

#define PFN 0x12345

TEST(x86_64_entries_are_bit_exact)
{
    const struct arch *arch = machine->arch;
    pte_t written = pte_mkwrite(pte_mkdirty(arch->pfn_pte(PFN, RW)));

    EXPECT(arch->pfn_pte(PFN, VM_READ).bits == 0x8000000012345025);
    EXPECT(arch->pfn_pte(PFN, VM_READ | VM_EXEC).bits == 0x0000000012345025);
    EXPECT(written.bits == 0x8000000012345067);
    EXPECT(pte_wrprotect(written).bits == 0x8000000012345065);
    EXPECT(arch->mk_table_entry(PFN).bits == 0x12345067);
    EXPECT(pte_pfn(written) == PFN);
}

TEST(x86_64_cuts_an_address_into_four_indices)
{
    const uint32_t indices[] = {255, 511, 447, 510};

    for (int level = 0; level < 4; level++)
        EXPECT(table_index(level, 0x7ffff7ffe123) == indices[level]);
}

static uint32_t fault_code(const struct task_struct *task, vaddr_t address,
                           enum access access)
{
    struct fault fault = {.address = address, .access = access};
    struct tlb_entry found;

    return machine->arch->walk(task->mm->pgd, &fault, &found) ? 0 : fault.code;
}

TEST(x86_64_reports_its_fault_codes)
{
    struct task_struct *task = spawn();

    map_at(task, HEAP, 2, RW);
    write_as(task, HEAP, 7);
    EXPECT(fault_code(task, HEAP, ACCESS_WRITE) == 0);
    EXPECT(fault_code(task, HEAP + PAGE_SIZE, ACCESS_READ) == 0x4);
    EXPECT(fault_code(task, HEAP + PAGE_SIZE, ACCESS_WRITE) == 0x6);
    /* The same indices as HEAP, but not a user address. */
    EXPECT(fault_code(task, HEAP + (1ULL << 48), ACCESS_READ) == 0x4);
    fork_of(task);
    EXPECT(fault_code(task, HEAP, ACCESS_WRITE) == 0x7);
}

TEST(a_stale_tlb_entry_is_really_used)
{
    struct task_struct *task = spawn();
    uint32_t value = 0;

    map_at(task, HEAP, 1, RW);
    write_as(task, HEAP, 7);
    pte_clear(pte_offset(pte_alloc(task->mm, HEAP), HEAP));
    EXPECT(read_as(task, HEAP, &value) == OK && value == 7);
    flush_tlb_page(task->mm, HEAP);
    EXPECT(read_as(task, HEAP, &value) == OK && value == 0);
}

TEST(the_last_frame_freed_is_the_first_handed_out)
{
    struct page *first = alloc_page(FRAME_ANON), *second = alloc_page(FRAME_ANON);

    put_page(first);
    put_page(second);
    EXPECT(alloc_page(FRAME_ANON) == second);
    EXPECT(alloc_page(FRAME_ANON) == first);
}
