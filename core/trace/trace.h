/*
 * Tracepoints. TRACE(event, fields...) marks a step; TRACE_CALL() puts a function on
 * the call stack that is shown beside it. Each costs one test while tracing is off.
 * Nothing here is part of the machine, so watching cannot change what happens.
 */
#pragma once

#include "trace/messages.h"

#define MAX_CALL_DEPTH 32

struct observer {
    bool tracing;    /* send events to the host */
    bool reporting;  /* send each command's result... */
    uint32_t values; /* ...and this many of the values that it reads */

    bool lanes; /* send what each CPU is doing, whenever that changes */

    int depth;
    const struct call_record *calls[MAX_CALL_DEPTH];

    /* The event that the host is being told of. */
    enum message_kind kind;
    const void *fields;
    const struct call_record *site;
};

extern struct observer observer;

/* Only `npm run bench` defines this, to measure what the tests of `tracing` cost. */
#ifdef NO_TRACEPOINTS
#define tracing_on() false
#else
#define tracing_on() unlikely(observer.tracing)
#endif

void trace_event(const struct call_record *site, enum message_kind kind,
                 const void *fields);

#define TRACE(name, ...)                                                               \
    do {                                                                               \
        static const struct call_record site = {__func__, __FILE__, __LINE__};         \
        if (tracing_on())                                                              \
            trace_event(&site, EVENT_##name, &(struct name##_event){__VA_ARGS__});     \
    } while (0)

static inline bool trace_enter(const struct call_record *site)
{
    if (!tracing_on())
        return false;
    BUG_ON(observer.depth == MAX_CALL_DEPTH);
    observer.calls[observer.depth++] = site;
    return true;
}

static inline void trace_leave(const bool *entered)
{
    if (unlikely(*entered))
        observer.depth--;
}

#define TRACE_CALL()                                                                   \
    static const struct call_record call_site = {__func__, __FILE__, __LINE__};        \
    __attribute__((cleanup(trace_leave), unused)) bool traced = trace_enter(&call_site)

/* While the host handles an event: sends its fields, then the calls that led to it. */
void describe_event(void);
