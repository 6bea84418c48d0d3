/* The host sees the machine only through these questions, never through its structs. */
#include "inspect/inspect.h"

#include "huge/huge.h"
#include "inspect/lanes.h"
#include "inspect/objects.h"
#include "mm/fault.h"
#include "mm/vma.h"
#include "mmu/tlb_lookup.h"
#include "rmap/anon_vma.h"
#include "rmap/interval_tree.h"
#include "rmap/nonlinear.h"
#include "task/task.h"

static struct anon_vma *anon_vma_of(const struct rb_node *node)
{
    return container_of(node, struct anon_vma, registry);
}

static uint32_t anon_vma_id(const struct rb_node *node)
{
    return anon_vma_of(node)->id;
}

static const struct mm_struct *find_mm(uint32_t pid)
{
    const struct task_struct *task = find_task(pid);

    return task ? task->mm : NULL;
}

static enum actor present_actor(void)
{
    if (!current)
        return observer.kind == EVENT_race_turn ? ACTOR_SCHEDULER : ACTOR_DISK;
    if (current == &machine->writeback.flusher)
        return ACTOR_FLUSHER;
    return current == &machine->kswapd ? ACTOR_KSWAPD : ACTOR_COMMAND;
}

static enum activity present_activity(void)
{
    if (current && current->reclaiming)
        return ACTIVITY_DIRECT_RECLAIM;
    return current && current->faulting ? ACTIVITY_FAULT : ACTIVITY_COMMAND;
}

void describe_settings(void)
{
    const uint64_t *words = (const uint64_t *)&machine->settings;

    for (size_t i = 0; i < sizeof(machine->settings) / sizeof(*words); i++)
        SEND(number, words[i]);
}

void describe_machine(void)
{
    const struct mm_struct *running = this_cpu()->active_mm;

    SEND(machine, machine->zone.frames, machine->zone.first_unused,
         running ? running->owner->pid : 0, machine->last_pid,
         machine->scenario.last_address, machine->pte->hardware_pte != NULL,
         present_actor(), machine->sched.now, present_activity());
    for (int i = 0; i < machine->arch->levels; i++)
        SEND(level, (uint64_t)machine->arch->level[i].shift,
             (uint64_t)machine->arch->level[i].bits);
}

void describe_command(void)
{
    const struct command *command = &machine->scenario.runner->command;
    const struct sched_entity *se = &machine->scenario.runner->se;

    if (command->ordinal == 0)
        return;
    SEND(command, .ordinal = command->ordinal, .line = command->line,
         .verb = command->verb,
         .process = command->process ? command->process->text : "",
         .name = command->name ? command->name->text : "",
         .name_start = command->name_start,
         .address = command->operands[OPERAND_ADDRESS],
         .length = command->operands[OPERAND_LENGTH], .done = command->done,
         .prot = command->operands[OPERAND_PROT],
         .implied_prot = implied_rights((uint32_t)command->operands[OPERAND_PROT]),
         .flags = command->operands[OPERAND_FLAGS],
         .value = command->operands[OPERAND_VALUE], .status = command->status,
         .faults = se->faults, .major_faults = se->major_faults,
         .size = command->operands[OPERAND_SIZE],
         .target = command->operands[OPERAND_TARGET], .pid = entity_pid(se),
         .file = command->file ? command->file->text : "", .copies = se->cow_copies,
         .unmet = command->unmet, .offset = command->operands[OPERAND_OFFSET],
         .tracee = command->tracee ? command->tracee->text : "",
         .walked = command->walked, .visits = command->visits, .hits = command->hits,
         .group = command->group ? command->group->text : "", .refusal = se->refusal,
         .physical = command->physical,
         .evicted = machine->nr_evicted - machine->scenario.earlier_evictions);
}

uint32_t command_line(void)
{
    return machine->scenario.runner->command.line;
}

static void describe_tlb_of(const struct cpu *cpu, const struct mm_struct *mm)
{
    for_each_tlb_entry(entry, cpu) {

        if (tlb_entry_belongs(cpu, entry, mm))
            SEND(tlb_entry, mm->owner->pid, entry->asid, entry->address, entry->pfn,
                 entry->writable, entry->huge);
    }
}

void describe_tlb(void)
{
    describe_cpu_tlb((uint32_t)(this_cpu() - machine->sched.cpus));
}

void describe_cpu_tlb(uint32_t number)
{
    const struct cpu *cpu = &machine->sched.cpus[number % machine->settings.cpus];

    /* Without ASIDs, only the running process can have anything there. */
    for_each_task(task)
        if (task->mm->asid || task->mm == cpu->active_mm)
            describe_tlb_of(cpu, task->mm);
}

void describe_frame(pfn_t pfn)
{
    if (pfn < machine->zone.first_unused)
        SEND_OBJECT(frame, pfn_to_page(pfn));
}

void describe_tasks(uint32_t pid, uint32_t limit)
{
    for (const struct task_struct *task = first_task_from(pid); task && limit > 0;
         task = first_task_from(task->pid + 1), limit--)
        SEND_OBJECT(task, task->mm);
}

uint32_t count_tasks_before(uint32_t pid)
{
    uint32_t count = 0;

    for_each_task(task)
        if (task->pid < pid)
            count++;
    return count;
}

void describe_vmas(uint32_t pid, uint32_t first, uint32_t limit)
{
    const struct mm_struct *mm = find_mm(pid);
    const struct vm_area_struct *vma = mm ? mm->mmap : NULL;

    for (; vma && first > 0; first--)
        vma = vma->vm_next;
    for (; vma && limit > 0; vma = vma->vm_next, limit--)
        SEND_OBJECT(vma, vma);
}

uint32_t count_vmas_before(uint32_t pid, vaddr_t address)
{
    const struct mm_struct *mm = find_mm(pid);
    uint32_t count = 0;

    /* By the list, since half-way through a change the tree may lack one. */
    for (const struct vm_area_struct *vma = mm ? mm->mmap : NULL;
         vma && vma->vm_end <= address; vma = vma->vm_next)
        count++;
    return count;
}

void describe_chain(uint32_t pid, vaddr_t address)
{
    const struct mm_struct *mm = find_mm(pid);
    const struct vm_area_struct *vma = mm ? vma_lookup(mm, address) : NULL;

    if (vma)
        for_each_link_of(avc, vma)
            SEND(number, avc->anon_vma->id);
}

void describe_label(uint32_t pid, vaddr_t address)
{
    const struct mm_struct *mm = find_mm(pid);
    const struct label *label = mm ? label_at(&mm->owner->labels, address) : NULL;
    const struct vm_area_struct *vma = mm && !label ? vma_lookup(mm, address) : NULL;

    /* A stack grows out of its name. */
    if (vma && (vma->vm_flags & VM_GROWSDOWN))
        label = label_at(&mm->owner->labels, vma->vm_end - 1);
    if (label)
        SEND(label, label->name->text, label->start, label->length);
}

void describe_labels(uint32_t pid)
{
    const struct task_struct *task = find_task(pid);

    for (uint32_t i = 0; task && i < task->labels.capacity; i++) {
        const struct label *label = &task->labels.slots[i];

        if (label->name)
            SEND(label, label->name->text, label->start, label->length);
    }
}

static void describe_entry(const struct mm_struct *mm, vaddr_t address,
                           const unsigned char *ptep)
{
    pte_t pte = ptep_get(ptep);
    const struct vm_area_struct *vma =
        is_swap_pte(pte) ? vma_lookup(mm, address) : NULL;
    bool two_tables = machine->pte->hardware_pte != NULL;

    if (pte_present(pte))
        SEND(entry, address, pte.bits, pte_pfn(pte), true, pte_write(pte),
             pte_young(pte), pte_dirty(pte),
             .hardware_pte =
                 two_tables ? ptep_get(ptep + HARDWARE_TABLE_OFFSET).bits : 0);
    else if (vma && pte_file(vma, pte))
        SEND(entry, .address = address, .pte = pte.bits, .remapped = true,
             .file_page = pte_to_pgoff(vma, address, pte));
    else if (!pte_none(pte))
        SEND(entry, .address = address, .pte = pte.bits, .swapped = true,
             .swap_slot = swp_slot(pte));
}

static void describe_part(const struct page *table, vaddr_t address)
{
    pte_t pmd = ptep_get(huge_pmd_of(table));

    SEND(entry, address, pmd.bits, pte_pfn(pte_of_huge_page(table, address)), true,
         pte_write(pmd), pte_young(pmd), pte_dirty(pmd), .huge = true);
}

void describe_entries(uint32_t pid, vaddr_t start, vaddr_t end)
{
    const struct mm_struct *mm = find_mm(pid);

    if (mm && !machine->arch->bare)
        for_each_pte_range(range, mm, start, MIN(end, machine->arch->task_size))
            for_each_address(address, range.start, range.end) {
                if (range.table->deposited)
                    describe_part(range.table, address);
                else
                    describe_entry(mm, address, pte_offset(range.table, address));
            }
}

void describe_walk(uint32_t pid, vaddr_t address)
{
    const struct mm_struct *mm = find_mm(pid);
    struct walk_level levels[MAX_LEVELS];
    int reached = mm ? walk_levels(mm, address, levels) : 0;

    for (int i = 0; i < reached; i++)
        SEND(table_step, page_to_pfn(levels[i].table), table_index(i, address),
             levels[i].entry.bits, levels[i].next ? page_to_pfn(levels[i].next) : 0);
}

void describe_mmu(void)
{
    const struct arch *arch = machine->arch;

    SEND(mmu, arch->hardware.base_register, arch->frame_bits,
         arch->bare ? machine->settings.entry_size
                    : (uint64_t)arch->level[last_level()].entry_bytes,
         arch->hardware.software_walk, this_cpu()->tlb.last_hit, arch->task_size);
    for (int i = 0; i < arch->levels; i++) {
        int shift = i == 0 && arch->hardware.top_shift ? arch->hardware.top_shift
                                                       : arch->level[i].shift;
        int above = i == 1 && arch->hardware.top_shift
                        ? arch->hardware.top_shift
                        : arch->level[i].shift + arch->level[i].bits;

        SEND(mmu_level, arch->hardware.tables[i], (uint64_t)shift,
             (uint64_t)(above - shift));
    }
}

void describe_anon_vma(uint32_t id, uint32_t limit)
{
    const struct anon_vma *anon_vma =
        anon_vma_of(rb_first_from(&machine->anon_vmas, id, anon_vma_id));

    if (!anon_vma || anon_vma->id != id)
        return;
    SEND_OBJECT(anon_vma, anon_vma);
    /* In the order of a walk. */
    rb_for_each_entry(struct interval, link, &anon_vma->rb_root, rb) {
        if (limit-- == 0)
            return;
        SEND_OBJECT(vma, link->vma);
    }
    for_each_link_in(avc, anon_vma) {
        if (anon_vma->rb_root.node || limit-- == 0)
            return;
        SEND_OBJECT(vma, avc->interval.vma);
    }
}
