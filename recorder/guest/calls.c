/* The system calls that a puppet makes to order. */
#include "guest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A private page whose frame lets the host find this process's page tables. */
static volatile char beacon[PAGE] __attribute__((aligned(4096)));

/* The start may never be above the break, so the break is set both before and after. */
static long move_heap(unsigned long start)
{
    prctl(PR_SET_MM, PR_SET_MM_BRK, start, 0, 0);
    prctl(PR_SET_MM, PR_SET_MM_START_BRK, start, 0, 0);
    return prctl(PR_SET_MM, PR_SET_MM_BRK, start, 0, 0);
}

/* The system call tells of a failure only by returning the old break. */
static long set_break(unsigned long start, unsigned long size)
{
    errno = ENOMEM;
    return (unsigned long)syscall(SYS_brk, start + size) == start + size ? (long)start
                                                                         : -1;
}

long call(const struct order *order)
{
    const unsigned long *a = order->arg;
    void *address = (void *)a[0];
    if (!strcmp(order->verb, "mmap")) {
        int fd = order->path[0] == '/' ? atoi(order->path + 1) : -1;
        return (long)mmap(address, a[1], a[2], a[3], fd, a[4]);
    }
    if (!strcmp(order->verb, "open")) {
        int fd = open(order->path, O_RDWR);
        dup2(fd, a[0]);
        return close(fd);
    }
    if (!strcmp(order->verb, "munmap"))
        return munmap(address, a[1]);
    if (!strcmp(order->verb, "mprotect"))
        return mprotect(address, a[1], a[2]);
    if (!strcmp(order->verb, "madvise"))
        return madvise(address, a[1], a[2]);
    if (!strcmp(order->verb, "mremap"))
        return syscall(SYS_mremap, a[0], a[1], a[2], a[3], a[4]);
    if (!strcmp(order->verb, "move_heap"))
        return move_heap(a[0]);
    if (!strcmp(order->verb, "brk"))
        return set_break(a[0], a[1]);
    if (!strcmp(order->verb, "stack_limit"))
        return setrlimit(RLIMIT_STACK, &(struct rlimit){a[0], RLIM_INFINITY});
    if (!strcmp(order->verb, "beacon"))
        return (long)beacon;
    return getpid();
}
