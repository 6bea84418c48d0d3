/* A sparse array of pointers. xarray.c explains it. */
#pragma once

#include "lib/types.h"

/* All zeros is an empty one. */
struct xarray {
    void *head;
    int height; /* the nodes between the head and an entry */
};

/* NULL if there is nothing at `index`. */
void *xa_load(const struct xarray *xa, uint64_t index);
void xa_insert(struct xarray *xa, uint64_t index, void *entry);
void xa_erase(struct xarray *xa, uint64_t index);

/* The entry with the lowest index from `first` on, or NULL. */
void *xa_find(const struct xarray *xa, uint64_t first);
/* The entry with the highest index, or NULL. */
void *xa_last(const struct xarray *xa);
