/*
 * Each process of a scenario is a "puppet": a real process that makes the system calls
 * and memory accesses it is told to make, and nothing else, and counts their faults.
 */
#include "guest.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static sigjmp_buf on_bad_access;
static struct reply reply;

static void bad_access(int signal)
{
    siglongjmp(on_bad_access, signal);
}

static void touch(const struct order *order, int is_write)
{
    int signal = sigsetjmp(on_bad_access, 1);
    if (signal) {
        reply.status = 1000 + signal;
        return;
    }
    for (unsigned long i = 0; i < order->arg[1] / PAGE; i++) {
        volatile uint32_t *word = (void *)(order->arg[0] + i * PAGE);
        if (is_write)
            *word = order->arg[2];
        else {
            uint32_t value = *word;
            if (reply.count < MAX_VALUES)
                reply.values[reply.count++] = value;
        }
    }
}

void puppet(int slot)
{
    struct sigaction action = {.sa_handler = bad_access};
    struct order order;
    struct rusage before, after;

    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    survey();
    lock_own_pages();
    while (read(ORDER_READ(slot), &order, sizeof order) == sizeof order) {
        if (!strcmp(order.verb, "exit"))
            _exit(0);
        if (!strcmp(order.verb, "fork")) {
            if (fork())
                continue; /* the child answers, with its pid */
            slot = order.arg[0];
            lock_own_pages();
        }
        memset(&reply, 0, sizeof reply);
        settle();
        getrusage(RUSAGE_SELF, &before);
        if (!strcmp(order.verb, "read") || !strcmp(order.verb, "write"))
            touch(&order, order.verb[0] == 'w');
        else if ((long)(reply.result = call(&order)) == -1)
            reply.status = errno;
        getrusage(RUSAGE_SELF, &after);
        reply.major = after.ru_majflt - before.ru_majflt;
        reply.faults = after.ru_minflt - before.ru_minflt + reply.major;
        write(REPLY_WRITE, &reply, sizeof reply);
    }
}
