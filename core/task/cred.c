/*
 * setuid and ptrace, as far as MAP_NOZERO's race needs them. A root process may hold
 * uncleared frames with other root processes' secrets. To start a user's program, it
 * calls setuid and then exec. In between it is the user's, and so the user may read it:
 *
 *     root's memory, uid 0  --setuid-->  root's memory, uid 1000  --exec-->  empty
 *                                        ^ ptrace here
 *
 * The proposal's fix is a second uid, `xuid`, which changes only once exec has thrown
 * the old memory away. Linux has no such field, as it never took MAP_NOZERO.
 *
 * Unlike Linux: one uid stands for the real, effective and saved ones, and there are no
 * setuid programs. There is no "dumpable" flag, with which Linux refuses ptrace after a
 * change of uid. A peek does not force its way into a PROT_NONE page with no frame.
 */
#include "task/cred.h"

#include "mm/fault.h"
#include "mmu/pgtable.h"
#include "time/costs.h"
#include "trace/trace.h"

enum status sys_setuid(struct task_struct *task, uint32_t uid)
{
    TRACE_CALL();
    if (task->uid != ROOT_UID && task->uid != uid)
        return EPERM;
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
    return tracer->uid == tracee->uid &&
           (tracer->xuid == tracee->xuid || !machine->settings.xuid_check);
}

enum status ptrace_peek(const struct task_struct *tracer,
                        const struct task_struct *tracee, vaddr_t address,
                        struct page **page)
{
    TRACE_CALL();
    struct mm_struct *mm = tracee->mm;
    bool allowed = ptrace_may_attach(tracer, tracee);

    if (!current->retry.in_fault) {
        charge(COST_SYSCALL);
        TRACE(ptrace, mm, tracer->mm, allowed);
    }
    if (!allowed)
        return EPERM;
    /* No MMU takes part: the kernel reads the tables, and faults the page in itself. */
    if (!pte_present(pte_lookup(mm, address))) {
        struct fault fault = {.address = address, .access = ACCESS_READ};
        enum status status = do_page_fault(mm, &fault);

        if (status)
            return status == SIGSEGV || status == SIGBUS ? EFAULT : status;
    }
    *page = pte_page(pte_lookup(mm, address));
    TRACE(ptrace_peek, mm, address, *page, tracer->mm);
    return OK;
}
