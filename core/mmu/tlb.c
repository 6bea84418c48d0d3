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
 * Unlike real processors: one level, by default of 64 sets with one way each.
 * Huge pages share those entries. x86 has no PCID. Running out of ASIDs takes even the
 * running process's away.
 */
#include "huge/huge.h"
#include "mmu/tlb_lookup.h"
#include "time/costs.h"
#include "trace/trace.h"

static uint64_t cpu_bit(const struct cpu *cpu)
{
    return (uint64_t)1 << (cpu - machine->sched.cpus);
}

void tlb_init(void)
{
    uint32_t sets = (uint32_t)machine->settings.tlb_sets,
             ways = (uint32_t)machine->settings.tlb_ways;

    BUG_ON(sets == 0 || (sets & (sets - 1)));
    /* With no ways there is no TLB, only one entry that is never valid. */
    for_each_cpu(cpu)
        cpu->tlb =
            (struct tlb){arena_alloc(MAX(sets * ways, 1) * sizeof(struct tlb_entry)),
                         .sets = sets, .ways = ways};
}

/* A new translation takes a way that is not valid, or else the least recently used. */
noinline struct tlb_entry *choose_way(const struct cpu *cpu, const struct mm_struct *mm,
                                      struct tlb_entry *set, vaddr_t address)
{
    struct tlb_entry *victim = set;

    for (struct tlb_entry *way = set; way < set + cpu->tlb.ways; way++) {
        if (tlb_entry_belongs(cpu, way, mm) && way->address == address)
            return way;
        if (victim->valid && (!way->valid || way->last_use < victim->last_use))
            victim = way;
    }
    return victim;
}

struct tlb_entry *tlb_huge_slot(const struct cpu *cpu, const struct mm_struct *mm,
                                vaddr_t address)
{
    /* Its own number chooses the set, as a small page's does. */
    return choose_way(cpu, mm, tlb_set(cpu, mm, address >> HPAGE_ORDER), address);
}

/* This and the next three return how many translations were dropped. */
static noinline uint32_t tlb_invalidate_huge(struct cpu *cpu,
                                             const struct mm_struct *mm, vaddr_t start,
                                             vaddr_t end)
{
    uint32_t dropped = 0;

    for_each_tlb_entry(entry, cpu) {
        if (entry->huge && tlb_entry_belongs(cpu, entry, mm) && entry->address < end &&
            entry->address + HPAGE_SIZE > start) {
            entry->valid = false;
            dropped++;
        }
    }
    return dropped;
}

static uint32_t tlb_invalidate(struct cpu *cpu, const struct mm_struct *mm,
                               vaddr_t start, vaddr_t end)
{
    uint64_t sets = MIN((end - start) >> PAGE_SHIFT, cpu->tlb.sets);
    uint32_t dropped =
        machine->settings.thp ? tlb_invalidate_huge(cpu, mm, start, end) : 0;

    for (uint64_t i = 0; i < sets; i++) {
        struct tlb_entry *set = tlb_set(cpu, mm, start + i * PAGE_SIZE);

        for (struct tlb_entry *way = set; way < set + cpu->tlb.ways; way++) {
            if (tlb_entry_belongs(cpu, way, mm) && way->address >= start &&
                way->address < end) {
                way->valid = false;
                dropped++;
            }
        }
    }
    return dropped;
}

static uint32_t tlb_invalidate_all(struct cpu *cpu)
{
    uint32_t dropped = 0;

    for_each_tlb_entry(entry, cpu) {
        dropped += entry->valid;
        entry->valid = false;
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
    if (is_active_mm(cpu, mm))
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
