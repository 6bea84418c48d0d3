/*
 * A discrete-event scheduler: the clock jumps to whatever is due next, which is a timer
 * or the end of some CPU's work (clock.c). That CPU's task then runs until it stops.
 *
 *     asleep --wake--> queued on a CPU --its turn--> running --sleep--> asleep
 *                            ^------- slice used up -------'
 *
 * Locks in Linux: each run queue's.
 * Unlike Linux: round robin with no priorities. A CPU that runs out of work takes some;
 * there is no other balancing. As in a kernel built without preemption, kernel code
 * gives way only where it sleeps or calls cond_resched().
 */
#include "inspect/lanes.h"
#include "machine.h"

static void update_idle_mode(struct cpu *cpu)
{
    if (!cpu->curr)
        set_mode(cpu, cpu->nr_iowait ? MODE_IO_WAIT : MODE_IDLE);
}

static void enqueue_task(struct cpu *cpu, struct sched_entity *se)
{
    se->state = STATE_QUEUED;
    se->cpu = cpu;
    list_add_tail(&se->queue, &cpu->runqueue);
    cpu->nr_queued++;
}

/* Its own queue, unless that is empty and another's is not. */
static struct cpu *queue_to_take_from(struct cpu *cpu)
{
    struct cpu *busiest = cpu;

    if (cpu->nr_queued == 0)
        for_each_cpu(other)
            if (other->nr_queued > busiest->nr_queued)
                busiest = other;
    return busiest;
}

static void pick_next_task(struct cpu *cpu)
{
    struct cpu *from = queue_to_take_from(cpu);
    struct sched_entity *se =
        list_first_entry(&from->runqueue, struct sched_entity, queue);

    cpu->curr = se;
    update_idle_mode(cpu);
    if (!se)
        return;
    list_del_init(&se->queue);
    from->nr_queued--;
    se->state = STATE_RUNNING;
    se->cpu = cpu;
    cpu->busy_until = machine->sched.now;
    cpu->slice_end = machine->sched.now + TIMESLICE_NS;
}

static uint32_t load_of(const struct cpu *cpu)
{
    return cpu->nr_queued + (cpu->curr ? 1 : 0);
}

/* The least loaded CPU. Its last one wins a tie, since the caches there are warm. */
static struct cpu *select_task_rq(const struct sched_entity *se)
{
    struct cpu *best = se->cpu;

    for_each_cpu(cpu)
        if (load_of(cpu) < load_of(best))
            best = cpu;
    return best;
}

void wake_up_process(struct sched_entity *se)
{
    if (se->state != STATE_ASLEEP || se->blocked_on || se->exited)
        return;
    del_timer(&se->alarm);
    list_del_init(&se->queue);
    if (se->in_iowait)
        se->cpu->nr_iowait--;
    se->in_iowait = false;
    update_idle_mode(se->cpu);

    struct cpu *cpu = select_task_rq(se);

    enqueue_task(cpu, se);
    /* A task that has slept should not wait out the slice of one that has not. */
    cpu->slice_end = machine->sched.now;
    if (!cpu->curr)
        pick_next_task(cpu);
}

void wake_up_all(struct list_head *queue)
{
    while (!list_empty(queue))
        wake_up_process(list_first_entry(queue, struct sched_entity, queue));
}

void dequeue_task(struct list_head *queue, bool for_io)
{
    struct sched_entity *se = current;

    BUG_ON(machine->sched.charged != machine->sched.spent);
    se->state = STATE_ASLEEP;
    se->in_iowait = for_io;
    if (for_io)
        se->cpu->nr_iowait++;
    if (queue)
        list_add_tail(&se->queue, queue);
    pick_next_task(se->cpu);
}

bool need_resched(const struct cpu *cpu)
{
    return cpu->nr_queued > 0 && machine->sched.now >= cpu->slice_end;
}

void run_cpu(struct cpu *cpu)
{
    struct sched_entity *se = cpu->curr;

    /* Only in a race can the clock have passed a CPU by. */
    machine->sched.now = cpu->busy_until = MAX(cpu->busy_until, machine->sched.now);
    if (se->preemptible && need_resched(cpu)) {
        enqueue_task(cpu, se);
        pick_next_task(cpu);
        return;
    }
    this_cpu() = cpu;
    current = se;
    note_lane(cpu, /*operation=*/se->preemptible);
    se->preemptible = true;
    se->operate();
    spend_charges();
}

void run_timer(struct timer *timer)
{
    machine->sched.now = MAX(timer->expires, machine->sched.now);
    current = NULL;
    del_timer(timer);
    timer->function(timer);
    /* An interrupt's own work is not modelled. */
    machine->sched.spent = machine->sched.charged;
}

bool sched_step(void)
{
    if (machine->sched.race.on && race_step())
        return true;

    struct cpu *cpu = next_cpu_due();
    struct timer *timer = machine->sched.timers.first;

    if (cpu)
        run_cpu(cpu);
    else if (timer)
        run_timer(timer);
    return cpu || timer;
}

static void ring_alarm(struct timer *alarm)
{
    wake_up_process(container_of(alarm, struct sched_entity, alarm));
}

void sched_entity_init(struct sched_entity *se, void (*operate)(void))
{
    *se = (struct sched_entity){.operate = operate,
                                .preemptible = true,
                                .cpu = this_cpu(),
                                .alarm.function = ring_alarm};
    list_init(&se->queue);
    list_add_tail(&se->registry, &machine->sched.entities);
}

void sched_init(void)
{
    BUG_ON(machine->settings.cpus < 1 || machine->settings.cpus > MAX_CPUS);
    machine->sched.cpus = arena_alloc(machine->settings.cpus * sizeof(struct cpu));
    this_cpu() = machine->sched.cpus;
    list_init(&machine->sched.entities);
    for_each_cpu(cpu) {
        list_init(&cpu->runqueue);
        cpu->mode = MODE_IDLE;
    }
}
