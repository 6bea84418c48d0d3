/*
 * The two locks of an address space.
 *
 *     mmap_sem           its VMAs, and which page tables exist. Faults only read.
 *     a page table's     the PTEs in that table. The MMU takes no lock, and may still
 *                        set a PTE's accessed and dirty bits.
 */
#pragma once

#include "mm/mm_types.h"
#include "time/lock.h"

/* Without threads, few others ever want them. */
static inline enum pace pace_of(const struct mm_struct *mm, enum pace with_threads)
{
    return mm->threaded ? with_threads : PACE_QUIET;
}

/* A fault stops at its page table's lock, and a writer can find it reading there. */
#define mmap_read_lock(mm) FROM_HERE(acquire((mm)->mmap_sem, true, PACE_QUIET))
#define mmap_write_lock(mm)                                                            \
    FROM_HERE(acquire((mm)->mmap_sem, false, pace_of(mm, PACE_TIMED)))
#define mmap_unlock(mm) lock_release((mm)->mmap_sem)

#define pte_lock(table)                                                                \
    FROM_HERE(acquire((table)->pte.lock, false, pace_of((table)->mm, PACE_PUNCTUAL)))
#define pte_unlock(table) lock_release((table)->pte.lock)
