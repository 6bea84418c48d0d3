/*
 * A textbook's problem begins "the page table holds..., and the TLB holds...". These
 * commands put those contents in place, which on a real machine is the kernel's work.
 * The two need not agree.
 */
#include "mm/mm_types.h"
#include "mmu/tlb_lookup.h"
#include "scenario/interpreter.h"

/* Each of these makes a mistake of the scenario if it is false. */
static bool require(bool holds, enum mistake kind, uint64_t number)
{
    if (!holds)
        mistake(&machine->scenario, kind, (int64_t)number);
    return holds;
}

static bool page_exists(uint64_t page)
{
    return require(page < machine->arch->task_size >> page_shift(), MISTAKE_NO_PAGE,
                   page);
}

static bool frame_exists(uint64_t pfn)
{
    return require(pfn < machine->teaching.frames, MISTAKE_NO_FRAME, pfn);
}

static bool use_for_page(uint64_t pfn)
{
    if (!frame_exists(pfn) || !require(pfn_to_page((pfn_t)pfn)->use != FRAME_TABLE,
                                       MISTAKE_FRAME_HAS_TABLE, pfn))
        return false;
    pfn_to_page((pfn_t)pfn)->use = FRAME_ANON;
    return true;
}

static uint64_t frames_of_table(int level)
{
    return MAX(machine->settings.entry_size << machine->arch->level[level].bits >>
                   page_shift(),
               1);
}

static bool use_for_table(uint64_t first, int level)
{
    for (uint64_t pfn = first; pfn < first + frames_of_table(level); pfn++) {
        if (!frame_exists(pfn))
            return false;
        struct page *frame = pfn_to_page((pfn_t)pfn);

        if (!require(frame->use == FRAME_ZERO,
                     frame->use == FRAME_TABLE ? MISTAKE_FRAME_HAS_TABLE
                                               : MISTAKE_FRAME_HAS_PAGE,
                     pfn))
            return false;
        frame->use = FRAME_TABLE;
    }
    return true;
}

/* From the top of RAM down, since problems mostly name the low frames. */
static uint64_t find_room_for_table(int level)
{
    struct teaching *teaching = &machine->teaching;
    uint64_t unused = 0;

    while (unused < frames_of_table(level) && teaching->lowest_table > 0)
        unused =
            pfn_to_page(--teaching->lowest_table)->use == FRAME_ZERO ? unused + 1 : 0;
    require(unused == frames_of_table(level), MISTAKE_NO_ROOM_FOR_TABLE, 0);
    return teaching->lowest_table;
}

static bool add_lower_table(ptep_t slot, int level, uint64_t pfn)
{
    if (!use_for_table(pfn, level))
        return false;
    pfn_to_page((pfn_t)pfn)->table =
        arena_alloc(sizeof(pte_t) << machine->arch->level[level].bits);
    entry_set(slot, level - 1, machine->arch->mk_table_entry((pfn_t)pfn, level - 1));
    return true;
}

/* The entry for `address` at `last`, with any table that is missing on the way made. */
static ptep_t reach_entry(const struct mm_struct *mm, vaddr_t address, int last)
{
    ptep_t slot = table_slot(mm->pgd, 0, address);

    for (int level = 1; level <= last; level++) {
        if (pte_none(entry_get(slot, level - 1)) &&
            !add_lower_table(slot, level, find_room_for_table(level)))
            return NULL;
        slot = table_slot(entry_table(entry_get(slot, level - 1)), level, address);
    }
    return slot;
}

static bool map_next_page(struct command *command, const struct mm_struct *mm)
{
    const uint64_t *operands = command->operands;
    uint64_t page = operands[OPERAND_OFFSET] + command->done,
             pfn = operands[OPERAND_TARGET] + command->done;
    bool valid = !(operands[OPERAND_FLAGS] & OPTION_INVALID);
    pte_t pte = {pfn | (valid ? machine->teaching.valid_bit : 0)};

    if (command->done >= operands[OPERAND_SIZE] || !page_exists(page) ||
        !(valid ? use_for_page(pfn) : frame_exists(pfn)))
        return false;
    ptep_t ptep = reach_entry(mm, page << page_shift(), last_level());

    if (!ptep)
        return false;
    if (operands[OPERAND_FLAGS] & OPTION_READ_ONLY)
        pte.bits |= machine->teaching.read_only_bit;
    if (operands[OPERAND_VALUE])
        pfn_to_page((pfn_t)pfn)->value = (uint32_t)operands[OPERAND_VALUE];
    set_pte(ptep, pte);
    return ++command->done < operands[OPERAND_SIZE];
}

/* Until it is placed, the top table lies outside the machine's frames. */
static void place_top_table(struct mm_struct *mm, uint64_t pfn)
{
    pfn_t now = page_to_pfn(mm->pgd);

    if (!require(now >= machine->teaching.frames, MISTAKE_TABLE_PLACED, now) ||
        !use_for_table(pfn, 0))
        return;
    pfn_to_page((pfn_t)pfn)->table = mm->pgd->table;
    mm->pgd = pfn_to_page((pfn_t)pfn);
}

/* A lower table is known by the indices that lead to it. */
static void place_lower_table(const struct command *command, const struct mm_struct *mm)
{
    static const enum operand path[MAX_LEVELS - 1] = {OPERAND_ADDRESS, OPERAND_LENGTH,
                                                      OPERAND_OFFSET, OPERAND_VALUE};
    int depth = (int)command->operands[OPERAND_SIZE];
    vaddr_t address = 0;

    BUG_ON(depth > last_level());
    for (int level = 0; level < depth; level++) {
        uint64_t index = command->operands[path[level]];

        if (!require(index >> machine->arch->level[level].bits == 0, MISTAKE_NO_INDEX,
                     1ULL << machine->arch->level[level].bits))
            return;
        address |= index << machine->arch->level[level].shift;
    }
    ptep_t slot = reach_entry(mm, address, depth - 1);
    pte_t entry = slot ? entry_get(slot, depth - 1) : (pte_t){0};

    if (slot && require(pte_none(entry), MISTAKE_TABLE_PLACED, entry_pfn(entry.bits)))
        add_lower_table(slot, depth, command->operands[OPERAND_TARGET]);
}

/* The ways fill in order, and an entry given earlier counts as less recently used. */
static void cache_page(const struct mm_struct *mm, uint64_t page,
                       const uint64_t *operands)
{
    struct tlb *tlb = &this_cpu()->tlb;
    vaddr_t address = page << page_shift();
    struct tlb_entry *set = tlb_set(this_cpu(), mm, address), *way = set;
    const struct tlb_entry *same = tlb_slot(this_cpu(), mm, address);
    bool valid = !(operands[OPERAND_FLAGS] & OPTION_INVALID);

    while (way < set + tlb->ways && way->last_use)
        way++;
    if (way == set + tlb->ways && !same->valid)
        way = (struct tlb_entry *)same;
    if (!require(!valid || !same->valid || same->address != address,
                 MISTAKE_ALREADY_CACHED, page) ||
        !require(way < set + tlb->ways, MISTAKE_SET_FULL, page % tlb->sets))
        return;
    *way = (struct tlb_entry){
        address, (pfn_t)operands[OPERAND_TARGET], .last_use = ++tlb->uses,
        .valid = valid, .writable = !(operands[OPERAND_FLAGS] & OPTION_READ_ONLY)};
}

static void give_tlb_entry(struct command *command, const struct mm_struct *mm)
{
    uint64_t *operands = command->operands;
    uint64_t sets = this_cpu()->tlb.sets, set = operands[OPERAND_SIZE];

    if (operands[OPERAND_FLAGS] & OPTION_BY_TAG) {
        uint64_t tag = operands[OPERAND_OFFSET],
                 tags = (machine->arch->task_size >> page_shift()) / sets;

        if (!require(set < sets, MISTAKE_NO_SET, set) ||
            !require(tag < tags, MISTAKE_NO_TAG, tags))
            return;
        operands[OPERAND_OFFSET] = tag * sets + set;
    }
    if (page_exists(operands[OPERAND_OFFSET]) && frame_exists(operands[OPERAND_TARGET]))
        cache_page(mm, operands[OPERAND_OFFSET], operands);
}

bool give_contents(struct command *command, struct mm_struct *mm)
{
    if (command->verb == VERB_MAP)
        return map_next_page(command, mm);
    if (command->verb == VERB_TLB)
        give_tlb_entry(command, mm);
    else if (command->operands[OPERAND_SIZE] == 0)
        place_top_table(mm, command->operands[OPERAND_TARGET]);
    else
        place_lower_table(command, mm);
    return false;
}
