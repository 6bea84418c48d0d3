/* Runs a compiled scenario: loops, conditions and names. It knows no kernel rules. */
#include "scenario/interpreter.h"

#include "task/task.h"
#include "trace/trace.h"

void mistake(struct scenario *s, enum mistake kind, int64_t number)
{
    if (s->progress == PROGRESS_MISTAKE)
        return;
    s->progress = PROGRESS_MISTAKE;
    SEND(mistake, s->runner->pc - 1, kind, s->text, (uint64_t)number);
}

static void use_process(struct scenario *s, enum opcode op, struct name *name)
{
    struct command *command = &s->runner->command;

    if (op == OP_TRACEE)
        command->tracee = name;
    else
        current->thread = command->process = name;
    if (name->fate == FATE_UNUSED)
        mistake(s, MISTAKE_NO_PROCESS, 0);
    else if (name->fate == FATE_EXITED)
        mistake(s, MISTAKE_EXITED, name->line);
}

static void use_range(struct scenario *s, const struct name *name)
{
    struct command *command = &s->runner->command;
    const struct task_struct *task =
        (command->tracee ? command->tracee : command->process)->task;

    if (!task)
        return; /* it was never born, and the command will end with ESRCH */
    const struct label *label = label_find(&task->labels, name);

    if (!label && command->tracee)
        label = label_find(&task->former_labels, name);
    if (!label) {
        mistake(s, MISTAKE_NO_LABEL, 0);
        return;
    }
    command->operands[OPERAND_ADDRESS] = command->name_start = label->start;
    command->operands[OPERAND_LENGTH] = label->length;
}

/* The command runs in this same operation, so no other task can get in between. */
static void use_queue(struct scenario *s)
{
    struct command *command = &s->runner->command;
    const struct queue *queue = command->queue = &s->queues.each[fetch(s)];

    if (!command->process->task)
        return; /* the command will end with ESRCH */
    if (command->verb == VERB_PUSH && s->queues.total == MAX_QUEUED)
        mistake(s, MISTAKE_QUEUES_FULL, 0);
    if (command->verb == VERB_TAKE &&
        command->operands[OPERAND_OFFSET] >= queue->length)
        mistake(s, MISTAKE_PAST_QUEUE, queue->length);
}

static void dispatch(struct scenario *s, struct name *owner)
{
    uint32_t variables = (uint32_t)fetch(s), after = (uint32_t)fetch(s);

    if (!dispatch_job(owner, variables))
        mistake(s, MISTAKE_TOO_MANY_JOBS, 0);
    s->runner->pc = after;
}

static void use_group(struct scenario *s, enum opcode op, struct name *name)
{
    s->runner->command.group = name;
    if ((op == OP_GROUP) != (name->memcg != NULL))
        mistake(s, op == OP_GROUP ? MISTAKE_NO_GROUP : MISTAKE_GROUP_EXISTS, 0);
    else if (op == OP_NEW_GROUP && machine->cgroups.count > MAX_CGROUPS)
        mistake(s, MISTAKE_TOO_MANY_GROUPS, 0);
}

static void use_name(struct scenario *s, enum opcode op)
{
    s->text[s->text_size] = '\0';
    struct name *name = intern_name(&s->names, s->text);

    s->text_size = 0;
    if (!name) {
        mistake(s, MISTAKE_TOO_MANY_NAMES, 0);
    } else if (op == OP_DISPATCH) {
        dispatch(s, name);
    } else if (op == OP_TITLE) {
        s->runner->command.label = name;
    } else if (op == OP_PROCESS || op == OP_TRACEE) {
        use_process(s, op, name);
    } else if (op == OP_GROUP || op == OP_NEW_GROUP) {
        use_group(s, op, name);
    } else if (op == OP_FILE || op == OP_NEW_FILE) {
        s->runner->command.file = name;
        if ((op == OP_FILE) != (name->file != NULL))
            mistake(s, op == OP_FILE ? MISTAKE_NO_FILE : MISTAKE_FILE_EXISTS, 0);
    } else {
        s->runner->command.name = name;
        if (op == OP_NEW_LABEL)
            s->runner->command.label = name;
        if (op == OP_RANGE)
            use_range(s, name);
        else if (op == OP_NEW_PROCESS && name->fate == FATE_ALIVE)
            mistake(s, MISTAKE_PROCESS_EXISTS, name->line);
    }
}

static void narrow_range(struct scenario *s, enum opcode op)
{
    int64_t top = pop(s);
    int64_t first = op == OP_PAGE ? top : pop(s);
    int64_t end = op == OP_PAGE ? top + 1 : top;

    if (end < first)
        mistake(s, MISTAKE_BACKWARD_RANGE, first);
    if (s->runner->command.process->task &&
        first < -(int64_t)(s->runner->command.name_start >> PAGE_SHIFT))
        mistake(s, MISTAKE_BELOW_ZERO, first);
    s->runner->command.operands[OPERAND_ADDRESS] += (uint64_t)first << PAGE_SHIFT;
    s->runner->command.operands[OPERAND_LENGTH] = (uint64_t)(end - first) << PAGE_SHIFT;
}

static void begin_loop(struct scenario *s)
{
    int64_t slot = fetch(s), after = fetch(s), turns = pop(s);

    s->runner->variables[slot] = 0;
    s->runner->turns[slot] = turns;
    if (turns > MAX_TURNS)
        mistake(s, MISTAKE_TOO_MANY_TURNS, 0);
    if (turns == 0)
        s->runner->pc = (uint32_t)after;
}

static void next_turn(struct scenario *s)
{
    int64_t slot = fetch(s), body = fetch(s);

    if (++s->runner->variables[slot] < s->runner->turns[slot])
        s->runner->pc = (uint32_t)body;
}

static void branch(struct scenario *s)
{
    int64_t right = pop(s), left = pop(s), accepted = fetch(s), otherwise = fetch(s);
    enum outcome unequal = left < right ? OUTCOME_LESS : OUTCOME_GREATER;

    if (!(accepted & (left == right ? OUTCOME_EQUAL : unequal)))
        s->runner->pc = (uint32_t)otherwise;
}

static void begin_command(struct scenario *s)
{
    struct command *command = &s->runner->command;

    *command = (struct command){.verb = (enum verb)fetch(s)};
    command->line = (uint32_t)fetch(s);
    command->ordinal = ++s->commands_begun;
    current->thread = NULL;
    current->refusal = WHY_NO_MEMORY;
    current->refused_pages = 0;
    current->faults = current->major_faults = current->cow_copies = 0;
}

static void use_schedule(struct scenario *s)
{
    uint32_t length = (uint32_t)fetch(s);

    set_schedule(&s->program[s->runner->pc], length);
    s->runner->pc += length;
}

/* Returns true if that ends the task's operation. */
static bool execute(struct scenario *s, enum opcode op)
{
    struct runner *runner = s->runner;

    /* clang-format off */
    switch (op) {
    case OP_END:      s->progress = PROGRESS_FINISHED; break;
    case OP_LET:      runner->variables[fetch(s)] = pop(s); break;
    case OP_IF:       branch(s); break;
    case OP_JUMP:     runner->pc = (uint32_t)s->program[runner->pc]; break;
    case OP_COMMAND:  begin_command(s); break;
    case OP_OPERAND:  runner->command.operands[fetch(s)] = (uint64_t)pop(s); break;
    case OP_QUEUE:    use_queue(s); break;
    case OP_RUN:      limit_command(s); runner->command.running = true; break;
    case OP_RETURN:   return next_job(runner);
    case OP_JOIN:     return start_runners((uint64_t)pop(s));
    case OP_JOINED:   free_runners(); break;
    case OP_SCHEDULE: use_schedule(s); break;
    case OP_REPEAT:   begin_loop(s); break;
    case OP_NEXT:     next_turn(s); return true; /* so an empty loop can be cancelled */
    case OP_SLICE: case OP_PAGE: narrow_range(s, op); break;
    case OP_PROCESS: case OP_NEW_PROCESS: case OP_NEW_LABEL: case OP_RANGE:
    case OP_FILE: case OP_NEW_FILE: case OP_TITLE: case OP_DISPATCH: case OP_TRACEE:
    case OP_GROUP: case OP_NEW_GROUP:
        use_name(s, op);
        break;
    default:          evaluate(s, op); break;
    }
    /* clang-format on */
    return false;
}

/* In a race, a move ends before each line, and before each page of a line. */
static bool waits_for_turn(struct runner *runner, enum verb verb, uint32_t line)
{
    if (!machine->sched.race.on || !runner->owner || verb == VERB_EXPECT ||
        verb == VERB_SAMPLE)
        return false;
    runner->has_turn = !runner->has_turn;
    if (runner->has_turn)
        await_turn((struct race_move){MOVE_COMMAND, NULL, line});
    return runner->has_turn;
}

/* Returns true if the task has a command to begin. */
static bool find_command(struct scenario *s, struct runner *runner)
{
    while (!runner->command.running && s->progress == PROGRESS_RUNNING) {
        const int64_t *next = &s->program[runner->pc];

        if (next[0] == OP_COMMAND &&
            (wait_for_owner(runner) ||
             waits_for_turn(runner, (enum verb)next[1], (uint32_t)next[2])))
            return false;
        if (execute(s, (enum opcode)fetch(s)))
            return false;
    }
    return s->progress == PROGRESS_RUNNING;
}

static bool may_begin_operation(struct scenario *s, struct runner *runner)
{
    const struct command *command = &runner->command;

    if (s->time_is_up && runner->owner) {
        abandon_jobs(runner);
        return false;
    }
    return command->running ? !waits_for_turn(runner, command->verb, command->line)
                            : find_command(s, runner);
}

static void run_runner(void)
{
    struct scenario *s = &machine->scenario;
    struct runner *runner = s->runner = container_of(current, struct runner, se);
    const struct command *command = &runner->command;

    limit_run(s);
    if (runner->impatient && command->running)
        mistake(s, MISTAKE_ENDLESS_WAIT, 0);
    if (s->progress != PROGRESS_RUNNING)
        return;
    if (is_stopped_in_kernel(current) || (command->running && command->over) ||
        may_begin_operation(s, runner))
        command_step(runner);
}

struct runner *runner_on(const struct cpu *cpu)
{
    return cpu->curr && cpu->curr->operate == run_runner
               ? container_of(cpu->curr, struct runner, se)
               : NULL;
}

void runner_init(struct runner *runner, uint64_t seed)
{
    sched_entity_init(&runner->se, run_runner);
    list_init(&runner->jobs);
    runner->random = seed;
}

void scenario_init(const int64_t *program)
{
    struct scenario *s = &machine->scenario;

    s->program = program;
    s->runner = &s->main;
    s->heap_names[0] = intern_name(&s->names, "heap");
    s->heap_names[1] = intern_name(&s->names, "[heap]");
    list_init(&s->runners);
    runner_init(&s->main, machine->settings.seed);
    wake_up_process(&s->main.se);
    current = &s->main.se;
}

uint32_t scenario_step(uint32_t most)
{
    struct scenario *s = &machine->scenario;
    uint64_t faults = machine->counters.pgfault, first = s->operations;

    if (s->operations == 0)
        TRACE(boot, machine->zone.frames);
    else if (!sched_step())
        break_deadlock();
    s->operations++;
    if (unlikely(machine->counters.deadlocks))
        end_in_deadlock();
    /* After a fault, the next page will most likely take one too. */
    if (machine->counters.pgfault == faults && s->operations < s->next_count &&
        s->progress == PROGRESS_RUNNING)
        s->operations +=
            run_batch((uint32_t)MIN(most - 1, s->next_count - s->operations));
    return (uint32_t)(s->operations - first);
}

enum progress scenario_run(uint32_t operations)
{
    const struct scenario *s = &machine->scenario;

    while (operations > 0 && s->progress == PROGRESS_RUNNING)
        operations -= scenario_step(operations);
    return s->progress;
}
