/* The out-of-memory killer. */
#pragma once

#include "time/sched.h"

struct oom {
    struct list_head waiters; /* tasks that wait for a victim to go */
    struct list_head victims; /* those with no task in the kernel to do their exit... */
    struct sched_entity exiting; /* ...which this task does for them */
};

void oom_init(void);
/* Kills if need be, and waits for the victim. False if there is nobody to kill. */
bool out_of_memory(void);
