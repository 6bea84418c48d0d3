/*
 * Any commands at all, with any arguments. A mistake would end the run, so it keeps
 * track of who is alive, and every process has the mappings a and b.
 */
#include "emit.h"
#include "fuzz.h"

#define PROCESSES 6
#define LARGEST ((uint64_t)1 << 62)

/* For each name: the process that it is, or is a thread of; or NOBODY. */
static int leader[PROCESSES];
static bool has_cgroups, has_buddy, uses_malloc; /* brk may not follow malloc */

/* Pages in each step of a size, a place or a range. Huge pages need more than one. */
static int64_t unit;

static uint64_t any_size(void)
{
    if (choose(8) < 7)
        return PAGES(unit * choose(20));
    return CHOOSE_ONE(1, PAGE_SIZE + 1, PAGES(600), 1ULL << 30, 1ULL << 32, 1ULL << 46,
                      LARGEST - 1, LARGEST);
}

static uint64_t base_address(void)
{
    return unit > 1 ? HEAP + PAGES(4) : HEAP;
}

static uint64_t any_address(void)
{
    if (choose(8) < 7)
        return base_address() + PAGES(unit * choose(32));
    return CHOOSE_ONE(0, PAGE_SIZE, HEAP + 1, START_BRK, 0x7ffff000, 0xbffff000,
                      0x7fffffffe000, LARGEST);
}

static void any_range(bool is_access)
{
    int64_t first = unit * choose(16), pages = choose(16);

    name('a' + (int)choose(2), OP_RANGE);
    if (unit > 1 && (is_access || pages > 13))
        EMIT(OP_PUSH, first, OP_PUSH, first + 1 + pages % 3, OP_SLICE);
    else if (pages < 12)
        EMIT(OP_PUSH, first, OP_PUSH,
             pages < 11 ? first + unit * pages : 1LL << CHOOSE_ONE(20, 32, 48),
             OP_SLICE);
}

static void map_both(int who)
{
    for (int i = 0; i < 2; i++) {
        begin(VERB_MMAP, who);
        name('a' + i, OP_NEW_LABEL);
        operand(OPERAND_SIZE, PAGES(unit * 12));
        operand(OPERAND_PROT, RW);
        operand(OPERAND_FLAGS, MAP_FIXED | (choose(4) ? 0 : MAP_GROWSDOWN));
        operand(OPERAND_TARGET, base_address() + PAGES(unit * 16 * i));
        end();
    }
}

static void any_mapping(enum verb verb)
{
    const uint64_t allowed[] = {[VERB_MMAP] = MAP_FIXED | MAP_SHARED | MAP_NOZERO |
                                              MAP_NORESERVE | MAP_GROWSDOWN |
                                              MAP_POPULATE,
                                [VERB_MREMAP] = MAP_FIXED,
                                [VERB_BRK] = MAP_NOZERO | MAP_FIXED};
    uint64_t flags = choose(choose(2) ? 8 : 64) & allowed[verb];

    name('a' + (int)choose(2), OP_NEW_LABEL);
    if (verb == VERB_MMAP && choose(2))
        name('f' + (int)choose(2), OP_FILE);
    if (verb == VERB_MREMAP)
        any_range(false);
    operand(OPERAND_SIZE, flags & MAP_POPULATE ? PAGES(choose(40)) : any_size());
    operand(OPERAND_FLAGS, flags);
    if ((flags & MAP_FIXED) || (verb == VERB_MMAP && choose(2)))
        operand(OPERAND_TARGET, any_address());
    if (verb == VERB_MMAP) {
        operand(OPERAND_PROT, CHOOSE_ONE(RW, RW, RW, RW | VM_EXEC, choose(8)));
        operand(OPERAND_OFFSET, choose(2) ? any_size() : 0);
    }
}

static void any_file_access(void)
{
    name('f' + (int)choose(2), OP_FILE);
    operand(OPERAND_OFFSET, any_size());
    operand(OPERAND_SIZE, any_size());
}

static void any_replay(void)
{
    uint32_t policy = choose(POLICY_LINUX + 1);

    operand(OPERAND_VALUE, policy);
    operand(OPERAND_SIZE, CHOOSE_ONE(1, 2, 3, 17, 1U << 31));
    operand(OPERAND_FLAGS, policy == POLICY_LINUX && choose(2) ? OPTION_MAPPED : 0);
}

static void arguments_of_range(enum verb verb)
{
    any_range(verb == VERB_READ || verb == VERB_WRITE || verb == VERB_TOUCH ||
              verb == VERB_FETCH || verb == VERB_RMAP || verb == VERB_PTRACE ||
              verb == VERB_EXPECT);
    if (verb == VERB_MPROTECT)
        operand(OPERAND_PROT, choose(8));
    if (verb == VERB_MADVISE)
        operand(OPERAND_VALUE, CHOOSE_ONE(MADV_DONTNEED, MADV_FREE, MADV_HUGEPAGE,
                                          MADV_DONTNEED, MADV_FREE, MADV_NOHUGEPAGE));
    if (verb == VERB_REMAP_FILE_PAGES)
        operand(OPERAND_OFFSET, any_size());
    if (verb == VERB_WRITE) {
        operand(OPERAND_VALUE, 1 + choose(9));
        operand(OPERAND_FLAGS, choose(2) ? OPTION_SECRET : 0);
    }
    if (verb == VERB_EXPECT)
        operand(OPERAND_SUBJECT, SUBJECT_VALUE + choose(3));
    if (verb == VERB_EXPECT)
        operand(OPERAND_COMPARISON, OUTCOME_EQUAL | OUTCOME_GREATER);
}

/* Starting at random, the first name that is alive, or that is free. May be NOBODY. */
static int any_name(bool alive)
{
    uint32_t first = choose(PROCESSES);

    for (uint32_t i = first; i < first + PROCESSES; i++)
        if ((leader[i % PROCESSES] != NOBODY) == alive)
            return (int)(i % PROCESSES);
    return NOBODY;
}

static void arguments(enum verb verb)
{
    if (verb == VERB_MMAP || verb == VERB_MREMAP || verb == VERB_BRK) {
        any_mapping(verb);
    } else if (verb == VERB_PREAD || verb == VERB_TRUNCATE) {
        any_file_access();
    } else if (verb == VERB_COMPUTE || verb == VERB_SLEEP) {
        operand(OPERAND_SIZE,
                CHOOSE_ONE(0, 1000, 5 * NSEC_PER_MSEC, 30 * NSEC_PER_MSEC));
    } else if (verb == VERB_MALLOC) {
        name('a' + (int)choose(2), OP_NEW_LABEL);
        operand(OPERAND_SIZE, CHOOSE_ONE(0, 24, 500, 3000, 70000, any_size()));
    } else if (verb == VERB_FREE) {
        name('a' + (int)choose(2), OP_RANGE);
    } else if (verb == VERB_SETUID) {
        operand(OPERAND_VALUE, CHOOSE_ONE(0, 1000, UINT32_MAX - 1));
    } else if (verb == VERB_REPLAY) {
        any_replay();
    } else if (verb != VERB_WAIT) {
        if (verb == VERB_PTRACE)
            name('p' + any_name(true), OP_TRACEE);
        arguments_of_range(verb);
    }
}

static void process_line(int who)
{
    enum verb verb = CHOOSE_ONE(
        VERB_WRITE, VERB_WRITE, VERB_WRITE, VERB_WRITE, VERB_READ, VERB_READ,
        VERB_TOUCH, VERB_FETCH, VERB_MMAP, VERB_MMAP, VERB_MMAP, VERB_MREMAP,
        VERB_MREMAP, VERB_BRK, VERB_MUNMAP, VERB_MADVISE, VERB_MADVISE, VERB_MPROTECT,
        VERB_MLOCK, VERB_MUNLOCK, VERB_RMAP, VERB_REMAP_FILE_PAGES, VERB_PREAD,
        VERB_TRUNCATE, VERB_PTRACE, VERB_SETUID, VERB_COMPUTE, VERB_SLEEP, VERB_EXPECT,
        in_parallel ? VERB_WAIT : VERB_REPLAY);

    if (uses_malloc && (verb == VERB_BRK || !choose(3)))
        verb = CHOOSE_ONE(VERB_MALLOC, VERB_FREE);
    begin(verb, who);
    arguments(verb);
    end();
}

/* `parent` is NOBODY for a spawn. */
static void birth(enum verb verb, int parent)
{
    int child = any_name(false);

    if (child == NOBODY)
        return;
    leader[child] = verb == VERB_THREAD ? leader[parent] : child;
    begin(verb, parent);
    name('p' + child, OP_NEW_PROCESS);
    if (verb == VERB_SPAWN) {
        operand(OPERAND_VALUE, CHOOSE_ONE(1000, 0));
        operand(OPERAND_FLAGS, choose(4));
        if (has_cgroups && choose(2))
            name('g' + choose(2), OP_GROUP);
    }
    end();
    if (verb == VERB_SPAWN)
        map_both(child);
}

static void exit_or_exec(enum verb verb, int who)
{
    int process = leader[who];

    begin(verb, who);
    end();
    for (int i = 0; i < PROCESSES; i++) {
        bool ends =
            verb == VERB_EXEC ? i != who && i != process : i == who || who == process;

        if (leader[i] == process && ends)
            leader[i] = NOBODY;
    }
    if (verb == VERB_EXEC)
        map_both(who);
}

static void machine_line(enum verb verb)
{
    begin(verb, NOBODY);
    if (verb == VERB_FAIL) {
        operand(OPERAND_VALUE, 1 + choose(8));
    } else if (verb != VERB_RECLAIM) {
        name('x' + (int)choose(3), OP_TITLE);
        operand(OPERAND_SIZE, any_size());
    } else if (choose(2)) {
        operand(OPERAND_SIZE, any_size());
    } else {
        operand(OPERAND_FLAGS, OPTION_ALL);
    }
    end();
}

static void toggle_parallel(void)
{
    if (in_parallel)
        EMIT(OP_PUSH, (int64_t)CHOOSE_ONE(0, 0, 3000, NSEC_PER_MSEC), OP_JOIN,
             OP_JOINED);
    in_parallel = !in_parallel;
}

static void any_line(void)
{
    int who = any_name(true);
    uint32_t kind = choose(32);

    if (who == NOBODY || kind == 0)
        birth(VERB_SPAWN, NOBODY);
    else if (kind < 5)
        birth(kind < 4 ? VERB_FORK : VERB_THREAD, who);
    else if (kind < 7)
        exit_or_exec(choose(4) ? VERB_EXIT : VERB_EXEC, who);
    else if (kind < 10)
        machine_line(kind < 9 ? VERB_RECLAIM : VERB_FAIL);
    else if (kind == 31 && has_buddy)
        machine_line(CHOOSE_ONE(VERB_ALLOC_PAGES, VERB_FREE_PAGES));
    else if (kind < 12)
        toggle_parallel();
    else
        process_line(who);
}

static void make_cgroups(void)
{
    for (int letter = 'g'; has_cgroups && letter <= 'h'; letter++) {
        begin(VERB_CGROUP, NOBODY);
        name(letter, OP_NEW_GROUP);
        operand(OPERAND_SIZE, PAGES(unit * CHOOSE_ONE(24, 12, 8, 100, 0)));
        end();
    }
}

/* The program jumps over a struct references, which starts at its third word. */
static void preamble(void)
{
    EMIT(OP_JUMP, 8, 8, 5, 0x100000000, 0x300000002, 0x400000000, 0x100000002);
    begin(VERB_REFERENCES, NOBODY);
    operand(OPERAND_OFFSET, 2);
    end();
    for (int i = 0; i < 2; i++) {
        begin(VERB_FILE, NOBODY);
        name('f' + i, OP_NEW_FILE);
        operand(OPERAND_SIZE, i == 0 ? PAGES(24) : any_size());
        operand(OPERAND_FLAGS, choose(2) ? OPTION_SPARSE : 0);
        end();
    }
}

const int64_t *choose_program(const struct settings *settings)
{
    const int64_t *words = begin_program();

    for (int i = 0; i < PROCESSES; i++)
        leader[i] = NOBODY;
    unit = settings->thp ? 128 : 1;
    preamble();
    has_cgroups = settings->reclaim == RECLAIM_6_1;
    has_buddy = settings->allocator == ALLOCATOR_BUDDY;
    uses_malloc = !choose(3);
    make_cgroups();
    while (choices_left() && program_has_room())
        any_line();
    if (in_parallel)
        toggle_parallel();
    EMIT(OP_END);
    return words;
}
