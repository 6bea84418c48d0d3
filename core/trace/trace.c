/* Most events are only counted, so their fields are not sent until the host asks. */
#include "trace/trace.h"

#include "machine.h"
#include "trace/trail.h"

struct observer observer;

static struct call_stack *present_stack(void)
{
    return current ? &current->stack : &machine->sched.interrupt_stack;
}

void trace_push(const struct call_record *site)
{
    struct call_stack *stack = present_stack();

    BUG_ON(stack->depth == MAX_CALL_DEPTH);
    stack->calls[stack->depth++] = site;
}

void trace_pop(void)
{
    present_stack()->depth--;
}

void trace_stand(const struct call_record *site)
{
    present_stack()->line = site;
}

/* Tracing may have begun while the task was already waiting, at a line not noted. */
const struct call_record *trace_standing(void)
{
    static const struct call_record unknown = {__func__, __FILE__, __LINE__};

    return present_stack()->line ? present_stack()->line : &unknown;
}

void trace_event(const struct call_record *site, enum message_kind kind,
                 const void *fields)
{
    observer.kind = kind;
    observer.fields = fields;
    observer.site = site;
    /* That is the scenario's own step, and a deadlocked task stays where it stood. */
    if (kind != EVENT_command_end)
        trace_stand(site);
    follow_search(kind, fields);
    host_event(kind);
    observer.fields = NULL;
}

void describe_calls(const struct call_stack *stack, const struct call_record *line)
{
    int callers = stack->depth;

    /* That line says more than the line where its function begins. */
    if (callers > 0 && stack->calls[callers - 1]->function == line->function)
        callers--;
    for (int i = 0; i < callers; i++)
        send_message(RECORD_call, stack->calls[i]);
    send_message(RECORD_call, line);
}

void describe_event(void)
{
    BUG_ON(!observer.fields);
    send_message(observer.kind, observer.fields);
    describe_calls(present_stack(), observer.site);
}
