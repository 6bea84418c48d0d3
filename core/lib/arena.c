/*
 * All that struct machine points at lives in one block, so saving it is a copy:
 *
 *     | mem_map, one struct page a frame | heap ... top |
 *
 * The heap rounds each size up to a class and keeps a free list for each class.
 */
#include "lib/arena.h"

#include <string.h>

#include "machine.h"

/* Under AddressSanitizer, using a freed block is reported as it is for malloc. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

#define GRAIN ((size_t)16)
#define FINE_CLASSES 16 /* these step by GRAIN; the rest double */

static size_t class_size(int class)
{
    return class <= FINE_CLASSES ? class * GRAIN
                                 : (FINE_CLASSES * GRAIN) << (class - FINE_CLASSES);
}

static int size_class(size_t size)
{
    int class = (int)MIN((size + GRAIN - 1) / GRAIN, FINE_CLASSES);

    while (class_size(class) < size)
        class += 1;
    return class;
}

void *arena_scratch(size_t size)
{
    size_t top = machine->arena.top;

    return memset((char *)host_arena(top + size) + top, 0, size);
}

void *arena_alloc_uncleared(size_t size)
{
    int class = size_class(size);
    void **block = machine->arena.free_blocks[class];

    if (!block) {
        block = arena_scratch(class_size(class));
        machine->arena.top += class_size(class);
        return block;
    }
    ASAN_UNPOISON_MEMORY_REGION(block, class_size(class));
    machine->arena.free_blocks[class] = *block;
    return block;
}

void *arena_alloc(size_t size)
{
    bool is_new = !machine->arena.free_blocks[size_class(size)]; /* and so is clear */
    void *block = arena_alloc_uncleared(size);

    return is_new ? block : memset(block, 0, size);
}

void arena_free(void *block, size_t size)
{
    int class = size_class(size);

    *(void **)block = machine->arena.free_blocks[class];
    machine->arena.free_blocks[class] = block;
    ASAN_POISON_MEMORY_REGION(block, class_size(class));
}
