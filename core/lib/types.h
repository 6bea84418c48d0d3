/* The words that the whole core shares. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host.h"

typedef uint64_t vaddr_t; /* an address in a process */
typedef uint64_t pgoff_t; /* a position in a mapped object, in pages */
typedef uint32_t pfn_t;   /* the number of a frame of RAM */

#define PAGE_SHIFT 12
#define PAGE_SIZE ((uint64_t)1 << PAGE_SHIFT)
#define PAGES_PER_GIB (((uint64_t)1 << 30) / PAGE_SIZE)
#define PAGE_ALIGN_DOWN(x) ((x) & ~(PAGE_SIZE - 1))
#define PAGE_ALIGN(x) PAGE_ALIGN_DOWN((x) + PAGE_SIZE - 1)

/*
 * How a call or an access ended. Linux returns the errors as negative numbers. EINTR
 * ends no command: a signal has cut a wait short, and the task will not go on.
 */
enum status {
    OK,
    EPERM,
    ESRCH,
    EIO,
    EAGAIN,
    ENOMEM,
    EFAULT,
    EINVAL,
    SIGSEGV,
    SIGBUS,
    EDEADLK,
    EINTR
};

enum access { ACCESS_READ, ACCESS_WRITE, ACCESS_FETCH };

/* What the entry was like when an access faulted on it. */
enum fault_cause {
    CAUSE_EMPTY,
    CAUSE_SWAPPED,
    CAUSE_FORBIDDEN,
    CAUSE_READ_ONLY,
    CAUSE_OLD,
    CAUSE_CLEAN
};

/*
 * Hints that keep rare work out of the way of common work. Neither changes a result. A
 * task that stops must save the locals of all that was inlined into its functions.
 */
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define noinline __attribute__((noinline))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* The square root, rounded down, of a number that is not large. */
static inline uint64_t int_sqrt(uint64_t number)
{
    uint64_t root = 0;

    while ((root + 1) * (root + 1) <= number)
        root++;
    return root;
}

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15ULL;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

/* From a member back to the struct that holds it; NULL stays NULL. */
#define container_of(pointer, type, member)                                            \
    ((type *)step_back(pointer, offsetof(type, member)))

static inline void *step_back(const void *member, size_t offset)
{
    return member ? (char *)member - offset : NULL;
}

#define BUG_ON(condition)                                                              \
    ((condition) ? host_panic(__FILE__, __LINE__, #condition) : (void)0)
