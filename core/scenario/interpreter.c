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
    return s->program[s->pc++];
}

/* Stops the scenario. The host finds the line and column from the program counter. */
static void mistake(struct scenario *s, enum mistake kind, int64_t number)
{
    if (s->progress == PROGRESS_MISTAKE)
        return;
    s->progress = PROGRESS_MISTAKE;
    SEND(mistake, s->pc - 1, kind, s->text, (uint64_t)number);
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
    s->command.process = name;
    if (name->fate == FATE_UNUSED)
        mistake(s, MISTAKE_NO_PROCESS, 0);
    else if (name->fate == FATE_EXITED)
        mistake(s, MISTAKE_EXITED, name->line);
}

static void use_range(struct scenario *s, const struct name *name)
{
    struct command *command = &s->command;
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

static void use_name(struct scenario *s, enum opcode op)
{
    struct name *name = intern_name(&s->names, s->text);

    s->text_size = 0;
    if (!name) {
        mistake(s, MISTAKE_TOO_MANY_NAMES, 0);
    } else if (op == OP_PROCESS) {
        use_process(s, name);
    } else if (op == OP_FILE || op == OP_NEW_FILE) {
        s->command.file = name;
        if ((op == OP_FILE) != (name->file != NULL))
            mistake(s, op == OP_FILE ? MISTAKE_NO_FILE : MISTAKE_FILE_EXISTS, 0);
    } else {
        s->command.name = name;
        if (op == OP_NEW_LABEL)
            s->command.label = name;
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
    s->command.operands[OPERAND_ADDRESS] += (uint64_t)first << PAGE_SHIFT;
    s->command.operands[OPERAND_LENGTH] = (uint64_t)(end - first) << PAGE_SHIFT;
}

static void loop(struct scenario *s, enum opcode op)
{
    int64_t depth = fetch(s), target = fetch(s);

    if (op == OP_REPEAT) {
        s->loops[depth].turn = 0;
        s->loops[depth].turns = pop(s);
    }
    if (op == OP_REPEAT ? s->loops[depth].turns == 0
                        : ++s->loops[depth].turn < s->loops[depth].turns)
        s->pc = (uint32_t)target;
}

static void begin_command(struct scenario *s)
{
    s->command = (struct command){.verb = (enum verb)fetch(s)};
    s->command.line = (uint32_t)fetch(s);
    s->commands_begun++;
}

static void execute(struct scenario *s, enum opcode op)
{
    /* clang-format off */
    switch (op) {
    case OP_END:      s->progress = PROGRESS_FINISHED; break;
    case OP_PUSH:     push(s, fetch(s)); break;
    case OP_VARIABLE: push(s, s->loops[fetch(s)].turn); break;
    case OP_LIMIT:    check_limit(s, fetch(s)); break;
    case OP_DIGITS:   add_digits(s, pop(s)); break;
    case OP_PARSE:    parse_text(s, fetch(s)); break;
    case OP_COMMAND:  begin_command(s); break;
    case OP_OPERAND:  s->command.operands[fetch(s)] = (uint64_t)pop(s); break;
    case OP_RUN:      s->command.running = true; break;
    case OP_TEXT:
        for (int64_t count = fetch(s); count > 0; count--)
            add_byte(s, (int)fetch(s));
        break;
    case OP_ADD: case OP_SUBTRACT: case OP_MULTIPLY: case OP_DIVIDE: case OP_REMAINDER:
        calculate(s, op);
        break;
    case OP_REPEAT: case OP_NEXT:
        loop(s, op);
        break;
    case OP_PROCESS: case OP_NEW_PROCESS: case OP_NEW_LABEL: case OP_RANGE:
    case OP_FILE: case OP_NEW_FILE:
        use_name(s, op);
        break;
    case OP_SLICE: case OP_PAGE:
        narrow_range(s, op);
        break;
    }
    /* clang-format on */
}

static void run_operation(struct scenario *s)
{
    if (!s->booted) {
        s->booted = true;
        TRACE(boot, machine->zone.frames);
        return;
    }
    while (!s->command.running && s->progress == PROGRESS_RUNNING) {
        enum opcode op = (enum opcode)fetch(s);

        execute(s, op);
        if (op == OP_NEXT)
            return; /* so that even an empty loop can be cancelled */
    }
    if (s->command.running)
        command_step(&s->command);
}

enum progress scenario_run(uint32_t operations)
{
    struct scenario *s = &machine->scenario;

    for (; operations > 0 && s->progress == PROGRESS_RUNNING; operations--)
        run_operation(s);
    return s->progress;
}
