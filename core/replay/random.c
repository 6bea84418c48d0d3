/*
 * Evicts any page, each as likely as the next. It keeps no record of uses, so no string
 * of references can trick it every time. Each replay starts again from `seed`.
 */
#include "replay/replay.h"

static uint32_t random_victim(struct slots *slots, uint32_t now)
{
    (void)now;
    return (uint32_t)(next_random(&slots->random) % slots->frames);
}

const struct policy random_policy = {.victim = random_victim};
