/* Flattens the structs of messages.h into words, and objects into their records. */
#include "trace/messages.h"

#include "inspect/objects.h"

static void put_fields(struct message *message, enum message_kind kind,
                       const void *fields);

static noinline void put_word(struct message *message, uint64_t word)
{
    BUG_ON(message->count == MESSAGE_WORDS);
    message->words[message->count++] = word;
}

#define PUT_OBJECT(name, pointer)                                                      \
    {                                                                                  \
        struct name##_record record = name##_record_of(pointer);                       \
        put_fields(message, RECORD_##name, &record);                                   \
    }

#define NUMBER(field) put_word(message, it->field);
#define SIGNED(field) put_word(message, (uint64_t)it->field);
#define BIG(field) NUMBER(field)
#define FLAG(field) NUMBER(field)
#define ENUM(type, field) NUMBER(field)
#define TEXT(field) put_word(message, (uintptr_t)it->field);
#define TASK(field) PUT_OBJECT(task, it->field)
#define VMA(field) PUT_OBJECT(vma, it->field)
#define FRAME(field) PUT_OBJECT(frame, it->field)
#define LOCK(field) PUT_OBJECT(lock, it->field)
#define ANON_VMA(field) PUT_OBJECT(anon_vma, it->field)
#define CASE(kind, type, puts)                                                         \
    case kind: {                                                                       \
        const struct type *it = fields;                                                \
        puts break;                                                                    \
    }
#define EVENT(name, puts) CASE(EVENT_##name, name##_event, puts)
#define RECORD(name, puts) CASE(RECORD_##name, name##_record, puts)

/* NOLINTNEXTLINE(readability-function-size): it has one generated case a message. */
static void put_fields(struct message *message, enum message_kind kind,
                       const void *fields)
{
    switch (kind) {
#include "trace/events.def"
#include "trace/records.def"
    }
}

void send_message(enum message_kind kind, const void *fields)
{
    struct message message;

    message.kind = kind;
    message.count = 0;
    put_fields(&message, kind, fields);
    host_record(&message);
}
