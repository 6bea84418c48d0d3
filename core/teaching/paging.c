/*
 * A processor of any geometry, made from the scenario's settings. The MMU of mmu/ walks
 * it as it does the real ones. Each lower table fills a page, unless told otherwise,
 * and the top table takes the bits that are left:
 *
 *     address   | top index | index | ... | offset |
 *     entry     | valid | read-only | unused | frame number |
 *
 * Unlike a real one: no accessed or dirty bit, and no ASIDs. Each entry is stored in
 * eight bytes here, though it has only the bits of `entry_size`.
 */
#include "mm/mm_types.h"
#include "mmu/pgtable.h"
#include "trace/trace.h"

static int log2_up(uint64_t number)
{
    return number > 1 ? 64 - __builtin_clzll(number - 1) : 0;
}

pfn_t teaching_frames(const struct settings *settings)
{
    return settings->arch == ARCH_TEACHING
               ? (pfn_t)(settings->ram / settings->page_size)
               : 1;
}

static pte_t teaching_mk_table_entry(pfn_t pfn, int level)
{
    (void)level;
    return (pte_t){machine->teaching.valid_bit | pfn};
}

static bool teaching_walk(const struct mm_struct *mm, struct fault *fault,
                          struct tlb_entry *found)
{
    struct page *table = mm->pgd;
    bool reached = descend(mm, fault->address, &table) == last_level();
    pte_t pte = reached ? ptep_get(pte_offset(table, fault->address)) : (pte_t){0};
    bool valid = pte.bits & machine->teaching.valid_bit;

    found->pfn = entry_pfn(pte.bits);
    found->writable = !(pte.bits & machine->teaching.read_only_bit);
    fault->code = valid ? CAUSE_READ_ONLY : CAUSE_EMPTY;
    return valid && tlb_entry_allows(found, fault->access);
}

static void cut_address(struct arch *arch, const struct settings *settings)
{
    int shift = log2_up(settings->page_size);
    int lower = settings->table_bits ? (int)settings->table_bits
                                     : shift - log2_up(settings->entry_size);

    arch->levels = (int)settings->table_levels;
    for (int level = arch->levels - 1; level >= 0; level--, shift += lower) {
        arch->level[level].shift = shift;
        arch->level[level].bits =
            level > 0 ? lower : (int)settings->address_bits - shift;
        BUG_ON(arch->level[level].bits < 1);
    }
}

struct arch teaching_arch(const struct settings *settings)
{
    static const struct pte_ops no_kernel;
    struct arch arch = {
        .bare = true,
        .task_size = 1ULL << settings->address_bits,
        .word_bytes = 8,
        .levels = 1, /* with segments, a table of one entry that is never read */
        .hardware.base_register = "PTBR",
        .mk_table_entry = teaching_mk_table_entry,
        .frame_bits = (1ULL << MAX(log2_up(teaching_frames(settings)), 1)) - 1,
        .pte = &no_kernel,
        .walk = teaching_walk,
    };

    if (settings->arch == ARCH_TEACHING)
        cut_address(&arch, settings);
    for (int level = 0; level < arch.levels; level++) {
        arch.level[level].entry_bytes = sizeof(pte_t);
        arch.hardware.tables[level] = "";
    }
    return arch;
}

void teaching_init(void)
{
    struct teaching *teaching = &machine->teaching;
    uint64_t top_bit = 1ULL << (8 * MAX(machine->settings.entry_size, 1) - 1);

    teaching->frames = teaching->lowest_table = teaching_frames(&machine->settings);
    teaching->valid_bit = top_bit;
    teaching->read_only_bit = top_bit >> 1 & ~machine->arch->frame_bits;
    teaching->segments = arena_alloc(MAX_SPACES * sizeof(*teaching->segments));
    /* FRAME_ZERO stands for "not used yet". The allocator never sees these frames. */
    for (pfn_t pfn = 0; pfn < teaching->frames; pfn++)
        *pfn_to_page(pfn) =
            (struct page){.use = FRAME_ZERO, .list = LRU_NONE, .refcount = 1};
    machine->zone.first_unused = teaching->frames;
    machine->counters.nr_free_pages = SPARE_FRAMES;
}

void show_fields(const struct mm_struct *mm, vaddr_t address)
{
    const struct tlb *tlb = &this_cpu()->tlb;
    uint64_t page = address >> page_shift();

    TRACE(address_cut, mm, address, page);
    if (tlb->ways > 0)
        TRACE(tlb_lookup, mm, address, page % tlb->sets, page / tlb->sets);
}
