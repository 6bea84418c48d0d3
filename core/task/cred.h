/* Which user a process acts for, and who may look inside it. */
#pragma once

#include "task/task.h"

#define ROOT_UID 0

enum status sys_setuid(struct task_struct *task, uint32_t uid);
/* Attaches to `tracee`, holds the frame at `address`, and detaches. */
enum status ptrace_peek(const struct task_struct *tracer,
                        const struct task_struct *tracee, vaddr_t address,
                        struct page **page);
