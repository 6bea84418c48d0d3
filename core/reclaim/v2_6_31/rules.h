/* Reclaim in Linux 2.6.31, of September 2009. design.c lists its rules. */
#pragma once

#include "reclaim/lru.h"
#include "reclaim/reclaim.h"

static inline struct reclaim_stat *reclaim_stat_of(enum lru_list list)
{
    return &machine->reclaim_state.stat[is_file_lru(list)];
}

/* judge.c */

enum verdict judge_active_page(struct scan_control *sc, struct page *page,
                               bool *referenced);
enum verdict judge_inactive_page(struct scan_control *sc, struct page *page,
                                 bool *referenced);

/* vmscan.c */

/* Whether the inactive list is too short, so that this active one must feed it. */
bool inactive_is_low(enum lru_list active);
/* The percentage of scanning that anonymous pages get; files get the rest. */
uint64_t get_scan_ratio(void);
/* One pass, at sc->priority. */
void shrink_zone(struct scan_control *sc);
bool balance_pgdat(struct scan_control *sc);
void try_to_free_pages(struct scan_control *sc);

/* retry.c */

bool worth_another_try(struct scan_control *sc);

/* thrash.c */

void grab_swap_token(struct mm_struct *mm);
void disable_swap_token(void);
/* The holder, if the present reclaimer must spare its pages just now. */
const struct mm_struct *swap_token_favourite(void);

/* badness.c */

struct oom_score badness(const struct task_struct *task, uint64_t total_pages);
struct task_struct *child_or_self(struct task_struct *parent);

/* readahead.c */

uint64_t max_sane_readahead(uint64_t request);
void add_next_window(struct open_file *ra, uint64_t next, uint64_t max);
void read_around_or_on(struct open_file *ra, pgoff_t index);
bool continues_read(const struct open_file *ra, pgoff_t index, uint64_t start);
void swapin_readahead(uint32_t target, const struct vm_fault *vmf);
