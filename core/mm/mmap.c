/*
 * mmap only writes down a promise: these addresses are valid, with these permissions.
 * It allocates no page and no page table; the first touch of each page does (fault.c).
 * MAP_POPULATE asks the kernel to take those faults at once.
 *
 * Locks: mmap_sem for writing.
 */
#include "area/area.h"
#include "file/file.h"
#include "machine.h"
#include "mm/gup.h"
#include "mm/mman.h"
#include "mm/overcommit.h"
#include "mm/vma.h"
#include "trace/trace.h"

enum status mmap_region(struct mm_struct *mm, const struct vm_area_struct *range)
{
    TRACE_CALL();
    if ((range->vm_flags & VM_ACCOUNT) && vm_enough_memory(mm, vma_pages(range)))
        return ENOMEM;
    if (mmap_merge(range))
        return OK;

    struct vm_area_struct *vma = vm_area_dup(range, mm);
    if (!vma)
        return ENOMEM;
    insert_vma(vma);
    TRACE(vma_new, mm, vma);
    return OK;
}

static enum status choose_address(struct mm_struct *mm,
                                  const struct mmap_request *request, vaddr_t *start)
{
    if (mm->map_count > machine->settings.max_map_count)
        return refuse(ENOMEM, WHY_TOO_MANY_VMAS);
    return get_unmapped_area(mm, request, start);
}

enum status mmap_again(const struct vm_area_struct *vma, vaddr_t start, vaddr_t end,
                       pgoff_t index)
{
    struct vm_area_struct range = vma_part(vma, start, end);
    struct mmap_request request = {.address = start,
                                   .length = end - start,
                                   .flags = MAP_FIXED | MAP_SHARED,
                                   .file = range.vm_file,
                                   .offset = index << PAGE_SHIFT};
    enum status status = choose_address(range.vm_mm, &request, &start);

    if (status)
        return status;
    range.vm_pgoff = index;
    /* Hold the file, or shared memory would be freed with the VMA being replaced. */
    get_file(range.vm_file);
    status = do_munmap(range.vm_mm, start, end);
    if (status == OK)
        status = mmap_region(range.vm_mm, &range);
    file_put(range.vm_file);
    return status;
}

/* The addresses from `start` are free. */
static enum status map_request(struct mm_struct *mm, const struct mmap_request *request,
                               vaddr_t start)
{
    uint64_t length = PAGE_ALIGN(request->length);
    /* Where no promise may be broken, nobody may do without one. */
    uint32_t ignored =
        machine->settings.overcommit == OVERCOMMIT_NEVER ? MAP_NORESERVE : 0;
    struct vm_area_struct range = {
        .vm_mm = mm,
        .vm_start = start,
        .vm_end = start + length,
        .vm_flags =
            with_rights(calc_vm_flag_bits(request->flags & ~ignored), request->prot),
        .vm_file = request->file,
    };
    /* Private anonymous memory has no offset, so its pages are numbered by address. */
    if (request->file || !(request->flags & MAP_SHARED)) {
        range.vm_pgoff = (request->file ? request->offset : start) >> PAGE_SHIFT;
        return mmap_region(mm, &range);
    }
    /* Sharers must find the same pages, so shared memory gets a nameless file. */
    range.vm_file = shmem_file_setup(mm, length >> PAGE_SHIFT, range.vm_flags);
    if (!range.vm_file)
        return ENOMEM;

    enum status status = mmap_region(mm, &range);

    file_put(range.vm_file);
    return status;
}

enum status do_mmap(struct mm_struct *mm, const struct mmap_request *request,
                    vaddr_t *result)
{
    TRACE_CALL();
    vaddr_t start;

    TRACE(mmap, mm);
    if (request->length == 0)
        return refuse(EINVAL, WHY_ZERO_LENGTH);
    if (request->offset % PAGE_SIZE)
        return refuse(EINVAL, WHY_MISALIGNED);
    if ((request->flags & MAP_NOZERO) && request->file)
        return refuse(EINVAL, WHY_NOZERO_FILE);
    if ((request->flags & MAP_GROWSDOWN) &&
        (request->file || (request->flags & MAP_SHARED)))
        return refuse(EINVAL, WHY_NOT_ANONYMOUS);
    enum status status = choose_address(mm, request, &start);

    /* MAP_FIXED replaces whatever was there. */
    if (status == OK)
        status = do_munmap(mm, start, start + PAGE_ALIGN(request->length));
    if (status)
        return status;
    *result = start;
    status = map_request(mm, request, start);
    /* Only a favour, so mmap succeeds even if some pages cannot be had. */
    if (status == OK && (request->flags & MAP_POPULATE))
        return mm_populate(mm, start, start + PAGE_ALIGN(request->length),
                           /*ignore_errors=*/true);
    return status;
}
