/*
 * A circular list whose links live inside the objects, as in Linux. An object can
 * be on several lists at once, and leaves one without a search.
 */
#pragma once

#include "lib/types.h"

struct list_head {
    struct list_head *next, *prev;
};

static inline void list_init(struct list_head *head)
{
    head->next = head->prev = head;
}

static inline bool list_empty(const struct list_head *head)
{
    return head->next == head;
}

static inline bool list_is_singular(const struct list_head *head)
{
    return !list_empty(head) && head->next == head->prev;
}

/* Puts `node` first. */
static inline void list_add(struct list_head *node, struct list_head *head)
{
    *node = (struct list_head){.next = head->next, .prev = head};
    head->next->prev = node;
    head->next = node;
}

static inline void list_add_tail(struct list_head *node, struct list_head *head)
{
    list_add(node, head->prev);
}

static inline void list_del(struct list_head *node)
{
    node->prev->next = node->next;
    node->next->prev = node->prev;
}

/* Leaves `node` as an empty list, so that deleting it again does no harm. */
static inline void list_del_init(struct list_head *node)
{
    list_del(node);
    list_init(node);
}

/* The object that holds `node`, or NULL once the walk is back at the head. */
#define list_entry(node, head, type, member)                                           \
    container_of((node) == (head) ? NULL : (node), type, member)

#define list_first_entry(head, type, member)                                           \
    list_entry((head)->next, head, type, member)

#define list_last_entry(head, type, member) list_entry((head)->prev, head, type, member)

#define list_for_each_entry(type, it, head, member)                                    \
    for (type *it = list_first_entry(head, type, member); it;                          \
         it = list_entry(it->member.next, head, type, member))

#define list_for_each_entry_reverse(type, it, head, member)                            \
    for (type *it = list_entry((head)->prev, head, type, member); it;                  \
         it = list_entry(it->member.prev, head, type, member))
