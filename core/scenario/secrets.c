/*
 * One number stands for a page's contents, so a secret is a number. It can then be
 * followed through copies, files and swap with no help from the code that moves it.
 */
#include "task/task.h"
#include "trace/trace.h"

static struct secret *find_secret(uint32_t value)
{
    struct secrets *secrets = &machine->scenario.secrets;

    for (uint32_t i = 0; i < secrets->count; i++)
        if (secrets->each[i].value == value)
            return &secrets->each[i];
    return NULL;
}

bool keep_secret(uint32_t value, uint32_t uid)
{
    struct secrets *secrets = &machine->scenario.secrets;
    struct secret *secret = find_secret(value);

    /* Every cleared page holds 0. */
    if (value == 0)
        return true;
    if (!secret && secrets->count == MAX_SECRETS)
        return false;
    if (!secret)
        secret = &secrets->each[secrets->count++];
    *secret = (struct secret){value, uid};
    return true;
}

void witness_read(const struct task_struct *reader, const struct page *page)
{
    const struct secret *secret = find_secret(page->value);

    if (page->value != 0)
        machine->counters.nonzero_reads++;
    if (!secret || secret->uid == reader->uid)
        return;
    machine->counters.secrets_leaked++;
    TRACE(secret_leak, reader->mm, page, secret->uid);
}
