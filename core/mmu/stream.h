/*
 * The MMU at work on one page after another, while nobody is watching. It leaves the
 * TLB, the tables and the counters as access.c would. This is no part of any processor:
 * it only saves the host time.
 *
 * Neighbouring PTEs mostly differ only in their frames, and a walk treats all such
 * alike. So a stream walks once, and then repeats what that walk did.
 */
#pragma once

#include "mmu/tlb_lookup.h"

struct stream {
    vaddr_t address;        /* of the next page */
    struct tlb_entry *slot; /* where the TLB would have it */
    struct cpu *cpu;
    const struct mm_struct *mm;
    enum access access;

    /* The last walk. */
    ptep_t ptep;            /* the PTE that it read... */
    vaddr_t walked;         /* ...for this address */
    vaddr_t table_end;      /* the first address beyond that table */
    uint64_t flags;         /* all that it read in the PTE but the frame's number */
    uint64_t flipped;       /* the bits that it changed there */
    struct tlb_entry found; /* what it gave the TLB */
};

/* Whether this machine's TLB is simple enough: one way, and one small page an entry. */
static inline bool mmu_can_stream(void)
{
    return machine->settings.tlb_ways == 1 && !machine->settings.thp &&
           !machine->arch->bare && !machine->arch->load_buddy;
}

struct stream start_stream(struct cpu *cpu, const struct mm_struct *mm, vaddr_t address,
                           enum access access);
/* Returns false, and changes nothing, if the access would fault. */
bool stream_walk(struct stream *stream);

static inline bool repeat_walk(const struct stream *stream, pfn_t *pfn)
{
    if (unlikely(stream->address >= stream->table_end))
        return false;

    uint32_t pages = (uint32_t)(stream->address - stream->walked) >> PAGE_SHIFT;
    ptep_t ptep = stream->ptep + (size_t)pages * pte_bytes();
    pte_t pte = ptep_get(ptep);

    if (unlikely((pte.bits & ~machine->arch->frame_bits) != stream->flags))
        return false;
    *pfn = entry_pfn(pte.bits);
    if (stream->flipped)
        set_pte(ptep, (pte_t){pte.bits ^ stream->flipped});
    return true;
}

enum stream_outcome { STREAM_MISS, STREAM_HIT, STREAM_MAY_FAULT };

/* Finds the next page's frame and moves on; or, if it may fault, changes nothing. */
static inline enum stream_outcome stream_next(struct stream *stream, pfn_t *pfn)
{
    vaddr_t address = stream->address;
    struct tlb_entry *slot = stream->slot;
    struct tlb *tlb = &stream->cpu->tlb;
    enum stream_outcome outcome = STREAM_MISS;

    if (unlikely(slot->address == address && slot->valid &&
                 slot->asid == stream->mm->asid)) {
        if (!tlb_entry_allows(slot, stream->access))
            return STREAM_MAY_FAULT;
        *pfn = slot->pfn;
        outcome = STREAM_HIT;
    } else {
        if (unlikely(!repeat_walk(stream, pfn))) {
            if (!stream_walk(stream))
                return STREAM_MAY_FAULT;
            *pfn = stream->found.pfn;
        }
        *slot = stream->found;
        slot->address = address;
        slot->pfn = *pfn;
    }
    slot->last_use = ++tlb->uses;
    stream->slot = slot + 1 < tlb->entries + tlb->sets ? slot + 1 : tlb->entries;
    stream->address = address + PAGE_SIZE;
    return outcome;
}
