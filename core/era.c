/*
 *     2004          2.6.5 to 2.6.7, when the object-based reverse maps arrived
 *     2.6.34-rc1    anon_vma chains as first committed, in March 2010
 *     2.6.34        the same, after the mending of April
 *     6.1           what the recordings are of
 *
 * Unlike Linux: of the first commit's bugs, only the one in swap-in is here.
 */
#include "era.h"

#include "settings.h"

const struct era eras[] = {
    [ERA_2004] = {.fork_copies_all = true,
                  .nonlinear = true,
                  .swap_in = SWAP_IN_OLDEST},
    [ERA_2_6_34_RC1] = {.nonlinear = true,
                        .split_ptlock = true,
                        .swap_in = SWAP_IN_OWN},
    [ERA_2_6_34] = {.reuse_moves_page = true,
                    .split_ptlock = true,
                    .nonlinear = true,
                    .swap_in = SWAP_IN_OLDEST},
    [ERA_6_1] = {.anon_exclusive = true,
                 .reuse_moves_page = true,
                 .strict_merging = true,
                 .anon_vma_tree = true,
                 .anon_vma_adoption = true,
                 .i_mmap_sleeps = true,
                 .anon_vma_sleeps = true,
                 .split_ptlock = true,
                 .swap_in = SWAP_IN_KEPT},
};
