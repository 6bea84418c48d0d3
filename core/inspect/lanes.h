/* Tells the host what each CPU is doing, so that it can draw a lane for each. */
#pragma once

#include "time/sched.h"
#include "trace/trace.h"

/* "kswapd", or the process whose line it is running. */
const char *entity_name(const struct sched_entity *se);
/* Its line of the scenario, and its process's pid; or 0. */
uint32_t entity_line(const struct sched_entity *se);
uint32_t entity_pid(const struct sched_entity *se);

void send_lane(const struct cpu *cpu, bool operation);
void send_work(const struct cpu *cpu);
/* It is about to sleep for a lock, or has just been given it. */
void note_sleeper(const struct sched_entity *se);

/* The CPU's mode has changed, or its task is starting an `operation`. */
static inline void note_lane(const struct cpu *cpu, bool operation)
{
    if (unlikely(observer.lanes))
        send_lane(cpu, operation);
}

/* The CPU has just been given work, which starts now. */
static inline void note_work(const struct cpu *cpu)
{
    if (unlikely(observer.lanes))
        send_work(cpu);
}
