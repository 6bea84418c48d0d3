/* Where a task is in the C source, which is kept only while a run is traced. */
#pragma once

#define MAX_CALL_DEPTH 40

struct call_record;

struct call_stack {
    int depth;
    const struct call_record *calls[MAX_CALL_DEPTH];
    const struct call_record *line; /* its latest step, or the lock that it stands at */
};
