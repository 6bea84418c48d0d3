/*
 * When several processes thrash, each evicts the pages that the others are about to
 * need, and none gets anywhere. So one of them holds the swap token: while it is inside
 * a fault, other reclaimers take all its pages to be in use. The token goes to whoever
 * faults more and more often. Linux 3.5 removed it.
 */
#include "reclaim/v2_6_31/rules.h"
#include "task/task.h"

static struct mm_struct *swap_token_mm(void)
{
    uint32_t pid = machine->reclaim_state.token_pid;
    const struct task_struct *task = pid ? find_task(pid) : NULL;

    return task && !is_dying(task) ? task->mm : NULL;
}

static bool wins_contest(struct token_claim *claim, const struct token_claim *holder,
                         uint32_t interval)
{
    if (interval < claim->last_interval)
        claim->priority++;
    else if (claim->priority > 0)
        claim->priority--;
    return claim->priority > holder->priority;
}

void grab_swap_token(struct mm_struct *mm)
{
    struct reclaim_state *state = &machine->reclaim_state;
    const struct mm_struct *holder = swap_token_mm();
    /* Time is measured in the whole machine's swap faults. */
    uint32_t interval = ++state->global_faults - mm->token.faultstamp;

    if (!holder || holder == mm || wins_contest(&mm->token, &holder->token, interval)) {
        mm->token.priority += 2;
        state->token_pid = mm->owner->pid;
    }
    mm->token.faultstamp = state->global_faults;
    mm->token.last_interval = interval;
}

void disable_swap_token(void)
{
    machine->reclaim_state.token_pid = 0;
}

const struct mm_struct *swap_token_favourite(void)
{
    const struct mm_struct *holder = swap_token_mm();

    /* Linux, too, takes a held mmap_sem for the sign of a fault. */
    return holder && holder != current->mm && holder->mmap_sem->holders > 0 ? holder
                                                                            : NULL;
}
