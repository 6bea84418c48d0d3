/*
 * The hardware fills the TLB but never checks it against the page tables. Whenever the
 * kernel takes a right away or points an entry elsewhere, it must flush the old
 * translation, or the process would go on using it.
 *
 * The same addresses mean something else in each process. Either a context switch
 * empties the TLB, or each entry is tagged with an address-space id (ASID) and may
 * stay.
 *
 * Unlike real processors: one level of 64 entries, each address having one possible
 * slot. x86 has no PCID. Running out of ASIDs takes even the running process's away.
 */
#include "machine.h"
#include "mm/mm_types.h"
#include "mmu/arch.h"
#include "trace/trace.h"

static uint32_t asid_of(const struct mm_struct *mm)
{
    return machine->arch->asids ? mm->asid : 0;
}

struct tlb_entry *tlb_slot(const struct mm_struct *mm, vaddr_t address)
{
    /* Without the ASID here, a parent and child would keep pushing each other out. */
    uint64_t hash = (address >> PAGE_SHIFT) + (uint64_t)asid_of(mm) * 23;

    return &machine->cpu.tlb.entries[hash % TLB_ENTRIES];
}

bool tlb_entry_belongs(const struct tlb_entry *entry, const struct mm_struct *mm)
{
    if (!machine->arch->asids)
        return entry->valid && machine->cpu.active_mm == mm;
    return entry->valid && entry->asid == mm->asid &&
           mm->asid_generation == machine->cpu.asid_generation;
}

/* Each returns how many translations were dropped. */
static uint32_t tlb_invalidate(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    uint64_t slots = MIN((end - start) >> PAGE_SHIFT, TLB_ENTRIES);
    uint32_t dropped = 0;

    for (uint64_t i = 0; i < slots; i++) {
        struct tlb_entry *entry = tlb_slot(mm, start + i * PAGE_SIZE);

        if (tlb_entry_belongs(entry, mm) && entry->address >= start &&
            entry->address < end) {
            entry->valid = false;
            dropped++;
        }
    }
    return dropped;
}

static uint32_t tlb_invalidate_all(void)
{
    uint32_t dropped = 0;

    for (int i = 0; i < TLB_ENTRIES; i++) {
        dropped += machine->cpu.tlb.entries[i].valid;
        machine->cpu.tlb.entries[i].valid = false;
    }
    return dropped;
}

/* When the ASIDs run out, a new generation starts and all old ones become void. */
static uint32_t check_asid(struct cpu *cpu, struct mm_struct *mm)
{
    uint32_t dropped = 0;

    if (mm->asid && mm->asid_generation == cpu->asid_generation)
        return 0;
    if (cpu->last_asid == machine->arch->asids) {
        cpu->asid_generation++;
        cpu->last_asid = 0;
        dropped = tlb_invalidate_all();
    }
    mm->asid = ++cpu->last_asid;
    mm->asid_generation = cpu->asid_generation;
    return dropped;
}

void switch_mm(struct mm_struct *mm)
{
    if (machine->cpu.active_mm == mm)
        return;
    machine->cpu.active_mm = mm;
    uint32_t dropped =
        machine->arch->asids ? check_asid(&machine->cpu, mm) : tlb_invalidate_all();
    TRACE(switch_mm, mm, dropped, mm->asid);
}

void leave_mm(const struct mm_struct *mm)
{
    tlb_invalidate(mm, 0, machine->arch->task_size);
    if (machine->cpu.active_mm == mm)
        machine->cpu.active_mm = NULL;
}

void flush_tlb_range(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    uint32_t dropped = tlb_invalidate(mm, start, end);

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
