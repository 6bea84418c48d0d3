/*
 * A read or write of a long range is an operation for each page, and most take no
 * fault. Going through the scheduler for each would cost the host far more than the
 * access.
 *
 * So while nobody is watching, the CPUs that are in the middle of such a range run
 * here, in the scheduler's own order, until anything else is due or one of them may
 * fault:
 *
 *     CPU 0   |r|r|r|r|r|r|r|r|r|r|r|r|
 *     CPU 1    |r|r|r|r|r|r|r|r|r|r|r|r|
 *     CPU 2   ... a fork ..............|   <- the batch ends here
 *
 * The machine is left just as that many single operations would have left it.
 */
#include "mmu/stream.h"
#include "scenario/interpreter.h"
#include "task/task.h"
#include "time/costs.h"
#include "trace/trace.h"

struct member {
    struct list_head link;
    uint64_t clock; /* when its next access is due */
    struct stream stream;
    vaddr_t last_page; /* which is left out, since it also ends the command */
    struct runner *runner;
    uint32_t value; /* what it writes, or has last read */
    uint32_t hits, nonzero;
    bool stores, last_hit;
};

static struct member members[MAX_CPUS];

struct batch {
    struct list_head queue; /* of the members, in the order in which they are due */
    uint64_t until;         /* when something else is */
};

static bool is_mid_range(const struct runner *runner)
{
    const struct command *command = &runner->command;

    return command->running && command->begun && !command->over &&
           is_access(command->verb) && !is_stopped_in_kernel(&runner->se);
}

/* Whether its next operation would be the access and nothing more. */
static bool may_join(const struct runner *runner)
{
    const struct command *command = &runner->command;

    if (!is_mid_range(runner) || lacks_process(command) || runner->impatient)
        return false;
    if (command->verb == VERB_READ && command->done / PAGE_SIZE < observer.values)
        return false;
    return !(command->operands[OPERAND_FLAGS] & OPTION_SECRET) &&
           is_active_mm(runner->se.cpu, command->process->task->mm);
}

/* As in clock.c, ties go to the lowest CPU. Nearly always, its place is at the end. */
static inline void enqueue(struct batch *batch, struct member *member)
{
    struct list_head *place = batch->queue.prev;

    for (; place != &batch->queue; place = place->prev) {
        const struct member *other = container_of(place, struct member, link);

        if (other->clock < member->clock ||
            (other->clock == member->clock && other < member))
            break;
    }
    list_add(&member->link, place);
}

static void join_batch(struct batch *batch, struct cpu *cpu, struct runner *runner)
{
    const struct command *command = &runner->command;
    vaddr_t start = command->operands[OPERAND_ADDRESS];
    struct member *member = &members[cpu - machine->sched.cpus];

    *member = (struct member){
        .clock = cpu->busy_until,
        .stream = start_stream(cpu, command->process->task->mm, start + command->done,
                               access_of(command->verb)),
        .last_page = start + PAGE_ALIGN_DOWN(command->operands[OPERAND_LENGTH] - 1),
        .value = (uint32_t)command->operands[OPERAND_VALUE],
        .stores = command->verb == VERB_WRITE,
        .runner = runner,
    };
    enqueue(batch, member);
}

static void gather_members(struct batch *batch)
{
    const struct timer *timer = machine->sched.timers.first;

    list_init(&batch->queue);
    batch->until = timer ? MIN(timer->expires, MAX_NS) : MAX_NS;
    for_each_cpu(cpu) {
        struct runner *runner = runner_on(cpu);

        if (cpu->nr_queued > 0)
            batch->until = MIN(batch->until, MAX(cpu->slice_end, cpu->busy_until));
        if (runner && may_join(runner))
            join_batch(batch, cpu, runner);
        else if (cpu->curr)
            batch->until = MIN(batch->until, cpu->busy_until);
    }
}

static uint64_t access_ns(bool hit)
{
    return cost_of(COST_ACCESS) + (hit ? 0 : cost_of(COST_TLB_MISS));
}

static inline bool access_next_page(struct member *member)
{
    pfn_t pfn = 0;
    enum stream_outcome outcome = unlikely(member->stream.address == member->last_page)
                                      ? STREAM_MAY_FAULT
                                      : stream_next(&member->stream, &pfn);

    if (outcome == STREAM_MAY_FAULT)
        return false;

    struct page *page = pfn_to_page(pfn);

    if (member->stores)
        page->value = member->value;
    member->value = page->value;
    member->nonzero += page->value != 0;
    member->last_hit = outcome == STREAM_HIT;
    member->hits += member->last_hit;
    member->clock += access_ns(member->last_hit);
    return true;
}

/* Returns the member that went last, or NULL. */
static noinline struct member *take_turns(struct batch *batch, uint32_t most)
{
    struct member *last = NULL;

    for (; most > 0; most--) {
        struct member *next = container_of(batch->queue.next, struct member, link);

        if (next->clock >= batch->until || !access_next_page(next))
            break;
        list_del(&next->link);
        enqueue(batch, last = next);
    }
    return last;
}

/* Tells the command what its accesses did, and returns how many there were. */
static uint32_t advance_command(const struct member *member)
{
    struct command *command = &member->runner->command;
    uint64_t done = member->stream.address - command->operands[OPERAND_ADDRESS];
    uint32_t accesses = (uint32_t)((done - command->done) / PAGE_SIZE);

    command->done = done;
    command->fault = (struct fault){member->stream.address - PAGE_SIZE,
                                    .access = member->stream.access};
    if (command->verb == VERB_READ) {
        command->operands[OPERAND_VALUE] = member->value;
        machine->counters.nonzero_reads += member->nonzero;
    }
    machine->counters.tlb_misses += accesses - member->hits;
    machine->counters.tlb_hits += member->hits;
    machine->scenario.last_address = command->fault.address;
    return accesses;
}

/* Gives the CPU its time, and leaves the clock at the start of its last access. */
static uint32_t settle(const struct member *member)
{
    struct cpu *cpu = member->stream.cpu;
    uint64_t ns = member->clock - cpu->busy_until;

    if (ns == 0)
        return 0;
    this_cpu() = cpu;
    current = cpu->curr;
    current->preemptible = true;
    machine->scenario.runner = member->runner;
    machine->sched.now = cpu->busy_until;
    charge_user(ns);
    spend_charges();
    member->runner->command.process->task->cpu_ns += ns;
    cpu->tlb.last_hit = member->last_hit;
    cpu->last_ns = access_ns(member->last_hit);
    machine->sched.now = cpu->busy_until - cpu->last_ns;
    return advance_command(member);
}

static bool batches_allowed(const struct scenario *s)
{
    return !tracing_on() && !observer.lanes && !machine->sched.race.on &&
           !s->time_is_up && s->secrets.count == 0 && mmu_can_stream() &&
           cost_of(COST_ACCESS) > 0;
}

uint32_t run_batch(uint32_t most)
{
    const struct scenario *s = &machine->scenario;

    if (!is_mid_range(s->runner) || !batches_allowed(s))
        return 0;

    static struct batch batch; /* as are the members, which are linked to it */

    gather_members(&batch);

    const struct member *last =
        list_empty(&batch.queue) ? NULL : take_turns(&batch, most);
    uint32_t operations = 0;

    if (!last)
        return 0;
    list_for_each_entry(struct member, member, &batch.queue, link)
        if (member != last)
            operations += settle(member);
    return operations + settle(last);
}
