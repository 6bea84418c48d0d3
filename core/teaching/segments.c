/*
 * Translation before paging. Each segment lies in RAM in one piece, so the MMU needs
 * only its start, the base, and its length, the limit. The top bits of an address
 * choose the segment. With no such bits there is only one: that is "base and bounds".
 *
 * A stack grows down. Its base is just past its highest byte, and an offset counts back
 * from the end of the largest segment that there could be.
 */
#include "scenario/interpreter.h"
#include "task/task.h"
#include "trace/trace.h"

static uint64_t largest_segment(void)
{
    return machine->arch->task_size >> machine->settings.segment_bits;
}

struct segment *segments_of(const struct mm_struct *mm)
{
    return machine->teaching.segments[mm->owner->pid - 1];
}

void give_segment(const struct command *command, const struct mm_struct *mm)
{
    const uint64_t *operands = command->operands;
    uint64_t number = operands[OPERAND_OFFSET], ram = machine->settings.ram;
    struct segment new = {operands[OPERAND_TARGET], operands[OPERAND_SIZE], true,
                          operands[OPERAND_FLAGS] & OPTION_DOWN,
                          operands[OPERAND_FLAGS] & OPTION_READ_ONLY};

    if (number >> machine->settings.segment_bits)
        mistake(&machine->scenario, MISTAKE_NO_SEGMENT, (int64_t)number);
    else if (new.limit > largest_segment())
        mistake(&machine->scenario, MISTAKE_LONG_SEGMENT, (int64_t)largest_segment());
    else if (new.base > ram || new.limit > (new.grows_down ? new.base : ram - new.base))
        mistake(&machine->scenario, MISTAKE_SEGMENT_OUTSIDE_RAM, 0);
    else
        segments_of(mm)[number] = new;
}

static enum segment_verdict judge(const struct segment *segment, int64_t offset,
                                  enum access access)
{
    if (!segment->valid)
        return SEGMENT_MISSING;
    if (segment->grows_down ? (uint64_t)-offset > segment->limit
                            : (uint64_t)offset >= segment->limit)
        return SEGMENT_OUTSIDE;
    return access == ACCESS_WRITE && segment->read_only ? SEGMENT_READ_ONLY
                                                        : SEGMENT_OK;
}

bool translate_segment(const struct mm_struct *mm, vaddr_t address, enum access access,
                       uint64_t *physical)
{
    TRACE_CALL();
    uint64_t number = address / largest_segment();
    const struct segment *segment = &segments_of(mm)[number];
    int64_t offset = (int64_t)(address % largest_segment());

    TRACE(access, mm, address, access);
    if (segment->grows_down)
        offset -= (int64_t)largest_segment();
    TRACE(segment_chosen, mm, address, number, offset);

    enum segment_verdict verdict = judge(segment, offset, access);

    TRACE(limit_checked, mm, address, number, offset, verdict);
    if (verdict != SEGMENT_OK)
        return false;
    *physical = segment->base + (uint64_t)offset;
    TRACE(base_added, mm, address, number, offset, *physical);
    return true;
}
