/*
 * Turns each line of events.def and records.def into a struct, such as
 * `struct pte_copy_event` or `struct vma_record`, and gives each a number.
 */
#pragma once

#include "file/writeback.h"
#include "frames/page.h"
#include "libc/malloc.h"
#include "mm/mman.h"
#include "reclaim/reclaim.h"
#include "replay/replay.h"
#include "rmap/shape.h"
#include "scenario/scenario.h"
#include "settings.h"
#include "teaching/teaching.h"

/* Who is taking the present step. */
enum actor { ACTOR_COMMAND, ACTOR_KSWAPD, ACTOR_DISK, ACTOR_SCHEDULER, ACTOR_FLUSHER };

/* What the task that runs a command is in the middle of. */
enum activity { ACTIVITY_COMMAND, ACTIVITY_FAULT, ACTIVITY_DIRECT_RECLAIM };

/* What a CPU's task is doing. One that sleeps is on no CPU, but was last on this one.
 */
enum stance {
    STANCE_NONE,
    STANCE_RUNNING,
    STANCE_SPINNING,
    STANCE_ASLEEP,
    STANCE_DISK
};

/* Why a new anonymous page is cleared. */
enum clearing { CLEARING_ALWAYS, CLEARING_ZEROS_SEEN, CLEARING_NOT_OURS };

/* Where a linear search begins: its cache, mmap_base, or mmap_base after failing. */
enum linear_start { START_CACHED, START_AFRESH, START_AGAIN };

/* What a search for free addresses has made of a VMA so far. */
enum look { LOOK_ENTERED, LOOK_SKIPPED, LOOK_REFUSED, LOOK_CHOSEN };

struct anon_vma;
struct mm_struct;
struct vm_area_struct;

#define NUMBER(field) uint64_t field;
#define SIGNED(field) int64_t field;
#define BIG(field) uint64_t field;
#define FLAG(field) bool field;
#define TEXT(field) const char *field;
#define ENUM(type, field) enum type field;
#define TASK(field) const struct mm_struct *field;
#define VMA(field) const struct vm_area_struct *field;
#define FRAME(field) const struct page *field;
#define LOCK(field) const struct lock *field;
#define ANON_VMA(field) const struct anon_vma *field;
#define EVENT(name, fields)                                                            \
    struct name##_event {                                                              \
        fields                                                                         \
    };
#define RECORD(name, fields)                                                           \
    struct name##_record {                                                             \
        fields                                                                         \
    };
#include "trace/events.def"
#include "trace/records.def"
#undef NUMBER
#undef SIGNED
#undef BIG
#undef FLAG
#undef TEXT
#undef ENUM
#undef TASK
#undef VMA
#undef FRAME
#undef ANON_VMA
#undef LOCK
#undef EVENT
#undef RECORD

enum message_kind {
#define EVENT(name, fields) EVENT_##name,
#define RECORD(name, fields) RECORD_##name,
#include "trace/events.def"
#include "trace/records.def"
#undef EVENT
#undef RECORD
};

#define MESSAGE_WORDS 56

/* One of those structs, flattened for the host: a word for each field, in order. */
struct message {
    uint32_t kind, count;
    uint64_t words[MESSAGE_WORDS];
};

/* Passes `fields`, the struct that goes with `kind`, to host_record(). */
void send_message(enum message_kind kind, const void *fields);

#define SEND(name, ...)                                                                \
    send_message(RECORD_##name, &(struct name##_record){__VA_ARGS__})
