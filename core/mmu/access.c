/*
 * This file plays the hardware. For each load or store the MMU asks the TLB, then
 * walks the page tables. If they do not allow the access, the processor stops the
 * instruction and calls the kernel; when that returns, the instruction starts again.
 * The process never notices.
 */
#include "mmu/access.h"

#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "task/task.h"
#include "trace/trace.h"

/* Tells of the entry that the walk is about to read at each level. `next` is 0 at a
 * dead end. */
static void show_walk(const struct mm_struct *mm, vaddr_t address)
{
    const struct page *table = address < machine->arch->task_size ? mm->pgd : NULL;

    for (int level = 0; table; level++) {
        pte_t entry = entry_get(table_slot(table, level, address), level);
        bool last = level == last_level();
        const struct page *next = last || pte_none(entry) ? NULL : entry_table(entry);

        TRACE(walk_step, mm, address, (uint64_t)level, page_to_pfn(table),
              table_index(level, address), next ? page_to_pfn(next) : 0, last);
        table = next;
    }
}

static void fill_buddy(const struct mm_struct *mm, struct tlb_entry buddy)
{
    buddy.address ^= PAGE_SIZE;
    if (machine->arch->load_buddy(pte_lookup(mm, buddy.address), &buddy))
        *tlb_slot(mm, buddy.address) = buddy;
}

/* Returns the frame behind fault->address, or NULL with `fault` filled in. */
static struct page *mmu_translate(const struct mm_struct *mm, struct fault *fault)
{
    struct tlb_entry *cached = tlb_slot(mm, fault->address);
    struct tlb_entry found = {
        .address = fault->address, .asid = mm->asid, .valid = true};

    if (tlb_entry_belongs(cached, mm) && cached->address == fault->address) {
        if (tlb_entry_allows(cached, fault->access)) {
            machine->counters.tlb_hits++;
            TRACE(tlb_hit, mm, fault->address, pfn_to_page(cached->pfn));
            return pfn_to_page(cached->pfn);
        }
        cached->valid = false; /* only the tables can say whether this may go ahead */
    }
    machine->counters.tlb_misses++;
    if (observer.tracing)
        show_walk(mm, fault->address);
    if (!machine->arch->walk(mm->pgd, fault, &found))
        return NULL;
    *cached = found;
    if (machine->arch->load_buddy)
        fill_buddy(mm, found);
    TRACE(tlb_fill, mm, fault->address, pfn_to_page(found.pfn));
    return pfn_to_page(found.pfn);
}

static enum status cpu_access(vaddr_t address, enum access access, struct page **page)
{
    struct mm_struct *mm = machine->cpu.active_mm;
    struct fault fault = {.address = address, .access = access};
    enum status status = OK;

    TRACE_CALL();
    for (*page = mmu_translate(mm, &fault); !*page; *page = mmu_translate(mm, &fault)) {
        TRACE(page_fault, mm, address, access, fault_cause(mm, &fault), fault.code);
        status = do_page_fault(mm, &fault);
        if (status)
            break;
    }
    return status;
}

enum status user_load(vaddr_t address, enum access access, uint32_t *value)
{
    TRACE_CALL();
    const struct mm_struct *mm = machine->cpu.active_mm;
    struct page *page;

    TRACE(access, mm, address, access);
    enum status status = cpu_access(address, access, &page);
    if (status)
        return status;
    *value = page->value;
    TRACE(access_done, mm, address, page, access);
    return OK;
}

/* With no `value`, stores what it finds. */
static enum status user_store(vaddr_t address, const uint32_t *value)
{
    TRACE_CALL();
    const struct mm_struct *mm = machine->cpu.active_mm;
    struct page *page;

    TRACE(access, mm, address, ACCESS_WRITE);
    enum status status = cpu_access(address, ACCESS_WRITE, &page);
    if (status)
        return status;
    if (value)
        page->value = *value;
    TRACE(access_done, mm, address, page, ACCESS_WRITE);
    return OK;
}

enum status user_write(vaddr_t address, uint32_t value)
{
    return user_store(address, &value);
}

enum status user_touch(vaddr_t address)
{
    return user_store(address, NULL);
}
