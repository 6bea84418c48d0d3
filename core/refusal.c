#include "refusal.h"

#include "machine.h"

void note_refusal(enum refusal why)
{
    current->refusal = why;
}
