/*
 * This file plays the hardware. For each load or store the MMU asks the TLB, then
 * walks the page tables. If they do not allow the access, the processor stops the
 * instruction and calls the kernel; when that returns, the instruction starts again.
 * The process never notices.
 */
#include "mmu/access.h"

#include "huge/huge.h"
#include "mm/fault.h"
#include "mmu/tlb_lookup.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

/* Shows the entry that the walk will read at each level. `next` is 0 at a dead end. */
static noinline void show_walk(const struct mm_struct *mm, vaddr_t address)
{
    struct walk_level levels[MAX_LEVELS];
    int reached = walk_levels(mm, address, levels);

    for (int i = 0; i < reached; i++)
        TRACE(walk_step, mm, address, (uint64_t)i, page_to_pfn(levels[i].table),
              table_index(i, address), levels[i].next ? page_to_pfn(levels[i].next) : 0,
              i == last_level(),
              i < last_level() && !levels[i].next && !pte_none(levels[i].entry));
}

/* On MIPS a TLB entry holds an even page and an odd one, so a miss loads both. */
static noinline void fill_buddy(const struct mm_struct *mm, struct tlb_entry buddy)
{
    buddy.address ^= PAGE_SIZE;
    if (machine->arch->load_buddy(pte_lookup(mm, buddy.address), &buddy))
        *tlb_slot(this_cpu(), mm, buddy.address) = buddy;
}

static void fill_tlb(const struct mm_struct *mm, struct tlb_entry *slot,
                     struct tlb_entry found, vaddr_t address)
{
    found.address = address;
    found.asid = mm->asid;
    found.last_use = ++this_cpu()->tlb.uses;
    found.valid = this_cpu()->tlb.ways > 0;
    *slot = found;
    if (machine->arch->load_buddy)
        fill_buddy(mm, found);
}

static inline bool translates(const struct tlb_entry *entry, const struct mm_struct *mm,
                              vaddr_t address)
{
    return tlb_entry_belongs(this_cpu(), entry, mm) && entry->address == address;
}

/* The entry of the huge page that `address` lies in, or NULL. */
static noinline struct tlb_entry *look_up_huge(const struct mm_struct *mm,
                                               vaddr_t address)
{
    struct tlb_entry *entry = tlb_huge_slot(this_cpu(), mm, address & HPAGE_MASK);

    return entry->huge && translates(entry, mm, address & HPAGE_MASK) ? entry : NULL;
}

static inline struct page *frame_in(const struct tlb_entry *entry, vaddr_t address)
{
    return pfn_to_page(
        entry->pfn +
        (entry->huge ? (pfn_t)((address & ~HPAGE_MASK) >> PAGE_SHIFT) : 0));
}

/* Returns the frame behind fault->address, or NULL with `fault` filled in. */
static struct page *mmu_translate(const struct mm_struct *mm, struct fault *fault)
{
    struct tlb_entry *slot = tlb_slot(this_cpu(), mm, fault->address);
    struct tlb_entry *cached = translates(slot, mm, fault->address) ? slot : NULL;
    struct tlb_entry found = {0};

    if (!cached && unlikely(machine->settings.thp))
        cached = look_up_huge(mm, fault->address);
    if (cached && tlb_entry_allows(cached, fault->access)) {
        machine->counters.tlb_hits++;
        cached->last_use = ++this_cpu()->tlb.uses;
        this_cpu()->tlb.last_hit = true;
        TRACE(tlb_hit, mm, fault->address, frame_in(cached, fault->address));
        return frame_in(cached, fault->address);
    }
    if (cached)
        cached->valid = false; /* only the tables can say whether this may go ahead */
    machine->counters.tlb_misses++;
    this_cpu()->tlb.last_hit = false;
    charge_user(cost_of(COST_TLB_MISS));
    if (tracing_on())
        show_walk(mm, fault->address);
    if (!machine->arch->walk(mm, fault, &found))
        return NULL;
    if (unlikely(found.huge))
        fill_tlb(mm, tlb_huge_slot(this_cpu(), mm, fault->address & HPAGE_MASK), found,
                 fault->address & HPAGE_MASK);
    else
        fill_tlb(mm, slot, found, fault->address);
    TRACE(tlb_fill, mm, fault->address, frame_in(&found, fault->address), found.huge);
    return frame_in(&found, fault->address);
}

static struct page *translate_or_fault(const struct mm_struct *mm, struct fault *fault)
{
    struct page *page = mmu_translate(mm, fault);

    if (!page)
        TRACE(page_fault, mm, fault->address, fault->access,
              machine->arch->bare ? (enum fault_cause)fault->code
                                  : fault_cause(mm, fault),
              fault->code);
    return page;
}

struct page *cpu_access(struct fault *fault)
{
    TRACE_CALL();
    const struct mm_struct *mm = current->mm;

    charge_user(cost_of(COST_ACCESS));
    TRACE(access, mm, fault->address, fault->access);
    if (tracing_on() && machine->arch->bare)
        show_fields(mm, fault->address);
    return translate_or_fault(mm, fault);
}

enum status take_page_fault(struct fault *fault, struct page **page)
{
    TRACE_CALL();
    struct mm_struct *mm = current->mm;

    do {
        enum status status = do_page_fault(mm, fault);

        /* A task that has been killed never returns to its program. */
        if (status || fatal_signal_pending())
            return status ? status : EINTR;
        switch_mm(mm); /* its ASID may have been given away meanwhile */
        *page = translate_or_fault(mm, fault);
    } while (!*page);
    return OK;
}

struct page *take_quick_fault(struct fault *fault)
{
    return quick_page_fault(current->mm, fault) ? translate_or_fault(current->mm, fault)
                                                : NULL;
}

enum status user_access(vaddr_t address, enum access access, struct page **page)
{
    struct fault fault = {.address = address, .access = access};

    *page = cpu_access(&fault);
    return *page ? OK : take_page_fault(&fault, page);
}

void complete_access(vaddr_t address, enum access access, struct page *page,
                     const uint32_t *value)
{
    TRACE_CALL();
    page->value = value ? *value : page->value;
    TRACE(access_done, current->mm, address, page, access);
}
