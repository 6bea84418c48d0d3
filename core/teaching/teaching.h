/*
 * The teaching machines: a textbook's hardware, with no kernel on it. The scenario
 * gives the contents of the tables, and an access that they refuse ends there.
 */
#pragma once

#include "mmu/arch.h"
#include "scenario/program.h"

struct command;
struct settings;

/* The machine's own frames come first in mem_map. These follow, for our bookkeeping. */
#define SPARE_FRAMES 32768

struct segment {
    uint64_t base, limit;
    bool valid, grows_down, read_only;
};

enum segment_verdict {
    SEGMENT_OK,
    SEGMENT_MISSING,
    SEGMENT_OUTSIDE,
    SEGMENT_READ_ONLY
};

struct teaching {
    pfn_t frames;
    pfn_t lowest_table; /* of those that the scenario left us to place */
    uint64_t valid_bit,
        read_only_bit; /* the second is 0 if an entry has no room for it */
    struct segment (*segments)[MAX_SEGMENTS]; /* by pid, from 1 */
};

/* paging.c */

pfn_t teaching_frames(const struct settings *settings);
struct arch teaching_arch(const struct settings *settings);
void teaching_init(void);
/* Two steps that only a textbook spells out: the address's fields, and the TLB's set.
 */
void show_fields(const struct mm_struct *mm, vaddr_t address);

/* given.c: `map`, `table` and `tlb`. Returns true if there is another page to map. */
bool give_contents(struct command *command, struct mm_struct *mm);

/* segments.c */

struct segment *segments_of(const struct mm_struct *mm);
void give_segment(const struct command *command, const struct mm_struct *mm);
/* Returns false if the access is refused. */
bool translate_segment(const struct mm_struct *mm, vaddr_t address, enum access access,
                       uint64_t *physical);
