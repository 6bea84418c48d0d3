/*
 * What the checker's files share while they recount the machine. Tasks may be stopped
 * in the middle of their calls, so each rule says when it holds:
 *
 *     must()            always
 *     must_unless()     unless someone holds the lock under which it may be broken
 *     must_at_rest()    when no task has work half done, such as a frame not yet mapped
 */
#pragma once

#include "machine.h"
#include "mm/mm_types.h"
#include "time/lock.h"

struct frame_tally {
    int32_t mappers;  /* entries found pointing at it */
    int32_t caches;   /* the page cache's or swap cache's hold on it */
    int32_t holders;  /* other uses found: as a table, in a slab, on the free list */
    int32_t findable; /* of its mappers, those that a walk should find */
    uint64_t places;  /* the sum of place_hash() over those */
    int32_t pmds;     /* huge entries that start at it */
    bool listed;      /* found on an LRU list */
    bool mlocked;     /* found in a locked VMA */
};

struct audit {
    const char *broken;
    bool at_rest;
    bool any_mmap_sem; /* some task holds one for writing */
    struct frame_tally *frames;
    uint32_t objects[NR_CACHES];
    uint32_t *slot_users; /* for each swap slot, those found naming it */
    uint64_t tables, file_pages, file_vmas, tlb_entries, committed;
    uint64_t vmas_with_anon_vma, links, embedded_links;
};

/* Notes the rule if it is the first broken one. Returns whether it holds. */
static inline bool must(struct audit *audit, bool holds, const char *rule)
{
    if (!holds && !audit->broken)
        audit->broken = rule;
    return holds;
}

static inline void must_unless(struct audit *audit, bool locked, bool holds,
                               const char *rule)
{
    must(audit, locked || holds, rule);
}

static inline void must_at_rest(struct audit *audit, bool holds, const char *rule)
{
    must(audit, !audit->at_rest || holds, rule);
}

/* A stopped task may have some that cannot be found yet, but none may be too many. */
static inline void must_account_for(struct audit *audit, uint64_t found,
                                    uint64_t counted, const char *rule)
{
    must(audit, audit->at_rest ? found == counted : found <= counted, rule);
}

/* Scatters its input, so that two different sets of places all but never sum alike. */
static inline uint64_t place_hash(const struct mm_struct *mm, vaddr_t address)
{
    uint64_t bits =
        (address ^ (uint64_t)page_to_pfn(mm->pgd) << 40) * 0x9e3779b97f4a7c15ULL;

    return (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9ULL;
}

void audit_rbtree(struct audit *audit, const struct rb_root *root);
void audit_vmas(struct audit *audit, const struct mm_struct *mm);
void audit_page_tables(struct audit *audit, const struct mm_struct *mm);
void audit_tlb(struct audit *audit, const struct mm_struct *mm);
/* Each of these two returns how many frames it has found. */
uint64_t audit_slabs(struct audit *audit, const struct kmem_cache *cache);
uint64_t audit_blocks(struct audit *audit);
void audit_huge_pages(struct audit *audit);
void audit_files(struct audit *audit);
void audit_swap(struct audit *audit);
/* Returns how many VMAs it holds. */
uint32_t audit_interval_tree(struct audit *audit, const struct rb_root *root);
void audit_chain(struct audit *audit, const struct vm_area_struct *vma);
void audit_findable(struct audit *audit, const struct page *page,
                    const struct vm_area_struct *vma, vaddr_t address);
void audit_anon_vmas(struct audit *audit);
/* Also counts the pte_chain blocks and anonmms that can be reached. */
void audit_walks(struct audit *audit);
/* Comes first, since it finds out what is under way. */
void audit_tasks(struct audit *audit);
void audit_scheduler(struct audit *audit);
void audit_lru(struct audit *audit);
void audit_locks(struct audit *audit);
