/*
 * Two hash tables: every name in the scenario, and each process's labels. They belong
 * to the scenario, not to the kernel, so they take no emulated RAM.
 */
#include "scenario/names.h"

#include <string.h>

#include "lib/arena.h"

/* FNV-1a. */
static uint32_t hash_text(const char *text)
{
    uint32_t hash = 2166136261U;

    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

static struct name **bucket_for(const struct names *names, uint32_t hash)
{
    return &names->buckets[hash & (names->capacity - 1)];
}

static void add_to_bucket(const struct names *names, struct name *name)
{
    name->next = *bucket_for(names, name->hash);
    *bucket_for(names, name->hash) = name;
}

static void grow_names(struct names *names)
{
    struct names old = *names;

    names->capacity = MAX(old.capacity * 2, 16);
    names->buckets = arena_alloc(names->capacity * sizeof(void *));
    for (uint32_t i = 0; i < old.capacity; i++) {
        for (struct name *name = old.buckets[i], *next; name; name = next) {
            next = name->next;
            add_to_bucket(names, name);
        }
    }
    if (old.capacity)
        arena_free(old.buckets, old.capacity * sizeof(void *));
}

struct name *intern_name(struct names *names, const char *text)
{
    uint32_t hash = hash_text(text);

    if (names->count == names->capacity)
        grow_names(names);
    for (struct name *name = *bucket_for(names, hash); name; name = name->next)
        if (name->hash == hash && strcmp(name->text, text) == 0)
            return name;
    if (names->count == MAX_NAMES)
        return NULL;

    struct name *name = arena_alloc(sizeof(*name));
    memcpy(name->text, text, strlen(text) + 1);
    name->hash = hash;
    add_to_bucket(names, name);
    names->count++;
    return name;
}

/* The slot that holds `name`, or the empty one where it belongs. */
static struct label *label_slot(const struct labels *labels, const struct name *name)
{
    for (uint32_t i = name->hash;; i++) {
        struct label *slot = &labels->slots[i & (labels->capacity - 1)];

        if (!slot->name || slot->name == name)
            return slot;
    }
}

const struct label *label_find(const struct labels *labels, const struct name *name)
{
    const struct label *slot = labels->capacity ? label_slot(labels, name) : NULL;

    return slot && slot->name ? slot : NULL;
}

const struct label *label_at(const struct labels *labels, vaddr_t address)
{
    const struct label *newest = NULL;

    for (uint32_t i = 0; i < labels->capacity; i++) {
        const struct label *label = &labels->slots[i];

        if (address - label->start < label->length && !label->in_heap &&
            (!newest || label->serial > newest->serial))
            newest = label;
    }
    return newest;
}

static void grow_labels(struct labels *labels)
{
    struct labels old = *labels;

    labels->capacity = MAX(old.capacity * 2, 2);
    labels->slots = arena_alloc(labels->capacity * sizeof(struct label));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *label_slot(labels, old.slots[i].name) = old.slots[i];
    labels_free(&old);
}

void label_set(struct labels *labels, const struct name *name, vaddr_t start,
               uint64_t length)
{
    if (!label_find(labels, name) && ++labels->count * 2 > labels->capacity)
        grow_labels(labels);
    *label_slot(labels, name) =
        (struct label){name, ++labels->last_serial, start, .length = length};
}

void label_block(struct labels *labels, const struct name *name, vaddr_t block,
                 uint64_t bytes, bool in_heap)
{
    vaddr_t start = PAGE_ALIGN_DOWN(block);

    label_set(labels, name, start, bytes ? PAGE_ALIGN(block + bytes) - start : 0);
    label_slot(labels, name)->block = block;
    label_slot(labels, name)->in_heap = in_heap;
}

void labels_copy(struct labels *to, const struct labels *from)
{
    size_t size = from->capacity * sizeof(struct label);

    *to = *from;
    if (size)
        to->slots = memcpy(arena_alloc(size), from->slots, size);
}

void labels_free(struct labels *labels)
{
    if (labels->capacity)
        arena_free(labels->slots, labels->capacity * sizeof(struct label));
}
