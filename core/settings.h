/* The choices that a scenario's `set` lines make. The library reads this file. */
#pragma once

#include <stdint.h>

enum arch_id {
#define ARCH(id, ...) id,
#include "designs.def"
    NR_ARCHS,
    /* No kernel runs on these: see teaching/. */
    ARCH_TEACHING = NR_ARCHS,
    ARCH_SEGMENTS
};

enum rmap_id {
#define RMAP(id, ...) id,
#include "designs.def"
    NR_RMAPS
};

enum file_rmap_id {
#define FILE_RMAP(id, ...) id,
#include "designs.def"
};

enum area_id {
#define UNMAPPED_AREA(id, ...) id,
#include "designs.def"
};

enum reclaim_id {
#define RECLAIM(id, ...) id,
#include "designs.def"
    NR_RECLAIMS
};

/* For `era` and `anon_vma_lock`: left to the core, which picks what suits the rest. */
#define UNSET UINT64_MAX

enum anon_vma_lock { LOCKING_ROOT_RWSEM, LOCKING_ROOT, LOCKING_OWN };
enum era_id { ERA_6_1, ERA_2_6_34, ERA_2_6_34_RC1, ERA_2004 };
enum disk_kind { DISK_HDD, DISK_SSD, DISK_INSTANT };
enum overcommit { OVERCOMMIT_HEURISTIC, OVERCOMMIT_ALWAYS, OVERCOMMIT_NEVER };
enum allocator { ALLOCATOR_STACK, ALLOCATOR_BUDDY };
enum thp { THP_NEVER, THP_MADVISE, THP_ALWAYS };
enum layout { LAYOUT_TOPDOWN, LAYOUT_BOTTOMUP };

struct settings {
    uint64_t arch;
    uint64_t ram;
    uint64_t swap;
    uint64_t reserved;
    uint64_t rmap;
    uint64_t anon_vma_reuse;
    uint64_t rmap_early_exit;
    uint64_t layout;
    uint64_t max_map_count;
    uint64_t cpus;
    uint64_t seed;
    uint64_t exec_protect;
    uint64_t use_once_first;
    uint64_t swappiness;
    uint64_t readahead;
    uint64_t min_free_kbytes;
    uint64_t swap_cluster_max;
    uint64_t nr_requests;
    uint64_t era;
    uint64_t file_rmap;
    uint64_t cache_line;
    uint64_t highpte;
    uint64_t anon_vma_lock;
    uint64_t vary_cost;
    uint64_t vary_percent;
    uint64_t low_memory;
    uint64_t unmapped_area;
    uint64_t cache_colour;
    uint64_t owner_check;
    uint64_t xuid_check;
    uint64_t suid_dumpable;
    uint64_t pte_recheck;
    uint64_t reclaim_flush;
    uint64_t walk_trylock;
    uint64_t reclaim;
    uint64_t disk;
    uint64_t overcommit;
    uint64_t overcommit_ratio;
    uint64_t stack_limit;
    uint64_t stack_guard_gap;
    uint64_t fault_around;
    uint64_t allocator;
    uint64_t thp;
    uint64_t tlb_sets;
    uint64_t tlb_ways;
    uint64_t address_bits;
    uint64_t page_size;
    uint64_t entry_size;
    uint64_t table_levels;
    uint64_t table_bits;
    uint64_t segment_bits;
};
