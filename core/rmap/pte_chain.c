/*
 * The reverse map of Linux 2.5 to 2.6.6: each frame simply lists the entries that point
 * at it. One mapper fits in struct page. More need blocks, each one cache line long:
 *
 *     struct page --> [ . . . . . h i ] --> [ a b c d e f g ]
 *                       only the head has gaps
 *
 * A walk never tries a wrong place. But every fork and exit must edit the list of every
 * page, and the blocks grow with pages times processes, as page tables do. On 32-bit
 * x86 they had to fit in low memory, which is what ended this design.
 *
 * Locks: PG_chainlock, one bit of each struct page, used as a spinlock. A fault takes
 * it inside the page-table lock. A walk comes the other way, so it may only try for the
 * page-table lock, and must give up if that is held.
 *
 * Unlike Linux: frames share 64 of these locks, by their numbers.
 */
#include "rmap/pte_chain.h"

#include "mm/vma.h"
#include "mmu/pgtable.h"
#include "time/costs.h"
#include "trace/messages.h"

#define SLOT_BITS 10 /* no table has more than 1024 entries */
#define NR_LOCKS 64

struct chain_state {
    uint32_t slots; /* in one block */
    struct lock *locks[NR_LOCKS];
};

static struct chain_state *state(void)
{
    return machine->rmap_state;
}

/* A table in high memory has no address, so with PAE naming an entry takes 64 bits. */
static uint32_t slot_bytes(void)
{
    bool wide_entries = pte_bytes() == 8;

    return wide_entries && machine->settings.highpte ? 8 : machine->arch->word_bytes;
}

uint32_t pte_chain_slots(void)
{
    return state()->slots;
}

static size_t block_size(void)
{
    return sizeof(struct pte_chain) + pte_chain_slots() * sizeof(pte_addr_t);
}

static void init(void)
{
    uint32_t line = (uint32_t)machine->settings.cache_line;

    machine->rmap_state = arena_alloc(sizeof(struct chain_state));
    state()->slots = (line - machine->arch->word_bytes) / slot_bytes();
    kmem_cache_create(CACHE_PTE_CHAIN, line, line);
    /* The slab allocator of the day used 28 bytes of each frame, and 4 an object. */
    machine->caches[CACHE_PTE_CHAIN].per_frame =
        ((uint32_t)PAGE_SIZE - 28) / (line + 4);
    reserve_per_frame(slot_bytes() - 4); /* a wide slot makes struct page larger */
    for (int i = 0; i < NR_LOCKS; i++)
        state()->locks[i] = lock_create(LOCK_PTE_CHAIN, /*sleeps=*/false, "", 0);
}

static struct lock *walk_lock(const struct page *page)
{
    return state()->locks[page_to_pfn(page) % NR_LOCKS];
}

static pte_addr_t pte_addr_of(const struct mm_struct *mm, vaddr_t address)
{
    struct page *table = NULL;

    descend(mm, address, &table);
    return page_to_pfn(table) << SLOT_BITS | index_at(&machine->pte_level, address);
}

/* How many slots of the head block are in use, in a chain of that many mappers. */
static uint32_t head_count(int32_t mappers)
{
    return ((uint32_t)mappers - 1) % pte_chain_slots() + 1;
}

static bool needs_block(const struct page *page)
{
    return page->direct ||
           (page_mapped(page) && head_count(page_mapcount(page)) == pte_chain_slots());
}

static enum status add_block(struct page *page)
{
    struct pte_chain *block = kmem_cache_alloc(CACHE_PTE_CHAIN, block_size());

    if (!block)
        return ENOMEM;
    if (page->direct)
        block->ptes[0] = page->pte.direct;
    else
        block->next = page->pte.chain;
    page->direct = false;
    page->pte.chain = block;
    return OK;
}

static enum status link_pte(struct page *page, const struct mm_struct *mm,
                            vaddr_t address)
{
    if (!page_mapped(page)) {
        page->direct = true;
        page->pte.direct = pte_addr_of(mm, address);
        return OK;
    }
    if (needs_block(page) && add_block(page))
        return ENOMEM;
    page->pte.chain->ptes[head_count(page_mapcount(page) + 1) - 1] =
        pte_addr_of(mm, address);
    charge(COST_PTE_CHAIN);
    return OK;
}

/* Searches newest first, since a child often exits soon after its fork. */
static pte_addr_t *find_slot(struct page *page, int32_t mappers, pte_addr_t wanted)
{
    uint32_t count = head_count(mappers);

    if (page->direct)
        return &page->pte.direct;
    for (struct pte_chain *block = page->pte.chain;; block = block->next) {
        charge(COST_PTE_CHAIN);
        for (uint32_t i = count; i-- > 0;) {
            if (block->ptes[i] != wanted)
                continue;
            machine->counters.pte_chain_compares += count - i;
            return &block->ptes[i];
        }
        machine->counters.pte_chain_compares += count;
        count = pte_chain_slots();
    }
}

static void free_head_block(struct page *page)
{
    struct pte_chain *head = page->pte.chain;

    page->pte.chain = head->next;
    kmem_cache_free(CACHE_PTE_CHAIN, head, block_size());
}

static void unlink_pte(struct page *page, const struct mm_struct *mm, vaddr_t address)
{
    int32_t mappers = page_mapcount(page) + 1; /* it has already been counted down */

    if (page->direct) {
        page->direct = false;
        page->pte.chain = NULL;
        return;
    }
    /* The newest entry fills the hole, so that only the head ever has gaps. */
    *find_slot(page, mappers, pte_addr_of(mm, address)) =
        page->pte.chain->ptes[head_count(mappers) - 1];
    if (head_count(mappers) == 1)
        free_head_block(page);
}

static void move_pte(struct page *page, const struct mm_struct *mm, vaddr_t from,
                     vaddr_t to)
{
    *find_slot(page, page_mapcount(page), pte_addr_of(mm, from)) = pte_addr_of(mm, to);
}

/* A table's struct page knows whose it is and where it starts, so a slot says all. */
static bool visit_slot(struct rmap_walk_control *walk, pte_addr_t slot, uint32_t block)
{
    const struct page *table = pfn_to_page(slot >> SLOT_BITS);
    struct rmap_candidate at = {
        .mm = table->mm,
        .address = (table->index + slot % (1 << SLOT_BITS)) << PAGE_SHIFT,
        .group = block,
    };

    return visit_candidate(walk, &at);
}

/* Going newest first is safe even if the visitor removes each entry as it comes. */
static void walk_chain(struct rmap_walk_control *walk)
{
    const struct page *page = walk->page;
    uint32_t count = head_count(MAX(page_mapcount(page), 1)), number = 0;

    if (page->direct) {
        visit_slot(walk, page->pte.direct, /*block=*/0);
        return;
    }
    for (const struct pte_chain *block = page->pte.chain, *next; block; block = next) {
        next = block->next;
        for (; count > 0; count--)
            if (!visit_slot(walk, block->ptes[count - 1], number))
                return;
        count = pte_chain_slots();
        number++;
    }
}

/* Doing this at each removal would free and remake the block at every fork and exit. */
static void collapse_chain(struct page *page, const struct mm_struct *mapper)
{
    (void)mapper;
    if (page_mapcount(page) != 1 || page->direct)
        return;
    pte_addr_t only = page->pte.chain->ptes[0];

    free_head_block(page);
    page->direct = true;
    page->pte.direct = only;
}

static bool link_would_sleep(const struct page *page)
{
    return needs_block(page) && kmem_cache_would_sleep(CACHE_PTE_CHAIN);
}

static void describe(const struct page *page, struct rmap_record *record)
{
    record->shape = page->direct || !page->pte.chain ? SHAPE_DIRECT : SHAPE_BLOCKS;
    record->slots = pte_chain_slots();
}

const struct rmap_design pte_chain_design = {
    .init = init,
    .link_pte = link_pte,
    .unlink_pte = unlink_pte,
    .move_pte = move_pte,
    .link_would_sleep = link_would_sleep,
    .walk_lock = walk_lock,
    .walk_trylocks = true,
    .rmap_walk_anon = walk_chain,
    .rmap_walk_file = walk_chain,
    .page_visited = collapse_chain,
    .describe = describe,
};
