/* Where each CPU stands: its task, the functions that this is in, and its locks. */
#include "inspect/inspect.h"
#include "inspect/lanes.h"
#include "inspect/objects.h"
#include "machine.h"
#include "trace/trace.h"

static bool is_in_mid_call(const struct sched_entity *se)
{
    return se->in_kernel && (se == current || !se->idle);
}

/* An idle CPU shows a task that fell asleep there with its work half done. */
static const struct sched_entity *task_to_show(const struct cpu *cpu)
{
    if (current && current->cpu == cpu && !current->exited)
        return current;
    if (cpu->curr)
        return cpu->curr;
    for_each_entity(se)
        if (se->cpu == cpu && is_in_mid_call(se))
            return se;
    return NULL;
}

static enum stance stance_of(const struct sched_entity *se)
{
    bool lying_down = se == current && se->awaited_page;

    if (se->state != STATE_ASLEEP && !lying_down)
        return se->blocked_on ? STANCE_SPINNING : STANCE_RUNNING;
    return se->in_iowait ? STANCE_DISK : STANCE_ASLEEP;
}

static uint64_t number_of(const struct page *page)
{
    return page ? page_to_pfn(page) : 0;
}

void describe_stand(uint32_t number)
{
    const struct sched_entity *se =
        task_to_show(&machine->sched.cpus[number % machine->settings.cpus]);

    if (!se) {
        SEND(stand, .cpu = number, .name = "");
        return;
    }

    const struct race_move *move = &se->next_move;

    SEND(stand, number, entity_name(se), entity_pid(se), stance_of(se), se == current,
         move->kind == MOVE_COMMAND ? move->line : entity_line(se), move->kind,
         se->nr_held, number_of(se->locked_page), number_of(se->awaited_page),
         number_of(se->faulting ? se->new_page : NULL));
    for (uint32_t i = 0; i < se->nr_held; i++)
        SEND_OBJECT(lock, se->held[i].lock);
    if (se->blocked_on || move->kind == MOVE_LOCK)
        SEND_OBJECT(lock, se->blocked_on ? se->blocked_on : move->lock);
    if (is_in_mid_call(se) && se->stack.line)
        describe_calls(&se->stack, se->stack.line);
}
