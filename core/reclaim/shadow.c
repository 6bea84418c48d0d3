/*
 * A shadow entry takes its page's place in the page cache or the swap cache. One in
 * swap goes with its slot. Those of files would pile up for ever, so the oldest are
 * pruned.
 *
 * Unlike Linux: that prunes whole nodes of 64, once there are an eighth as many nodes
 * as pages. This keeps as many shadows as those nodes could hold.
 */
#include "file/file.h"
#include "machine.h"

#define SHADOWS_PER_FRAME (64 / 8)

static void prune_shadows(struct shadows *shadows)
{
    while (shadows->nr_of_files > (uint64_t)machine->zone.frames * SHADOWS_PER_FRAME) {
        const struct shadow *oldest =
            list_last_entry(&shadows->of_files, struct shadow, link);

        forget_file_shadow(oldest->file, oldest->index);
    }
}

void store_shadow(const struct page *page, struct shadow model)
{
    struct shadows *shadows = &machine->shadows;
    struct shadow *shadow = arena_alloc(sizeof(*shadow));

    *shadow = model;
    if (page->swap_slot) {
        shadow->index = page->swap_slot;
        swap_slot(page->swap_slot)->shadow = shadow;
        list_add(&shadow->link, &shadows->of_swap);
        return;
    }
    shadow->file = page->file;
    shadow->index = page->index;
    find_file_page(page->file, page->index)->shadow = shadow;
    list_add(&shadow->link, &shadows->of_files);
    shadows->nr_of_files++;
    prune_shadows(shadows);
}

void clear_shadow(struct shadow **place)
{
    struct shadow *shadow = *place;

    if (!shadow)
        return;
    *place = NULL;
    machine->shadows.nr_of_files -= shadow->file != NULL;
    list_del(&shadow->link);
    arena_free(shadow, sizeof(*shadow));
}
