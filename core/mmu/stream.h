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
    struct cpu *cpu;
    const struct mm_struct *mm;
    enum access access;
    vaddr_t address; /* of the next page */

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

/* Returns false, and changes nothing, if the access would fault. */
bool stream_walk(struct stream *stream);

static inline bool repeat_walk(struct stream *stream)
{
    if (stream->address >= stream->table_end)
        return false;

    uint32_t pages = (uint32_t)(stream->address - stream->walked) >> PAGE_SHIFT;
    ptep_t ptep = stream->ptep + (size_t)pages * pte_bytes();
    pte_t pte = ptep_get(ptep);

    if ((pte.bits & ~machine->arch->frame_bits) != stream->flags)
        return false;
    if (stream->flipped)
        set_pte(ptep, (pte_t){pte.bits ^ stream->flipped});
    stream->found.pfn = entry_pfn(pte.bits);
    return true;
}

/* The TLB's entry for the next page. NULL, with nothing changed, if it may fault. */
static inline const struct tlb_entry *stream_next(struct stream *stream, bool *hit)
{
    struct tlb_entry *slot = tlb_set(stream->cpu, stream->mm, stream->address);

    *hit = slot->address == stream->address && slot->valid &&
           slot->asid == stream->mm->asid;
    if (*hit ? !tlb_entry_allows(slot, stream->access)
             : !repeat_walk(stream) && !stream_walk(stream))
        return NULL;
    if (!*hit) {
        *slot = stream->found;
        slot->address = stream->address;
    }
    slot->last_use = ++stream->cpu->tlb.uses;
    stream->address += PAGE_SIZE;
    return slot;
}
