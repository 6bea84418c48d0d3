/* An address space, and the regions that it is made of. */
#pragma once

#include "lib/xarray.h"
#include "reclaim/state.h"
#include "rmap/links.h"

enum vm_flag {
    VM_READ = 1,
    VM_WRITE = 2,
    VM_EXEC = 4,
    VM_SHARED = 8,
    VM_ACCOUNT = 16,    /* private and once writable, so it counts as committed */
    VM_LOCKED = 32,     /* its pages must stay in RAM */
    VM_NONLINEAR = 64,  /* its pages are in any order: see rmap/nonlinear.c */
    VM_NOZERO = 128,    /* its new pages may keep old contents: see nozero.c */
    VM_NORESERVE = 256, /* no memory is ever promised for it: see overcommit.c */
    VM_GROWSDOWN = 512, /* a fault below it makes it larger: see stack.c */
    VM_HUGEPAGE = 1024, /* these two: what madvise said of huge pages */
    VM_NOHUGEPAGE = 2048,
};

#define VM_ACCESS_FLAGS (VM_READ | VM_WRITE | VM_EXEC)

/*
 * A virtual memory area: a run of pages with the same permissions. It says what the
 * process may do. The page tables say only what the hardware lets it do right now.
 */
struct vm_area_struct {
    vaddr_t vm_start, vm_end; /* vm_end is the first address after it */

    /* Its place among the process's VMAs: see vma_tree.c. */
    struct rb_node vm_rb;
    uint64_t rb_subtree_gap;
    struct vm_area_struct *vm_prev, *vm_next;

    uint32_t id;
    uint32_t vm_flags;
    pgoff_t vm_pgoff; /* the index of its first page */
    struct mm_struct *vm_mm;

    struct file *vm_file; /* NULL for private anonymous memory */
    /* Its place on one of that file's lists, and in whichever tree the file has. */
    struct list_head file_link, prio_link;
    struct interval shared;
    vaddr_t sweep_cursor; /* of a nonlinear VMA, from its start */

    struct swap_readahead swap_ra; /* see reclaim/v6_1/readahead.c */

    /* The anonymous reverse map: see rmap/anon_vma_chain.c. */
    struct anon_vma *anon_vma;       /* where its new pages go; NULL until the first */
    struct list_head anon_vma_chain; /* every anon_vma that lists it, newest first */
    struct anon_vma_chain anon_vma_node; /* in 2004, its only link */
};

/* A last-level table that was needed lately. It only saves the host time. */
struct recent_table {
    vaddr_t start; /* the first address that it covers... */
    uint32_t size; /* ...and how many bytes; 0 if there is no such table */
    struct page *table;
};

#define RECENT_TABLES 4

struct mm_struct {
    struct task_struct *owner;
    struct mem_cgroup *memcg; /* which its new frames are charged to */
    struct recent_table recent[RECENT_TABLES];
    uint32_t mm_users; /* the living process, and each task in the kernel for it */
    uint32_t
        mm_count;  /* one for all of those, and each sweep: keeps only the structs */
    bool threaded; /* it has had more than one thread */
    uint32_t owner_uid;          /* what its frames are tagged with: see nozero.c */
    bool dumpable;               /* its user may look inside it: see task/cred.c */
    struct page *pgd;            /* the top page table */
    struct page *pgd_rest;       /* its other frames, if it needs more than one */
    struct xarray deposits;      /* a spare page table for each huge page: see huge/ */
    struct vm_area_struct *mmap; /* the lowest VMA */
    struct rb_root mm_rb;
    vaddr_t highest_vm_end;
    vaddr_t free_area_cache; /* these two: see area/linear.c */
    uint64_t cached_hole_size;
    struct lock *mmap_sem;        /* for its VMAs */
    struct lock *page_table_lock; /* for its upper tables, and in 2004 for all */
    struct anonmm *anonmm;
    vaddr_t swap_address; /* where 2.4's sweep goes on from */
    vaddr_t start_brk;    /* where the heap begins */
    uint64_t brk_size;
    uint64_t total_vm;              /* pages in all its VMAs */
    uint32_t map_count;             /* VMAs */
    uint32_t rss;                   /* entries that map a frame, the zero page aside */
    uint32_t swap_ents;             /* entries that name a swap slot */
    uint32_t nr_tables;             /* frames that hold its page tables */
    uint32_t asid, asid_generation; /* see mmu/tlb.c */
    struct token_claim token;       /* see reclaim/v2_6_31/thrash.c */
    uint64_t cpu_vm_mask;           /* the CPUs whose TLB may have its translations */
};

static inline uint32_t with_rights(uint32_t vm_flags, uint32_t prot)
{
    bool promised = (prot & VM_WRITE) && !(vm_flags & (VM_SHARED | VM_NORESERVE));

    return (vm_flags & ~VM_ACCESS_FLAGS) | prot | (promised ? VM_ACCOUNT : 0);
}

static inline uint64_t vma_pages(const struct vm_area_struct *vma)
{
    return (vma->vm_end - vma->vm_start) >> PAGE_SHIFT;
}

/* A page's index stays the same when its VMA is split, merged or inherited. */
static inline pgoff_t linear_page_index(const struct vm_area_struct *vma,
                                        vaddr_t address)
{
    return vma->vm_pgoff + ((address - vma->vm_start) >> PAGE_SHIFT);
}

static inline vaddr_t vma_address(const struct vm_area_struct *vma, pgoff_t index)
{
    return vma->vm_start + ((index - vma->vm_pgoff) << PAGE_SHIFT);
}
