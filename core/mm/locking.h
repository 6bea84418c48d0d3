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
static inline enum pace pace_of(const struct mm_struct *mm)
{
    return mm->threaded ? PACE_TIMED : PACE_QUIET;
}

#define mmap_read_lock(mm) FROM_HERE(acquire((mm)->mmap_sem, true, pace_of(mm)))
#define mmap_write_lock(mm) FROM_HERE(acquire((mm)->mmap_sem, false, pace_of(mm)))
#define mmap_unlock(mm) lock_release((mm)->mmap_sem)

#define pte_lock(table)                                                                \
    FROM_HERE(acquire((table)->pte.lock, false, pace_of((table)->mm)))
#define pte_unlock(table) lock_release((table)->pte.lock)
