/*
 * setuid and ptrace, as far as MAP_NOZERO's race needs them. A root process may hold
 * uncleared frames with other root processes' secrets. To start a user's program, it
 * calls setuid and then exec. In between it is the user's, and so the user may read it:
 *
 *     root's memory, uid 0  --setuid-->  root's memory, uid 1000  --exec-->  empty
 *                                        ^ ptrace here
 *
 * Linux already shuts that door. A process that changes its uid stops being "dumpable"
 * until its next exec, and only root may trace it meanwhile. The race needs a machine
 * with `suid_dumpable on`.
 *
 * The proposal's own fix is a second uid, `xuid`, which changes only once exec has
 * thrown the old memory away. Linux has no such field, as it never took MAP_NOZERO.
 *
 * Unlike Linux: one uid stands for the real, effective and saved ones, and there are no
 * setuid programs. No security module, such as Yama, restricts ptrace further.
 */
#include "task/cred.h"

#include "mm/gup.h"
#include "mm/locking.h"
#include "time/costs.h"
#include "trace/trace.h"

enum status sys_setuid(struct task_struct *task, uint32_t uid)
{
    TRACE_CALL();
    if (task->uid != ROOT_UID && task->uid != uid)
        return refuse(EPERM, WHY_NOT_ROOT);
    if (task->uid != uid)
        task->mm->dumpable = machine->settings.suid_dumpable;
    /* So whatever it filled as root will be tagged as the new user's, once unmapped. */
    task->uid = task->mm->owner_uid = uid;
    return OK;
}

static bool ptrace_may_attach(const struct task_struct *tracer,
                              const struct task_struct *tracee)
{
    if (tracer == tracee)
        return false;
    if (tracer->uid == ROOT_UID)
        return true;
    return tracer->uid == tracee->uid && tracee->mm->dumpable &&
           (tracer->xuid == tracee->xuid || !machine->settings.xuid_check);
}

enum status ptrace_peek(const struct task_struct *tracer,
                        const struct task_struct *tracee, vaddr_t address,
                        struct page **page)
{
    TRACE_CALL();
    struct mm_struct *mm = tracee->mm;

    charge(COST_SYSCALL);

    bool allowed = ptrace_may_attach(tracer, tracee);

    TRACE(ptrace, mm, tracer->mm, allowed);
    if (!allowed)
        return refuse(EPERM, WHY_MAY_NOT_TRACE);
    mmap_read_lock(mm);

    /* A debugger may read even what the process itself may not. */
    enum status status = get_user_page(mm, address, /*write=*/false, page);

    if (status == OK) {
        hold_page(*page);
        TRACE(ptrace_peek, mm, address, *page, tracer->mm);
    }
    mmap_unlock(mm);
    return status ? refuse(EIO, status == EFAULT ? WHY_UNREADABLE : WHY_NO_MEMORY) : OK;
}
