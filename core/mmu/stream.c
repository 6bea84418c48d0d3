/* A stream's start, and the real walks that it then repeats: see stream.h. */
#include "mmu/stream.h"

struct stream start_stream(struct cpu *cpu, const struct mm_struct *mm, vaddr_t address,
                           enum access access)
{
    return (struct stream){address, tlb_set(cpu, mm, address), cpu, mm,
                           .access = access};
}

noinline bool stream_walk(struct stream *stream)
{
    struct fault fault = {stream->address, .access = stream->access};
    struct tlb_entry found = {.asid = stream->mm->asid, .valid = true};
    ptep_t ptep = pte_find(stream->mm, stream->address);

    if (!ptep)
        return false;

    pte_t before = ptep_get(ptep);

    if (!machine->arch->walk(stream->mm, &fault, &found))
        return false;
    stream->table_end = span_end(last_level() - 1, stream->address);
    stream->ptep = ptep;
    stream->walked = stream->address;
    stream->flags = before.bits & ~machine->arch->frame_bits;
    stream->flipped = before.bits ^ ptep_get(ptep).bits;
    stream->found = found;
    return true;
}
