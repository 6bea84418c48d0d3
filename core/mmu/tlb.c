/*
 * The hardware fills the TLB but never checks it against the page tables. Whenever the
 * kernel takes a right away or points an entry elsewhere, it must flush the old
 * translation, or the process would go on using it.
 *
 * The same addresses mean something else in each process. Either a context switch
 * empties the TLB, or entries stay, each tagged with an address-space id (ASID).
 *
 * Each CPU has its own TLB and cannot touch another's, so a flush must interrupt every
 * CPU that has run the process: a "shootdown".
 *
 * Unlike real processors: one level of 64 entries, each address having one possible
 * slot. x86 has no PCID. Running out of ASIDs takes even the running process's away.
 */
#include "mm/mm_types.h"
#include "mmu/arch.h"
#include "time/costs.h"
#include "trace/trace.h"

static uint32_t asid_of(const struct mm_struct *mm)
{
    return machine->arch->asids ? mm->asid : 0;
}

static uint64_t cpu_bit(const struct cpu *cpu)
{
    return (uint64_t)1 << (cpu - machine->sched.cpus);
}

static bool has_asid(const struct mm_struct *mm)
{
    return mm->asid && mm->asid_generation == machine->asids.generation;
}

struct tlb_entry *tlb_slot(struct cpu *cpu, const struct mm_struct *mm, vaddr_t address)
{
    /* Without the ASID here, a parent and child would keep pushing each other out. */
    uint64_t hash = (address >> PAGE_SHIFT) + (uint64_t)asid_of(mm) * 23;

    return &cpu->tlb.entries[hash % TLB_ENTRIES];
}

bool tlb_entry_belongs(const struct cpu *cpu, const struct tlb_entry *entry,
                       const struct mm_struct *mm)
{
    if (!machine->arch->asids)
        return entry->valid && cpu->active_mm == mm;
    return entry->valid && entry->asid == mm->asid && has_asid(mm);
}

/* This and the next two return how many translations were dropped. */
static uint32_t tlb_invalidate(struct cpu *cpu, const struct mm_struct *mm,
                               vaddr_t start, vaddr_t end)
{
    uint64_t slots = MIN((end - start) >> PAGE_SHIFT, TLB_ENTRIES);
    uint32_t dropped = 0;

    for (uint64_t i = 0; i < slots; i++) {
        struct tlb_entry *entry = tlb_slot(cpu, mm, start + i * PAGE_SIZE);

        if (tlb_entry_belongs(cpu, entry, mm) && entry->address >= start &&
            entry->address < end) {
            entry->valid = false;
            dropped++;
        }
    }
    return dropped;
}

static uint32_t tlb_invalidate_all(struct cpu *cpu)
{
    uint32_t dropped = 0;

    for (int i = 0; i < TLB_ENTRIES; i++) {
        if (cpu->tlb.entries[i].valid)
            dropped++;
        cpu->tlb.entries[i].valid = false;
    }
    return dropped;
}

/* When the ASIDs run out, a new generation starts and all old ones become void. */
static uint32_t check_asid(struct mm_struct *mm)
{
    struct asids *asids = &machine->asids;
    uint32_t dropped = 0;

    if (has_asid(mm))
        return 0;
    if (asids->last == machine->arch->asids) {
        asids->generation++;
        asids->last = 0;
        for_each_cpu(cpu)
            dropped += tlb_invalidate_all(cpu);
    }
    mm->asid = ++asids->last;
    mm->asid_generation = asids->generation;
    return dropped;
}

void switch_mm(struct mm_struct *mm)
{
    struct cpu *cpu = this_cpu();
    bool tagged = machine->arch->asids > 0;

    current->mm = mm;
    if (cpu->active_mm == mm && (!tagged || has_asid(mm)))
        return;
    if (cpu->active_mm && !tagged)
        cpu->active_mm->cpu_vm_mask &= ~cpu_bit(cpu);
    cpu->active_mm = mm;
    mm->cpu_vm_mask |= cpu_bit(cpu);
    charge(COST_SWITCH_MM);

    uint32_t dropped = tagged ? check_asid(mm) : tlb_invalidate_all(cpu);
    TRACE(switch_mm, mm, dropped, mm->asid);
}

void leave_mm(const struct mm_struct *mm)
{
    if (current->mm == mm)
        current->mm = NULL;
    for_each_cpu(cpu) {
        if (mm->cpu_vm_mask & cpu_bit(cpu))
            tlb_invalidate(cpu, mm, 0, machine->arch->task_size);
        if (cpu->active_mm == mm)
            cpu->active_mm = NULL;
    }
}

void flush_tlb_range(const struct mm_struct *mm, vaddr_t start, vaddr_t end)
{
    uint32_t dropped = 0;

    for_each_cpu(cpu) {
        if (!(mm->cpu_vm_mask & cpu_bit(cpu)))
            continue;
        dropped += tlb_invalidate(cpu, mm, start, end);
        /* An idle CPU is left asleep, and flushes when it next has work. */
        if (cpu == this_cpu() || !cpu->curr) {
            charge(COST_TLB_FLUSH);
        } else {
            charge(COST_TLB_SHOOTDOWN);
            machine->counters.tlb_shootdowns++;
        }
    }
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
