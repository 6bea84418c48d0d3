#include "refusal.h"

#include "machine.h"

enum status refuse(enum status status, enum refusal why)
{
    current->refusal = why;
    return status;
}
