/*
 * Linux's turn. There is no policy in this file: the pages are those of a file, each
 * reference is a read() of one or an access to its mapping, and reclaim/ picks victims.
 *
 * Unlike Linux: to compare it with the textbook's, the page cache is held to exactly so
 * many frames, by reclaiming one just before each miss. Linux lets the cache fill RAM,
 * and kswapd frees frames in batches. The file has only holes and no page is written,
 * so nothing waits for the disk.
 */
#include "file/file.h"
#include "mm/locking.h"
#include "mm/mman.h"
#include "mmu/access.h"
#include "reclaim/lru.h"
#include "reclaim/reclaim.h"
#include "task/task.h"

enum status linux_begin(struct task_struct *task, const struct replay *replay)
{
    static const struct name name = {.text = "trace"};
    struct replays *replays = &machine->replays;
    uint64_t pages = (uint64_t)replay->string->pages;

    /* What reclaim learnt from an earlier replay must not change this one. */
    machine->reclaim->forget_history();
    replays->file = file_create(&name, task->uid, pages, /*sparse=*/true);
    struct mmap_request request = {
        .length = pages << PAGE_SHIFT, .prot = VM_READ, .file = replays->file};

    if (!replay->mapped)
        return OK;
    mmap_write_lock(task->mm);

    enum status status = do_mmap(task->mm, &request, &replays->address);

    mmap_unlock(task->mm);
    return status;
}

void linux_end(const struct task_struct *task)
{
    struct file *file = machine->replays.file;

    machine->replays.file = NULL;
    if (file)
        do_truncate(task->mm, file, 0);
}

static enum status make_room(uint32_t frames)
{
    while (lru_pair_size(&machine->counters, LRU_INACTIVE_FILE) >= frames)
        if (shrink_all_memory(1) == 0)
            return ENOMEM;
    return OK;
}

static enum status read_mapped(vaddr_t address)
{
    struct page *frame;
    enum status status = user_access(address, ACCESS_READ, &frame);

    if (status == OK)
        complete_access(address, ACCESS_READ, frame, NULL);
    return status;
}

enum status linux_reference(struct task_struct *task, const struct replay *replay,
                            uint32_t page)
{
    struct replays *replays = &machine->replays;
    const struct file_page *cached = find_file_page(replays->file, page);
    uint64_t offset = (uint64_t)page << PAGE_SHIFT;

    if (!cached || !cached->page) {
        enum status status = make_room(replay->frames);

        replays->missing = true;
        if (status)
            return status;
    }
    if (replay->mapped)
        return read_mapped(replays->address + offset);
    return filemap_read(task->mm, replays->file, page, offset, offset + PAGE_SIZE);
}
