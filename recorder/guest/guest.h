/* What the files of the guest's program share, and what each offers the others. */
#pragma once

#include <stdint.h>

#define PAGE 4096UL

/* Each puppet has a slot, with a pipe for its orders. All share one for their replies.
 */
#define SLOTS 48
#define REPLY_READ 98
#define REPLY_WRITE 99
#define ORDER_READ(slot) (100 + 2 * (slot))
#define ORDER_WRITE(slot) (101 + 2 * (slot))
#define MAX_VALUES 512

struct order {
    char verb[16];
    char path[64];
    unsigned long arg[5];
};
struct reply {
    long status;
    unsigned long result, faults, major, count;
    uint32_t values[MAX_VALUES];
};

/* puppet.c */
void puppet(int slot);

/* own_pages.c */
void survey(void);
void lock_own_pages(void);
void settle(void);

/* calls.c */
long call(const struct order *order);

/* relay.c */
void make_pipes(void);
void relay(const char *line);

/* pages.c */
void print_pages(const char *line);

/* proc.c */
void print_matching(const char *path, const char *needle);
void print_sizes(const char *path);

/* setup.c */
void lull_khugepaged(void);
void make_file(const char *path, int pages);
void load_module(const char *path);
int put(const char *path, const char *text);
