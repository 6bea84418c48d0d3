/* What stands between a frame and its mappers, which decides how the app draws it. */
#pragma once

enum rmap_shape {
    SHAPE_OTHER,        /* the design does not say, so only its candidates are drawn */
    SHAPE_NONE,         /* nothing, so a walk tries every process */
    SHAPE_DIRECT,       /* a pointer to the one entry */
    SHAPE_BLOCKS,       /* blocks of pointers to entries */
    SHAPE_FAMILY,       /* a ring of processes */
    SHAPE_LIST,         /* an anon_vma's list of VMAs */
    SHAPE_CHAIN,        /* an anon_vma's list of links to VMAs */
    SHAPE_FILE_LISTS,   /* a file's lists of VMAs */
    SHAPE_PRIO_TREE,    /* a file's i_mmap_prio */
    SHAPE_INTERVAL_TREE /* a file's i_mmap_tree, or an anon_vma's rb_root */
};
