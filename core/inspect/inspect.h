/*
 * Read-only questions about the machine, which may be asked at any tracepoint. Each
 * sends its answer as records (trace/records.def), and none if the object is gone.
 */
#pragma once

#include "lib/types.h"

/* A `machine`, then each `level` of page table. */
void describe_machine(void);
/* A `number` for each of the settings in force. */
void describe_settings(void);
void describe_command(void);
/* Sends nothing, but returns the scenario line of the latest command. */
uint32_t command_line(void);
/* Of the CPU that acted last, and of any. */
void describe_tlb(void);
void describe_cpu_tlb(uint32_t number);
void describe_frame(pfn_t pfn);

/* Up to `limit` processes, starting from the first whose pid is `pid` or more. */
void describe_tasks(uint32_t pid, uint32_t limit);
/* Sends nothing, but counts the processes with a lower pid. */
uint32_t count_tasks_before(uint32_t pid);

/* Up to `limit` VMAs, starting from the process's `first`, counted from 0. */
void describe_vmas(uint32_t pid, uint32_t first, uint32_t limit);
/* Sends nothing, but counts the VMAs that lie wholly below `address`. */
uint32_t count_vmas_before(uint32_t pid, vaddr_t address);
/* The ids, as `number`s, of the anon_vmas that list the VMA at `address`. */
void describe_chain(uint32_t pid, vaddr_t address);
void describe_label(uint32_t pid, vaddr_t address);
/* Every name that the process has for a mapping, in no order. */
void describe_labels(uint32_t pid);

/* The entries in [start, end) that are not empty. */
void describe_entries(uint32_t pid, vaddr_t start, vaddr_t end);
/* A `usage`: its VSZ, PSS and USS in bytes. */
void describe_usage(uint32_t pid);
void describe_smaps(uint32_t pid, vaddr_t start, vaddr_t end);
/* A `table` for each of its first `limit` page tables, each before those below it. */
void describe_tables(uint32_t pid, uint32_t limit);
/* A `table_step` for each level of the walk to `address`, as far as it gets. */
void describe_walk(uint32_t pid, vaddr_t address);
/* How the hardware cuts an address, and what it calls its tables. */
void describe_mmu(void);

/* The anon_vma, then the first `limit` VMAs that it lists. */
void describe_anon_vma(uint32_t id, uint32_t limit);

/* pressure.c */

/* What the map of all frames shows of each. The five lists keep their own numbers. */
enum frame_class {
    CLASS_INACTIVE_ANON,
    CLASS_ACTIVE_ANON,
    CLASS_INACTIVE_FILE,
    CLASS_ACTIVE_FILE,
    CLASS_UNEVICTABLE,
    CLASS_CODE,
    CLASS_IO,
    CLASS_KERNEL,
    CLASS_FREE
};

void describe_zone(void);
/* The last few pages to be evicted, the latest first. */
void describe_evictions(void);
/* In both, a `pfn` of 0 means that no frame holds the page. */
void describe_swap_slots(uint32_t first, uint32_t limit);
void describe_file_pages(uint32_t id, uint64_t first, uint32_t limit);
void describe_files(void);
/* A `cpu` for each, with its nanoseconds in each mode. */
void describe_cpus(void);
/* What each CPU is doing now. */
void describe_lanes(void);
/* The first `limit` frames of an LRU list, counted from its head or from its tail. */
void describe_lru(uint32_t cgroup, uint32_t list, uint32_t limit, bool from_tail);
/* Sends nothing, but returns an array with a byte of frame_class for each frame. */
uintptr_t classify_frames(void);

/* budgets.c */

/* Each `cgroup`, the root first, with a `number` for each of its memcg_figures. */
void describe_cgroups(void);
/* An `oom_candidate` for each process, scored as if that cgroup were out of memory. */
void describe_oom_scores(uint32_t cgroup);
/* Sends nothing, but returns what Linux 6.1 would score a process that is not ours. */
int64_t score_process(uint64_t pages, int32_t oom_score_adj, uint64_t total_pages);
/* A `commit`, then a `promise` for each process. */
void describe_commit(void);
/* The newest `limit` `shadow`s of files, then as many of swap. */
void describe_shadows(uint32_t limit);

/* mappers.c */
/* A `frame` that is mapped though its anon_vma has been freed, if there is one. */
void describe_dangling(void);

/* Up to `limit` places where a walk would look for the frame, from its `first`. */
void describe_mappers(pfn_t pfn, uint32_t first, uint32_t limit);
/* A `page_use`: what the frame and all of its PTEs together know of its use. */
void describe_page_use(pfn_t pfn);
/* An `rmap`. For a tree of at most `limit`, then each `tree_node`, parents first. */
void describe_rmap(pfn_t pfn, uint32_t limit);

/* locks.c */

/* A `lock` for each class, with the sums for all its locks, living and dead. */
void describe_lock_totals(void);
/* Those that are held or were ever contended; or else all that were ever taken. */
void describe_locks(bool only_contended);
/* Up to `limit`: a `party` for each holder of that lock, then for each waiter. */
void describe_parties(uint32_t serial, uint32_t limit);
/* The kernel's time, by the function that each cost belongs to. */
void describe_profile(void);

/* stands.c */

/*
 * A `stand` for the CPU. Then a `lock` for each that its task holds, one more if it
 * wants one, and a `call` for each function that it is in.
 */
void describe_stand(uint32_t number);

/* areas.c */

/* An `areas`. During a search for free addresses, also the `search` and its `look`s. */
void describe_areas(uint32_t pid);
/*
 * Each `area_node` of the VMA tree, in address order. Unless `whole`, each subtree that
 * is off the path to `address` is folded into one.
 */
void describe_area_tree(uint32_t pid, vaddr_t address, bool whole);

/* owners.c */

/* An `owners`, each `secret`, then the next `limit` `frame`s of the free list. */
void describe_owners(uint32_t limit);

/* physical.c */

/* With the buddy allocator: a `number` of free blocks for each order. */
void describe_buddyinfo(void);
/*
 * A `block` for each free one in [first, end), and for each run of frames in one use.
 * Frames that are on no list and in no use, as a block in hand is, are left out.
 */
void describe_blocks(pfn_t first, pfn_t end);
/* Each `cache` that the design uses. */
void describe_caches(void);
/*
 * Up to `limit` of a cache's slabs, by frame. Each `slab` is followed by a `number` for
 * each slot: 0 if it is free, or else a VMA's pid, or 1.
 */
void describe_slabs(uint32_t id, uint32_t limit);

/* heap.c */

/*
 * If the process has called malloc: a `heap`, then each `chunk` that overlaps [start,
 * end), then the first few that have a mapping of their own. Of more than `limit`,
 * neighbours in the same state are sent as one, and so are those too small to be seen.
 */
void describe_heap(uint32_t pid, vaddr_t start, vaddr_t end, uint32_t limit);

/* replays.c */

/* The latest `replay`s, oldest first. Each that is small has a `column` a reference. */
void describe_replays(void);

/* teaching.c */

void describe_geometry(void);
/*
 * The entries that lead to [start, end) and are not empty, each before those below it.
 * On a teaching machine, a run of PTEs with rising frames is one `given`.
 */
void describe_given(uint32_t pid, vaddr_t start, vaddr_t end, uint32_t limit);
void describe_segments(uint32_t pid);
/* On any machine: each `tlb_way` of the CPU that acted last, if it was ever filled. */
void describe_tlb_ways(void);
/* Sends nothing, but returns the set of that TLB which the address belongs to. */
uint32_t tlb_set_of(uint32_t pid, vaddr_t address);
