/* The native tests' host, and the little that they need to boot and judge a machine. */
#pragma once

#include "cgroup/memcontrol.h"
#include "check/check.h"
#include "mm/mman.h"
#include "mm/vma.h"
#include "mmu/access.h"
#include "mmu/pgtable.h"
#include "task/task.h"

#define HEAP 0x103fc000ULL /* four pages below a page-table boundary */
#define RW (VM_READ | VM_WRITE)
#define PAGES(count) ((uint64_t)(count)*PAGE_SIZE)

void register_test(const char *name, void (*body)(void));

#define TEST(name)                                                                     \
    static void name(void);                                                            \
    __attribute__((constructor)) static void register_##name(void)                     \
    {                                                                                  \
        register_test(#name, name);                                                    \
    }                                                                                  \
    static void name(void)

#define EXPECT(condition)                                                              \
    ((condition) ? (void)0 : host_panic(__FILE__, __LINE__, #condition))
#define EXPECT_SOUND() expect_sound(__FILE__, __LINE__)

void expect_sound(const char *file, int line);

struct settings default_settings(void);
void boot_with(struct settings settings, const int64_t *program);
void boot(void);
void boot_on(enum arch_id arch);

/* Seeded anew for each test. Returns a number below `limit`. */
uint32_t random_below(uint32_t limit);
/* A failure reports the latest seed. */
void seed_random(uint32_t number);

struct message;

/* Hears each record that the core sends, unless it is NULL. */
extern void (*on_record)(const struct message *record);

/* Or else each is printed, and the inspector is asked everything. */
extern bool events_are_ignored;

struct task_struct *spawn(void);
struct task_struct *fork_of(struct task_struct *parent);
enum status map_at(const struct task_struct *task, vaddr_t address, uint64_t pages,
                   uint32_t prot);
enum status write_as(const struct task_struct *task, vaddr_t address, uint32_t value);
enum status read_as(const struct task_struct *task, vaddr_t address, uint32_t *value);

/* replay.c: runs a compiled scenario from standard input. */
int replay(void);
