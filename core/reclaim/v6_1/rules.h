/* Reclaim in Linux 6.1, with its classic lists. design.c lists its rules. */
#pragma once

#include "reclaim/lru.h"
#include "reclaim/reclaim.h"

/* workingset.c */

void workingset_eviction(const struct page *page, struct mem_cgroup *target);
/* Returns whether the page is to start active. */
bool workingset_refault(struct page *page, const struct shadow *shadow);
void workingset_activation(const struct page *page);
uint64_t refault_distance(const struct shadow *shadow);
/* The longest distance at which a refaulting page is activated. */
uint64_t workingset_size(const struct mem_cgroup *target, bool file);
void lru_note_cost(struct mem_cgroup *memcg, bool file, uint64_t pages);

/* judge.c */

enum verdict check_active_folio(struct scan_control *sc, struct page *page,
                                bool *referenced);
enum verdict check_inactive_folio(struct scan_control *sc, struct page *page,
                                  bool *referenced);

/* scan_count.c */

bool inactive_list_is_low(const struct counters *counters, enum lru_list inactive);
/* Decides, once for a pass, which lists may be scanned and in what shares. */
void prepare_scan_count(struct scan_control *sc);
void get_scan_quotas(const struct scan_control *sc, const struct mem_cgroup *memcg,
                     uint64_t nr[NR_EVICTABLE_LISTS]);
void snapshot_refaults(struct mem_cgroup *target);

/* vmscan.c */

bool kswapd_balance_node(struct scan_control *sc);
void do_try_to_free_pages(struct scan_control *sc);
bool should_reclaim_retry(struct scan_control *sc);

/* readahead.c */

uint64_t max_request_window(uint64_t request);
void fit_next_window(struct open_file *ra, uint64_t next, uint64_t max);
void read_around(struct open_file *ra, pgoff_t index);
bool rereads_page(const struct open_file *ra, pgoff_t index, uint64_t start);
void swap_adaptive_readahead(uint32_t target, const struct vm_fault *vmf);
void swap_readahead_hit(struct page *page, const struct vm_fault *vmf);
