/* Questions about what free frames still hold, and whose it is. */
#include "inspect/inspect.h"
#include "inspect/objects.h"
#include "time/costs.h"

void describe_owners(uint32_t limit)
{
    const struct secrets *secrets = &machine->scenario.secrets;

    SEND(owners, machine->settings.owner_check, machine->settings.xuid_check,
         cost_of(COST_CLEAR_PAGE));
    for (uint32_t i = 0; i < secrets->count; i++)
        SEND(secret, secrets->each[i].value, secrets->each[i].uid);
    for (const struct page *page = machine->zone.free_list; page && limit > 0;
         page = page->next, limit--)
        SEND_OBJECT(frame, page);
    for (int order = 0; machine->settings.allocator && order <= MAX_ORDER; order++)
        list_for_each_entry(struct page, page,
                            &machine->zone.free_area[order].free_list, lru)
            if (limit > 0 && limit--)
                SEND_OBJECT(frame, page);
}
