/*
 * A small replay is noted as the textbook draws it: a column for each reference, and a
 * row for each frame. Nothing here affects which page is evicted.
 */
#include "file/file.h"
#include "machine.h"

static const struct page *linux_page_in(uint32_t slot)
{
    const struct replays *replays = &machine->replays;
    const struct file_page *record =
        find_file_page(replays->file, replays->slots.page_in[slot]);

    return record ? record->page : NULL;
}

/* Linux has no slots, so for the table a new page takes that of one which has gone. */
static void seat_linux_page(struct slots *slots, uint32_t page)
{
    uint32_t slot = slots->slot_of[page];

    if (slot != NO_SLOT && slots->page_in[slot] == page)
        return;
    slot = 0;
    while (slot < slots->used && linux_page_in(slot))
        slot++;
    slot = MIN(slot, slots->frames - 1);
    slots->used = MAX(slots->used, slot + 1);
    slots->slot_of[page] = slot;
    slots->page_in[slot] = page;
}

static bool is_marked(const struct policy *policy, uint32_t slot, uint32_t now)
{
    if (policy)
        return policy->marked && policy->marked(&machine->replays.slots, slot, now);
    return linux_page_in(slot) && linux_page_in(slot)->list == LRU_ACTIVE_FILE;
}

void note_column(struct replay *replay, const struct policy *policy, uint32_t page,
                 bool hit)
{
    struct slots *slots = &machine->replays.slots;
    struct column *column = &replay->columns[replay->done];

    if (!policy)
        seat_linux_page(slots, page);
    *column = (struct column){(uint8_t)slots->slot_of[page], (uint8_t)slots->hand,
                              .hit = hit};
    for (uint32_t slot = 0; slot < slots->used; slot++)
        column->marks |= (uint16_t)(is_marked(policy, slot, replay->done) << slot);
}
