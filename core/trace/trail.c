/* A search never stops in its middle, so a replay from any checkpoint hears it all. */
#include "trace/trail.h"

#include "machine.h"
#include "mm/mm_types.h"

struct trail trail;

static void note(const struct vm_area_struct *vma, enum look look)
{
    trail.looks[trail.count++ % TRAIL_LOOKS] = (struct look_record){vma->id, look};
}

void follow_search(enum message_kind kind, const void *fields)
{
    const struct gap_try_event *tried = fields;

    if (kind == EVENT_area_search) {
        trail.searching = true;
        trail.request = *(const struct area_search_event *)fields;
        trail.steps_before = machine->counters.area_search_steps;
        trail.count = 0;
    } else if (kind == EVENT_gap_enter) {
        note(((const struct gap_enter_event *)fields)->vma, LOOK_ENTERED);
    } else if (kind == EVENT_gap_skip) {
        note(((const struct gap_skip_event *)fields)->vma, LOOK_SKIPPED);
    } else if (kind == EVENT_gap_try) {
        note(tried->vma, tried->fits ? LOOK_CHOSEN : LOOK_REFUSED);
    } else if (kind == EVENT_linear_blocked) {
        note(((const struct linear_blocked_event *)fields)->vma, LOOK_REFUSED);
    } else if (kind != EVENT_gap_highest && kind != EVENT_linear_start &&
               kind != EVENT_area_found) {
        trail.searching = false;
    }
}
