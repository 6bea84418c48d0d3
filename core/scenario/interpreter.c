/* Runs a compiled scenario: loops, arithmetic and names. It knows no kernel rules. */
#include "task/task.h"
#include "trace/trace.h"

static void push(struct scenario *s, int64_t number)
{
    BUG_ON(s->stack_size == MAX_STACK);
    s->stack[s->stack_size++] = number;
}

static int64_t pop(struct scenario *s)
{
    BUG_ON(s->stack_size == 0);
    return s->stack[--s->stack_size];
}

static int64_t fetch(struct scenario *s)
{
    return s->program[s->strand->pc++];
}

/* Stops the scenario. The host finds the line and column from the program counter. */
static void mistake(struct scenario *s, enum mistake kind, int64_t number)
{
    if (s->progress == PROGRESS_MISTAKE)
        return;
    s->progress = PROGRESS_MISTAKE;
    SEND(mistake, s->strand->pc - 1, kind, s->text, (uint64_t)number);
}

/* Returns true if it overflows. */
static bool power_overflow(int64_t base, int64_t exponent, int64_t *result)
{
    /* Any base but 0, 1 and -1 overflows long before this, and those repeat in twos. */
    exponent = exponent > 128 ? 128 + exponent % 2 : exponent;
    for (*result = 1; exponent > 0; exponent--)
        if (__builtin_mul_overflow(*result, base, result))
            return true;
    return false;
}

static void calculate(struct scenario *s, enum opcode op)
{
    int64_t right = pop(s), left = pop(s), result = 0;
    bool overflow = false;

    if (op == OP_ADD)
        overflow = __builtin_add_overflow(left, right, &result);
    else if (op == OP_SUBTRACT)
        overflow = __builtin_sub_overflow(left, right, &result);
    else if (op == OP_MULTIPLY)
        overflow = __builtin_mul_overflow(left, right, &result);
    else if (op == OP_POWER && right < 0)
        mistake(s, MISTAKE_NEGATIVE_POWER, right);
    else if (op == OP_POWER)
        overflow = power_overflow(left, right, &result);
    else if (right == 0)
        mistake(s, MISTAKE_DIVIDE_BY_ZERO, 0);
    else if (left == INT64_MIN && right == -1)
        overflow = true;
    else
        result = op == OP_DIVIDE ? left / right : left % right;
    if (overflow)
        mistake(s, MISTAKE_OVERFLOW, 0);
    push(s, result);
}

static void check_limit(struct scenario *s, int64_t highest)
{
    int64_t number = pop(s);

    if (number < 0 || number > highest)
        mistake(s, MISTAKE_OUT_OF_RANGE, number);
    push(s, number);
}

/* SplitMix64. */
uint64_t next_random(struct strand *strand)
{
    uint64_t bits = strand->random += 0x9e3779b97f4a7c15ULL;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

static void push_random(struct scenario *s, int64_t limit)
{
    if (limit < 1)
        mistake(s, MISTAKE_EMPTY_RANDOM, limit);
    push(s, (int64_t)(next_random(s->strand) % (uint64_t)MAX(limit, 1)));
}

static void add_byte(struct scenario *s, int byte)
{
    if (s->text_size == MAX_WORD_BYTES) {
        mistake(s, MISTAKE_LONG_WORD, 0);
        return;
    }
    s->text[s->text_size++] = (char)byte;
    s->text[s->text_size] = '\0';
}

static void add_digits(struct scenario *s, int64_t number)
{
    int digit = (int)(number % 10);

    if (number / 10 != 0)
        add_digits(s, number / 10);
    else if (number < 0)
        add_byte(s, '-');
    add_byte(s, '0' + (digit < 0 ? -digit : digit));
}

/* The compiler has checked the letters, so only a minus sign can be out of place. */
static void parse_text(struct scenario *s, int64_t base)
{
    int64_t number = 0;

    for (const char *c = s->text; *c; c++) {
        int digit = *c <= '9' ? *c - '0' : *c - 'a' + 10;

        if (digit < 0)
            mistake(s, MISTAKE_NOT_A_NUMBER, 0);
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit, &number))
            mistake(s, MISTAKE_OVERFLOW, 0);
    }
    s->text_size = 0;
    push(s, number);
}

static void use_process(struct scenario *s, struct name *name)
{
    s->strand->command.process = name;
    if (name->fate == FATE_UNUSED)
        mistake(s, MISTAKE_NO_PROCESS, 0);
    else if (name->fate == FATE_EXITED)
        mistake(s, MISTAKE_EXITED, name->line);
}

static void use_range(struct scenario *s, const struct name *name)
{
    struct command *command = &s->strand->command;
    const struct task_struct *task = command->process->task;

    if (!task)
        return; /* it was never born, and the command will end with ESRCH */
    const struct label *label = label_find(&task->labels, name);
    if (!label) {
        mistake(s, MISTAKE_NO_LABEL, 0);
        return;
    }
    command->operands[OPERAND_ADDRESS] = command->name_start = label->start;
    command->operands[OPERAND_LENGTH] = label->length;
}

static void dispatch(struct scenario *s, struct name *owner)
{
    uint32_t variables = (uint32_t)fetch(s), after = (uint32_t)fetch(s);

    if (!dispatch_job(owner, variables))
        mistake(s, MISTAKE_TOO_MANY_JOBS, 0);
    s->strand->pc = after;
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
        s->strand->command.label = name;
    } else if (op == OP_PROCESS) {
        use_process(s, name);
    } else if (op == OP_FILE || op == OP_NEW_FILE) {
        s->strand->command.file = name;
        if ((op == OP_FILE) != (name->file != NULL))
            mistake(s, op == OP_FILE ? MISTAKE_NO_FILE : MISTAKE_FILE_EXISTS, 0);
    } else {
        s->strand->command.name = name;
        if (op == OP_NEW_LABEL)
            s->strand->command.label = name;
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
    s->strand->command.operands[OPERAND_ADDRESS] += (uint64_t)first << PAGE_SHIFT;
    s->strand->command.operands[OPERAND_LENGTH] = (uint64_t)(end - first) << PAGE_SHIFT;
}

static void loop(struct scenario *s, enum opcode op)
{
    int64_t slot = fetch(s), target = fetch(s);

    if (op == OP_REPEAT) {
        s->strand->variables[slot] = 0;
        s->strand->turns[slot] = pop(s);
    }
    if (op == OP_REPEAT ? s->strand->turns[slot] == 0
                        : ++s->strand->variables[slot] < s->strand->turns[slot])
        s->strand->pc = (uint32_t)target;
}

static void begin_command(struct scenario *s)
{
    struct command *command = &s->strand->command;

    *command = (struct command){.verb = (enum verb)fetch(s)};
    command->line = (uint32_t)fetch(s);
    command->ordinal = ++s->commands_begun;
}

static void add_text(struct scenario *s, enum opcode op)
{
    if (op == OP_OWNER)
        for (const char *c = s->strand->owner->text; *c; c++)
            add_byte(s, *c);
    else
        for (int64_t count = fetch(s); count > 0; count--)
            add_byte(s, (int)fetch(s));
}

/* Returns true if that ends the strand's operation. */
static bool execute(struct scenario *s, enum opcode op)
{
    struct strand *strand = s->strand;

    /* clang-format off */
    switch (op) {
    case OP_END:      s->progress = PROGRESS_FINISHED; break;
    case OP_PUSH:     push(s, fetch(s)); break;
    case OP_VARIABLE: push(s, strand->variables[fetch(s)]); break;
    case OP_LET:      strand->variables[fetch(s)] = pop(s); break;
    case OP_RANDOM:   push_random(s, pop(s)); break;
    case OP_LIMIT:    check_limit(s, fetch(s)); break;
    case OP_DIGITS:   add_digits(s, pop(s)); break;
    case OP_PARSE:    parse_text(s, fetch(s)); break;
    case OP_COMMAND:  begin_command(s); break;
    case OP_OPERAND:  strand->command.operands[fetch(s)] = (uint64_t)pop(s); break;
    case OP_RUN:      strand->command.running = true; break;
    case OP_RETURN:   return next_job(strand);
    case OP_JOIN:     return start_strands((uint64_t)pop(s));
    case OP_JOINED:   free_strands(); break;
    case OP_TEXT: case OP_OWNER: add_text(s, op); break;
    case OP_SLICE: case OP_PAGE: narrow_range(s, op); break;
    case OP_ADD: case OP_SUBTRACT: case OP_MULTIPLY: case OP_DIVIDE: case OP_REMAINDER:
    case OP_POWER:
        calculate(s, op);
        break;
    case OP_REPEAT: case OP_NEXT:
        loop(s, op);
        return op == OP_NEXT; /* so that even an empty loop can be cancelled */
    case OP_PROCESS: case OP_NEW_PROCESS: case OP_NEW_LABEL: case OP_RANGE:
    case OP_FILE: case OP_NEW_FILE: case OP_TITLE: case OP_DISPATCH:
        use_name(s, op);
        break;
    }
    /* clang-format on */
    return false;
}

static void run_strand(struct sched_entity *se)
{
    struct scenario *s = &machine->scenario;
    struct strand *strand = s->strand = container_of(se, struct strand, se);

    if (machine->sched.now > NSEC_PER_SEC * 60 * 60 * 24 * MAX_DAYS)
        mistake(s, MISTAKE_TOO_MANY_DAYS, 0);
    if (s->time_is_up && strand->owner) {
        abandon_jobs(strand);
        return;
    }
    if (strand->impatient && strand->command.running)
        mistake(s, MISTAKE_ENDLESS_WAIT, 0);
    while (!strand->command.running && s->progress == PROGRESS_RUNNING) {
        if (s->program[strand->pc] == OP_COMMAND && wait_for_owner(strand))
            return;
        if (execute(s, (enum opcode)fetch(s)))
            return;
    }
    if (s->progress == PROGRESS_RUNNING)
        command_step(strand);
}

void strand_init(struct strand *strand, uint64_t seed)
{
    sched_entity_init(&strand->se, run_strand);
    list_init(&strand->jobs);
    strand->random = seed;
}

void scenario_init(const int64_t *program)
{
    struct scenario *s = &machine->scenario;

    s->program = program;
    s->strand = &s->main;
    list_init(&s->strands);
    strand_init(&s->main, machine->settings.seed);
    wake_up_process(&s->main.se);
    current = &s->main.se;
}

enum progress scenario_run(uint32_t operations)
{
    struct scenario *s = &machine->scenario;

    for (; operations > 0 && s->progress == PROGRESS_RUNNING; operations--) {
        if (s->operations == 0)
            TRACE(boot, machine->zone.frames);
        else if (!sched_step())
            break_deadlock();
        s->operations++;
    }
    return s->progress;
}
