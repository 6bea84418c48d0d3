/* Works out a scenario's {arithmetic}, and spells the words that have some inside. */
#include "scenario/interpreter.h"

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
    else if (op == OP_MIN || op == OP_MAX)
        result = op == OP_MIN ? MIN(left, right) : MAX(left, right);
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

static void push_random(struct scenario *s, int64_t limit)
{
    if (limit < 1)
        mistake(s, MISTAKE_EMPTY_RANDOM, limit);
    push(s, (int64_t)(next_random(&s->runner->random) % (uint64_t)MAX(limit, 1)));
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

static void add_text(struct scenario *s, enum opcode op)
{
    if (op == OP_OWNER)
        for (const char *c = s->runner->owner->text; *c; c++)
            add_byte(s, *c);
    else
        for (int64_t count = fetch(s); count > 0; count--)
            add_byte(s, (int)fetch(s));
}

void evaluate(struct scenario *s, enum opcode op)
{
    /* clang-format off */
    switch (op) {
    case OP_PUSH:     push(s, fetch(s)); break;
    case OP_VARIABLE: push(s, s->runner->variables[fetch(s)]); break;
    case OP_LENGTH:   push(s, s->queues.each[fetch(s)].length); break;
    case OP_RANDOM:   push_random(s, pop(s)); break;
    case OP_LIMIT:    check_limit(s, fetch(s)); break;
    case OP_DIGITS:   add_digits(s, pop(s)); break;
    case OP_PARSE:    parse_text(s, fetch(s)); break;
    case OP_TEXT: case OP_OWNER: add_text(s, op); break;
    default:          calculate(s, op); break;
    }
    /* clang-format on */
}
