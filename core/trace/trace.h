/*
 * Tracepoints. TRACE(event, fields...) marks a step; TRACE_CALL() puts a function on
 * the call stack that is shown beside it. Each costs one test while tracing is off.
 * No kernel code reads what they note, so watching cannot change what happens.
 */
#pragma once

#include "trace/messages.h"

struct observer {
    bool tracing;    /* send events to the host */
    bool reporting;  /* send each command's result... */
    uint32_t values; /* ...and this many of the values that it reads */

    bool lanes; /* send what each CPU is doing, whenever that changes */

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

/* For a loop over the 512 parts of a huge page, which is one step. It must not stop. */
#define AS_ONE_STEP(call)                                                              \
    do {                                                                               \
        bool was_tracing = observer.tracing;                                           \
        observer.tracing = false;                                                      \
        call;                                                                          \
        observer.tracing = was_tracing;                                                \
    } while (0)

void trace_stand(const struct call_record *site);
const struct call_record *trace_standing(void);

/* Makes this the line that the task is seen at, while `call` waits or takes steps. */
#define FROM_HERE(call)                                                                \
    __extension__({                                                                    \
        static const struct call_record here = {__func__, __FILE__, __LINE__};         \
        if (tracing_on())                                                              \
            trace_stand(&here);                                                        \
        call;                                                                          \
    })

/* For a step inside such a call. */
#define TRACE_CALLER(name, ...)                                                        \
    do {                                                                               \
        if (tracing_on())                                                              \
            trace_event(trace_standing(), EVENT_##name,                                \
                        &(struct name##_event){__VA_ARGS__});                          \
    } while (0)

void trace_push(const struct call_record *site);
void trace_pop(void);

static inline bool trace_enter(const struct call_record *site)
{
    if (!tracing_on())
        return false;
    trace_push(site);
    return true;
}

static inline void trace_leave(const bool *entered)
{
    if (unlikely(*entered))
        trace_pop();
}

#define TRACE_CALL()                                                                   \
    static const struct call_record call_site = {__func__, __FILE__, __LINE__};        \
    __attribute__((cleanup(trace_leave), unused)) bool traced = trace_enter(&call_site)

/* While the host handles an event: sends its fields, then the calls that led to it. */
void describe_event(void);

struct call_stack;

/* Sends a `call` for each function on the stack, and for the line. */
void describe_calls(const struct call_stack *stack, const struct call_record *line);
