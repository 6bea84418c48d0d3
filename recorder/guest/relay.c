/* How pid 1 passes an order from the console to a puppet, and its reply back. */
#include "guest.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct reply reply;

static void make_pipe(int read_fd, int write_fd)
{
    int ends[2];
    pipe(ends);
    dup2(ends[0], read_fd);
    dup2(ends[1], write_fd);
    close(ends[0]);
    close(ends[1]);
}

void make_pipes(void)
{
    make_pipe(REPLY_READ, REPLY_WRITE);
    for (int slot = 0; slot < SLOTS; slot++)
        make_pipe(ORDER_READ(slot), ORDER_WRITE(slot));
}

void relay(const char *line)
{
    struct order order = {0};
    unsigned long *a = order.arg;
    int slot;

    sscanf(line, "%d %15s %63s %lx %lx %lx %lx %lx", &slot, order.verb, order.path, a,
           a + 1, a + 2, a + 3, a + 4);
    write(ORDER_WRITE(slot), &order, sizeof order);
    if (!strcmp(order.verb, "exit")) {
        while (!kill(a[0], 0))
            usleep(1000);
        return;
    }
    read(REPLY_READ, &reply, sizeof reply);
    printf("%ld %lu %lu %lu", reply.status, reply.result, reply.faults, reply.major);
    for (unsigned long i = 0; i < reply.count; i++)
        printf(" %u", reply.values[i]);
    printf("\n");
}
