/* Pending timers are kept sorted, so the clock can jump straight to the next one. */
#include "machine.h"

static struct timer *rb_timer(const struct rb_node *node)
{
    return container_of(node, struct timer, rb);
}

void add_timer(struct timer *timer, uint64_t delay_ns)
{
    struct timers *timers = &machine->sched.timers;
    struct rb_node *parent = NULL;
    enum rb_side side = RB_LEFT;

    BUG_ON(timer->pending);
    timer->expires = machine->sched.now + delay_ns;
    timer->pending = true;
    for (struct rb_node *node = timers->tree.node; node; node = node->child[side]) {
        parent = node;
        side = timer->expires < rb_timer(node)->expires ? RB_LEFT : RB_RIGHT;
    }
    rb_insert(&timers->tree, &timer->rb, parent, side, NULL);
    if (!timers->first || timer->expires < timers->first->expires)
        timers->first = timer;
}

void del_timer(struct timer *timer)
{
    struct timers *timers = &machine->sched.timers;

    if (!timer->pending)
        return;
    if (timers->first == timer)
        timers->first = rb_timer(rb_step(&timer->rb, RB_RIGHT));
    rb_erase(&timers->tree, &timer->rb, NULL);
    timer->pending = false;
}
