/* Entries and fault codes, against values worked out from the bit definitions. */
#include "harness.h"
#include "mmu/arch/mips32.h"

#define PFN 0x12345

enum { RO, WRITTEN, COW, RX, NONE, STATES };

static const uint64_t vectors[][STATES] = {
    [ARCH_X86_64] = {0x8000000012345025, 0x8000000012345067, 0x8000000012345065,
                     0x12345025, 0x000fffffedcba160},
    [ARCH_I386] = {0x12345025, 0x12345067, 0x12345065, 0x12345025, 0x12345160},
    [ARCH_I386_PAE] = {0x8000000012345025, 0x8000000012345067, 0x8000000012345065,
                       0x12345025, 0x000fffffedcba160},
    [ARCH_ARMV7] = {0x1234579f, 0x1234575f, 0x123457df, 0x1234559f, 0x12345edf},
    [ARCH_ARM64] = {0x0060000012345fc3, 0x00e8000012345f43, 0x00e0000012345fc3,
                    0x0020000012345fc3, 0x04e0000012345f82},
    [ARCH_MIPS32] = {0x12345695, 0x1234579f, 0x1234569d, 0x12345685, 0x1234563d},
    /* The frame is at bit 10: 0x12345 << 10 is 0x48d1400. */
    [ARCH_RISCV64] = {0x48d1453, 0x48d14d7, 0x48d14d3, 0x48d145b, 0x48d14a2},
};

TEST(entries_are_bit_exact_in_every_format)
{
    for (enum arch_id id = 0; id < ARRAY_SIZE(vectors); id++) {
        boot_on(id);
        const struct pte_ops *ops = machine->pte;
        pte_t written = pte_mkwrite(pte_mkdirty(ops->pfn_pte(PFN, RW)));
        pte_t made[] = {ops->pfn_pte(PFN, VM_READ), written, pte_wrprotect(written),
                        ops->pfn_pte(PFN, VM_READ | VM_EXEC),
                        pte_mkdirty(ops->pfn_pte(PFN, 0))};

        for (int state = 0; state < STATES; state++) {
            EXPECT(made[state].bits == vectors[id][state]);
            EXPECT(pte_present(made[state]) && pte_pfn(made[state]) == PFN);
        }
    }
}

TEST(mips_gives_its_tlb_the_right_words)
{
    const uint32_t expected[STATES] = {0x4048d15a, 0x4048d15e, 0x4048d15a, 0x0048d15a,
                                       0xc048d158};

    for (int state = 0; state < STATES; state++)
        EXPECT(mips_entry_lo((pte_t){vectors[ARCH_MIPS32][state]}) == expected[state]);
}

TEST(swap_entries_are_bit_exact_in_every_format)
{
    /* Slot 0x1234 of the first device. */
    const uint64_t expected[] = {
        0x07ffffffffdb9600, 0x246800, 0x07ffffffffdb9600, 0x91a00, 0x123400,
        0x2468000,          0x91a000};

    for (enum arch_id id = 0; id < ARRAY_SIZE(expected); id++) {
        boot_on(id);
        EXPECT(swp_entry_to_pte(0x1234, false).bits == expected[id]);
        EXPECT(is_swap_pte(swp_entry_to_pte(0x1234, true)));
        EXPECT(swp_slot(swp_entry_to_pte(0x1234, true)) == 0x1234);
    }
}

TEST(addresses_are_cut_into_their_indices)
{
    const uint32_t indices[][MAX_LEVELS] = {{0, 1, 1, 289}, {256, 801},     {1, 1, 289},
                                            {513, 289},     {0, 1, 1, 289}, {256, 801},
                                            {1, 1, 289}};

    for (enum arch_id id = 0; id < ARRAY_SIZE(indices); id++) {
        boot_on(id);
        for (int level = 0; level <= last_level(); level++)
            EXPECT(table_index(level, 0x40321abc) == indices[id][level]);
    }
    boot_on(ARCH_ARMV7);
    EXPECT(machine->arch->mk_table_entry(0x80000, 0).bits == 0x80000c3180000831);
    boot_on(ARCH_RISCV64);
    EXPECT(machine->arch->mk_table_entry(0x80000, 0).bits == 0x20000001);
}

static uint32_t fault_code(const struct task_struct *task, vaddr_t address,
                           enum access access)
{
    struct fault fault = {.address = address, .access = access};
    struct tlb_entry found;

    return machine->arch->walk(task->mm, &fault, &found) ? 0 : fault.code;
}

TEST(each_processor_reports_its_own_fault_codes)
{
    /* A first write, a fetch from data, a write after fork, a read of an old entry. */
    const uint32_t codes[][4] = {{0x6, 0x15, 0x7, 0},
                                 {0x6, 0, 0x7, 0},
                                 {0x6, 0x15, 0x7, 0},
                                 {0x817, 0x1f, 0x81f, 0x17},
                                 {0x92000047, 0x8200000f, 0x9200004f, 0x9200000b},
                                 {3, 20, 1, 0},
                                 {15, 12, 15, 0}};

    for (enum arch_id id = 0; id < ARRAY_SIZE(codes); id++) {
        boot_on(id);
        struct task_struct *task = spawn();

        map_at(task, HEAP, 2, RW);
        write_as(task, HEAP, 7);
        EXPECT(fault_code(task, HEAP, ACCESS_WRITE) == 0);
        /* The same indices as HEAP, but not a user address. */
        EXPECT(fault_code(task, HEAP + (1ULL << 48), ACCESS_READ) != 0);
        EXPECT(fault_code(task, HEAP + PAGE_SIZE, ACCESS_WRITE) == codes[id][0]);
        EXPECT(fault_code(task, HEAP, ACCESS_FETCH) == codes[id][1]);
        struct task_struct *child = fork_of(task);
        EXPECT(fault_code(task, HEAP, ACCESS_WRITE) == codes[id][2]);
        EXPECT(fault_code(child, HEAP, ACCESS_READ) == codes[id][3]);
    }
}

TEST(riscv_can_run_a_page_that_it_cannot_read)
{
    boot_on(ARCH_RISCV64);
    struct task_struct *task = spawn();

    EXPECT(machine->pte->pfn_pte(PFN, VM_EXEC).bits == 0x48d1459);
    EXPECT(machine->pte->pfn_pte(PFN, VM_WRITE).bits == 0x48d1453);
    map_at(task, HEAP, 1, RW);
    write_as(task, HEAP, 7);
    EXPECT(do_mprotect(task->mm, HEAP, PAGE_SIZE, VM_EXEC) == OK);
    EXPECT(fault_code(task, HEAP, ACCESS_FETCH) == 0);
    EXPECT(fault_code(task, HEAP, ACCESS_READ) == 13);
}

TEST(running_out_of_asids_never_lets_a_process_see_anothers_page)
{
    boot_on(ARCH_ARMV7);
    struct task_struct *tasks[300];
    uint32_t value;

    for (uint32_t i = 0; i < ARRAY_SIZE(tasks); i++) {
        tasks[i] = spawn();
        map_at(tasks[i], HEAP, 1, RW);
        write_as(tasks[i], HEAP, i);
    }
    for (int turn = 0; turn < 5000; turn++) {
        uint32_t i = random_below(ARRAY_SIZE(tasks));

        EXPECT(read_as(tasks[i], HEAP, &value) == OK && value == i);
    }
    EXPECT(machine->asids.generation > 1 && machine->counters.tlb_hits > 0);
    EXPECT_SOUND();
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
    struct page *first = alloc_page(FRAME_ANON, root_mem_cgroup),
                *second = alloc_page(FRAME_ANON, root_mem_cgroup);

    put_page(first);
    put_page(second);
    EXPECT(alloc_page(FRAME_ANON, root_mem_cgroup) == second);
    EXPECT(alloc_page(FRAME_ANON, root_mem_cgroup) == first);
}
