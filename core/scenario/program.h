/*
 * The program that a scenario is compiled to: 64-bit words, each instruction followed
 * by the words [in brackets]. The library's compiler reads this file.
 *
 * Numbers go through a stack. Words with {arithmetic} inside are spelled out in a text
 * buffer as the program runs, and then read as a name or a number.
 */
#pragma once

enum opcode {
    OP_END,
    OP_PUSH,     /* [number] */
    OP_VARIABLE, /* [slot] pushes a loop's count so far, or what `let` put there */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_LENGTH, /* [queue] pushes how many mappings it holds */
    OP_LIMIT,  /* [highest] the top number must lie between 0 and that */

    OP_TEXT,   /* [count, bytes...] adds to the text */
    OP_DIGITS, /* pops a number and adds its decimal digits to the text */
    OP_PARSE,  /* [base] empties the text, and pushes it as a number */

    OP_REPEAT, /* [slot, after the loop] pops the number of turns */
    OP_NEXT,   /* [slot, the loop's body] */
    OP_IF,     /* [comparison, where to go if it fails] pops two numbers */
    OP_JUMP,   /* [where to go] */

    OP_COMMAND,     /* [verb, line] begins a command; the next few fill it in */
    OP_PROCESS,     /* the text names the process that runs it */
    OP_TRACEE,      /* the text names the process that it looks into */
    OP_NEW_PROCESS, /* the text names the process that it makes */
    OP_NEW_LABEL,   /* the text names the mapping that it makes */
    OP_RANGE,       /* the text names the mapping that it works on */
    OP_FILE,        /* the text names the file that it uses */
    OP_NEW_FILE,    /* the text names the file that it makes */
    OP_GROUP,       /* the text names the cgroup that it uses */
    OP_NEW_GROUP,   /* the text names the cgroup that it makes */
    OP_SLICE,       /* pops an end and a first page, and narrows that range */
    OP_PAGE,        /* pops a page, and narrows the range to it */
    OP_OPERAND,     /* [operand] pops its value */
    OP_QUEUE,       /* [queue] the one that it pushes to or takes from */
    OP_RUN,

    OP_LET,    /* [slot] pops its value */
    OP_RANDOM, /* replaces the top number with a random one below it */
    OP_TITLE,  /* the text is a sample's name */

    /* A parallel block: see parallel.c. */
    OP_DISPATCH, /* [slots in use, after the job] the text names the job's process */
    OP_OWNER,    /* inside a job, adds that name to the text */
    OP_RETURN,   /* ends a job */
    OP_JOIN,     /* ends the block: pops a time limit or 0, runs the jobs, and waits */
    OP_JOINED,   /* after that wait */
    OP_SCHEDULE, /* [count, CPUs...] makes the block that is about to end a race */
};

enum verb {
    VERB_SPAWN,
    VERB_MMAP,
    VERB_MUNMAP,
    VERB_MADVISE,
    VERB_READ,
    VERB_WRITE,
    VERB_TOUCH,
    VERB_FORK,
    VERB_EXIT,
    VERB_RMAP,
    VERB_EXPECT,
    VERB_FILE,
    VERB_RECLAIM,
    VERB_MPROTECT,
    VERB_MREMAP,
    VERB_FETCH,
    VERB_PREAD,
    VERB_BRK,
    VERB_EXEC,
    VERB_TRUNCATE,
    VERB_THREAD,
    VERB_MLOCK,
    VERB_MUNLOCK,
    VERB_COMPUTE,
    VERB_SLEEP,
    VERB_SAMPLE,
    VERB_REMAP_FILE_PAGES,
    VERB_WAIT,
    VERB_FAIL,
    VERB_TALLY,
    VERB_PUSH,
    VERB_TAKE,
    VERB_SETUID,
    VERB_PTRACE,
    VERB_TURN,
    VERB_REFERENCES,
    VERB_REPLAY,
    VERB_CGROUP,
    VERB_MAP,
    VERB_TABLE,
    VERB_TLB,
    VERB_SEGMENT,
    VERB_MALLOC,
    VERB_FREE,
    VERB_ALLOC_PAGES,
    VERB_FREE_PAGES,
};

enum operand {
    OPERAND_ADDRESS,
    OPERAND_LENGTH,
    OPERAND_SIZE,
    OPERAND_TARGET,
    OPERAND_OFFSET,
    OPERAND_PROT,
    OPERAND_FLAGS,
    OPERAND_VALUE,
    OPERAND_SUBJECT,
    OPERAND_COUNTER,
    OPERAND_COMPARISON,
    NR_OPERANDS,
};

/* The flags of `file`, `reclaim`, `write`, `replay`, `fork` and a teaching machine's
 * commands. */
enum option {
    OPTION_SPARSE = 1,
    OPTION_ALL = 2,
    OPTION_SECRET = 4,
    OPTION_MAPPED = 8,
    OPTION_BYTE = 16,
    OPTION_OR_EXIT = 32,
    OPTION_READ_ONLY = 64,
    OPTION_INVALID = 128,
    OPTION_DOWN = 256,
    OPTION_BY_TAG = 512,
};

/* The settings that `turn` can change, since no state depends on them. */
enum safeguard { SAFEGUARD_OWNER_CHECK, SAFEGUARD_XUID_CHECK };

/* What an `expect` looks at. */
enum subject {
    SUBJECT_COUNTER,
    SUBJECT_STATUS,
    SUBJECT_FAULTS,
    SUBJECT_VMAS,
    SUBJECT_RSS,
    SUBJECT_VALUE,
    SUBJECT_MAPCOUNT,
    SUBJECT_LIST,
    SUBJECT_CGROUP,
    SUBJECT_PSS,
    SUBJECT_USS,
};

/* A comparison is the set of outcomes that it accepts: <= is LESS | EQUAL. */
enum outcome { OUTCOME_LESS = 1, OUTCOME_EQUAL = 2, OUTCOME_GREATER = 4 };

/* Errors in a scenario that show only when it runs. */
enum mistake {
    MISTAKE_NONE,
    MISTAKE_NO_PROCESS,
    MISTAKE_EXITED,
    MISTAKE_PROCESS_EXISTS,
    MISTAKE_NO_LABEL,
    MISTAKE_NO_FILE,
    MISTAKE_FILE_EXISTS,
    MISTAKE_BACKWARD_RANGE,
    MISTAKE_OUT_OF_RANGE,
    MISTAKE_DIVIDE_BY_ZERO,
    MISTAKE_OVERFLOW,
    MISTAKE_NOT_A_NUMBER,
    MISTAKE_LONG_WORD,
    MISTAKE_TOO_MANY_NAMES,
    MISTAKE_TOO_MANY_JOBS,
    MISTAKE_EMPTY_RANDOM,
    MISTAKE_TOO_MANY_DAYS,
    MISTAKE_NEGATIVE_POWER,
    MISTAKE_ENDLESS_WAIT,
    MISTAKE_PAST_QUEUE,
    MISTAKE_QUEUES_FULL,
    MISTAKE_TOO_MANY_SECRETS,
    MISTAKE_NO_REFERENCES,
    MISTAKE_TOO_MANY_TURNS,
    MISTAKE_TOO_MANY_PROCESSES,
    MISTAKE_TOO_MUCH_WORK,
    MISTAKE_CLOCK_STANDS_STILL,
    MISTAKE_TOO_FEW_CPUS,
    MISTAKE_NO_CPU,
    MISTAKE_DEADLOCK,
    MISTAKE_NO_GROUP,
    MISTAKE_GROUP_EXISTS,
    MISTAKE_TOO_MANY_GROUPS,
    MISTAKE_WIDE_ADDRESS,
    MISTAKE_NO_PAGE,
    MISTAKE_NO_FRAME,
    MISTAKE_NO_INDEX,
    MISTAKE_NO_SET,
    MISTAKE_NO_TAG,
    MISTAKE_NO_SEGMENT,
    MISTAKE_FRAME_HAS_TABLE,
    MISTAKE_FRAME_HAS_PAGE,
    MISTAKE_TABLE_PLACED,
    MISTAKE_NO_ROOM_FOR_TABLE,
    MISTAKE_SET_FULL,
    MISTAKE_ALREADY_CACHED,
    MISTAKE_LONG_SEGMENT,
    MISTAKE_SEGMENT_OUTSIDE_RAM,
    MISTAKE_TOO_MANY_SPACES,
    MISTAKE_BELOW_ZERO,
    MISTAKE_BRK_AFTER_MALLOC,
};

enum limit {
    MAX_LOOP_DEPTH = 32,
    MAX_VARIABLES = 48, /* loops and `let`s in force at once */
    MAX_STACK = 80,
    MAX_WORD_BYTES = 64,
    MAX_NAMES = 1000000,
    MAX_PROCESSES = 100000,        /* alive at once */
    MAX_TURNS = 1000000000,        /* of one loop */
    MAX_WORK_BILLIONS = 10,        /* see limits.c */
    MAX_TIMELESS_STEPS = 20000000, /* in a row, inside a `parallel for` */
    MAX_SECRETS = 256,
    MAX_SPACES = 8, /* processes on a teaching machine */
    MAX_SEGMENTS = 16,
    MAX_CGROUPS = 255, /* a struct page names its own in one byte */
    MAX_QUEUES = 32,
    MAX_QUEUED = 1000000, /* mappings, in all the queues together */
    MAX_JOBS = 4000000,   /* in one parallel block */
    MAX_DAYS = 100,       /* of modelled time, whose nanoseconds must fit in a double */
};
