/*
 * A discrete-event scheduler: the clock jumps to whatever is due next, which is a timer
 * or the end of some CPU's work. Ties go to timers, then to the lowest CPU, so a
 * scenario always gives the same run.
 *
 *     asleep --wake--> queued on a CPU --its turn--> running --sleep--> asleep
 *                            ^------- slice used up -------'
 *
 * Locks in Linux: each run queue's. Here an operation's changes are atomic, and apply
 * in the order in which operations start, so races do not arise.
 *
 * Unlike Linux: round robin with no priorities, and a task gives way only between
 * operations. A CPU that runs out of work takes some; there is no other balancing.
 */
#include "inspect/lanes.h"
#include "machine.h"

static void set_mode(struct cpu *cpu, enum cpu_mode mode)
{
    cpu->time[cpu->mode] += machine->sched.now - cpu->mode_since;
    cpu->mode_since = machine->sched.now;
    cpu->mode = mode;
    note_lane(cpu, /*operation=*/false);
}

uint64_t cpu_time(const struct cpu *cpu, enum cpu_mode mode)
{
    return cpu->time[mode] +
           (cpu->mode == mode ? machine->sched.now - cpu->mode_since : 0);
}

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

void sleep_on(struct list_head *queue, bool for_io)
{
    struct sched_entity *se = current;

    se->state = STATE_ASLEEP;
    se->in_iowait = for_io;
    if (for_io)
        se->cpu->nr_iowait++;
    if (queue)
        list_add_tail(&se->queue, queue);
    pick_next_task(se->cpu);
}

void spin_on(struct list_head *queue)
{
    list_add_tail(&current->queue, queue);
    current->cpu->busy_until = UINT64_MAX;
    set_mode(current->cpu, MODE_SPIN);
}

void stop_spinning(struct sched_entity *se)
{
    list_del_init(&se->queue);
    se->cpu->busy_until = machine->sched.now;
}

/* Goes through its segments until one takes time, or puts it to sleep. */
static void play_segments(struct cpu *cpu, struct sched_entity *se)
{
    while (se->played < se->recorded && cpu->curr == se &&
           cpu->busy_until == machine->sched.now) {
        struct segment *segment = &se->segments[se->played];

        if (segment->ns > 0) {
            set_mode(cpu, segment->mode);
            cpu->busy_until += segment->ns;
            segment->ns = 0;
            /* One with a `then` comes round again, once its time has passed. */
            if (!segment->then)
                se->played++;
        } else {
            se->played++;
            if (segment->then)
                segment->then(segment->object);
        }
    }
    if (se->played == se->recorded)
        se->played = se->recorded = 0;
}

static void run_cpu(struct cpu *cpu)
{
    struct sched_entity *se = cpu->curr;
    bool between_operations = se->recorded == 0;

    BUG_ON(cpu->busy_until == UINT64_MAX); /* every CPU spins */
    machine->sched.now = cpu->busy_until;
    if (between_operations && cpu->nr_queued > 0 &&
        machine->sched.now >= cpu->slice_end) {
        enqueue_task(cpu, se);
        pick_next_task(cpu);
        return;
    }
    this_cpu() = cpu;
    current = se;
    if (between_operations) {
        note_lane(cpu, /*operation=*/true);
        se->operate(se);
        note_lane(cpu, /*operation=*/false); /* now it is known whose line it was */
        BUG_ON(machine->locks.recording != 0);
        end_segments();
    }
    play_segments(cpu, se);
}

static void run_timer(struct timer *timer)
{
    machine->sched.now = timer->expires;
    current = NULL;
    del_timer(timer);
    timer->function(timer);
    /* An interrupt's own work is not modelled. */
    machine->sched.recorded = machine->sched.charged;
}

bool sched_step(void)
{
    struct timer *timer = machine->sched.timers.first;
    struct cpu *next = NULL;

    for_each_cpu(cpu)
        if (cpu->curr && (!next || cpu->busy_until < next->busy_until))
            next = cpu;
    if (timer && (!next || timer->expires <= next->busy_until))
        run_timer(timer);
    else if (next)
        run_cpu(next);
    return timer || next;
}

uint64_t undisturbed_ns(void)
{
    const struct timer *timer = machine->sched.timers.first;
    uint64_t until = timer ? timer->expires : UINT64_MAX;

    for_each_cpu(cpu) {
        if (cpu->nr_queued > 0)
            until = MIN(until, cpu->slice_end);
        /* A task that only computes can wake nobody before it has finished. */
        if (cpu->curr && cpu != this_cpu() && cpu->busy_until != UINT64_MAX)
            until = MIN(until, cpu->busy_until + cpu->curr->compute_left);
    }
    return until - MIN(until, machine->sched.now);
}

static void ring_alarm(struct timer *alarm)
{
    wake_up_process(container_of(alarm, struct sched_entity, alarm));
}

void sched_entity_init(struct sched_entity *se, void (*operate)(struct sched_entity *))
{
    *se = (struct sched_entity){
        .operate = operate, .cpu = this_cpu(), .alarm.function = ring_alarm};
    list_init(&se->queue);
    list_init(&se->to_populate);
}

void sched_init(void)
{
    BUG_ON(machine->settings.cpus < 1 || machine->settings.cpus > MAX_CPUS);
    machine->sched.cpus = arena_alloc(machine->settings.cpus * sizeof(struct cpu));
    this_cpu() = machine->sched.cpus;
    for_each_cpu(cpu) {
        list_init(&cpu->runqueue);
        cpu->mode = MODE_IDLE;
    }
}
