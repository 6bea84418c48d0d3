/*
 * The hardware fills the TLB but never checks it against the page tables. Whenever the
 * kernel takes a right away or points an entry elsewhere, it must flush the old
 * translation, or the process would go on using it.
 *
 * Unlike real processors: one level of 64 entries, each address having one possible
 * slot. Entries carry no address-space tag, as on an x86 without PCID.
 */
#include "machine.h"
#include "mmu/arch.h"
#include "trace/trace.h"

struct tlb_entry *tlb_slot(vaddr_t address)
{
    return &machine->cpu.tlb.entries[(address >> PAGE_SHIFT) % TLB_ENTRIES];
}

/* Returns how many translations were dropped. */
static uint32_t tlb_invalidate(vaddr_t start, vaddr_t end)
{
    uint64_t slots = MIN((end - start) >> PAGE_SHIFT, TLB_ENTRIES);
    uint32_t dropped = 0;

    for (uint64_t i = 0; i < slots; i++) {
        struct tlb_entry *entry = tlb_slot(start + i * PAGE_SIZE);

        if (entry->valid && entry->address >= start && entry->address < end) {
            entry->valid = false;
            dropped++;
        }
    }
    return dropped;
}

void switch_mm(struct mm_struct *mm)
{
    if (machine->cpu.active_mm == mm)
        return;
    machine->cpu.active_mm = mm;
    /* The same addresses mean something else in the new process. */
    uint32_t dropped = tlb_invalidate(0, machine->arch->task_size);
    TRACE(switch_mm, mm, dropped);
}

void leave_mm(const struct mm_struct *mm)
{
    if (machine->cpu.active_mm != mm)
        return;
    tlb_invalidate(0, machine->arch->task_size);
    machine->cpu.active_mm = NULL;
}

void flush_tlb_range(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    if (machine->cpu.active_mm != mm)
        return;
    uint32_t dropped = tlb_invalidate(start, end);
    if (dropped)
        TRACE(tlb_flush, mm, dropped);
}

void flush_tlb_page(const struct mm_struct *mm, vaddr_t address)
{
    TRACE_CALL();
    flush_tlb_range(mm, address, address + PAGE_SIZE);
}

void flush_tlb_mm(const struct mm_struct *mm)
{
    TRACE_CALL();
    flush_tlb_range(mm, 0, machine->arch->task_size);
}
