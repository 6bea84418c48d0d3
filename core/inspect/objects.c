/* Records hold ids where the structs hold pointers, so no pointer leaves the core. */
#include "inspect/objects.h"

#include "area/area.h"
#include "file/file.h"
#include "rmap/anon_vma.h"
#include "task/task.h"

static uint32_t id_of(const struct anon_vma *anon_vma)
{
    return anon_vma ? anon_vma->id : 0;
}

static const char *name_of(const struct file *file)
{
    return file && !is_shmem(file) ? file->name->text : "";
}

struct task_record task_record_of(const struct mm_struct *mm)
{
    const struct task_struct *task = mm->owner;

    return (struct task_record){
        .pid = task->pid,
        .name = task->name->text,
        .parent_pid = task->parent_pid,
        .uid = task->uid,
        .xuid = task->xuid,
        .dumpable = mm->dumpable,
        .cgroup = mm->memcg->id,
        .pgd = page_to_pfn(mm->pgd),
        .vmas = mm->map_count,
        .rss = mm->rss,
        .tables = mm->nr_tables,
        .faults = task->min_flt + task->maj_flt,
    };
}

/* It is an ordinary VMA, which /proc/PID/maps knows only by where it lies. */
static bool is_heap(const struct vm_area_struct *vma)
{
    const struct mm_struct *mm = vma->vm_mm;

    return !vma->vm_file && vma->vm_start < mm->start_brk + mm->brk_size &&
           vma->vm_end > mm->start_brk;
}

struct vma_record vma_record_of(const struct vm_area_struct *vma)
{
    return (struct vma_record){
        .id = vma->id,
        .pid = vma->vm_mm->owner->pid,
        .start = vma->vm_start,
        .end = vma->vm_end,
        .flags = vma->vm_flags,
        .pgoff = vma->vm_pgoff,
        .anon_vma = id_of(vma->anon_vma),
        .file = name_of(vma->vm_file),
        .aliases = vma_aliases(vma),
        .heap = is_heap(vma),
    };
}

static const struct anon_vma *anon_vma_of(const struct page *page)
{
    return page->use == FRAME_ANON && has_anon_vmas() ? page->anon_vma : NULL;
}

bool page_is_dangling(const struct page *page)
{
    return anon_vma_of(page) && page_mapcount(page) > 0 && anon_vma_of(page)->freed;
}

struct frame_record frame_record_of(const struct page *page)
{
    return (struct frame_record){
        .pfn = page_to_pfn(page),
        .use = (enum frame_use)page->use,
        .free = page_is_free(page),
        .list = (enum lru_list)page->list,
        .dirty = page->dirty,
        .referenced = page->referenced,
        .locked = page->reading,
        .writeback = page->writeback,
        .exclusive = page->exclusive,
        .compound = page->compound,
        .lazyfree = page->lazyfree,
        .mapcount = (uint64_t)page_mapcount(page),
        .tagged = page_owner(page) != NO_OWNER,
        .owner = page_owner(page),
        .cgroup = page->memcg,
        .value = page->value,
        .anon_vma = id_of(anon_vma_of(page)),
        .file = name_of(page->use == FRAME_FILE ? page->file : NULL),
        .swap_slot = page->swap_slot,
        .index = page->index,
    };
}

struct anon_vma_record anon_vma_record_of(const struct anon_vma *anon_vma)
{
    struct anon_vma_record record = {
        .id = anon_vma->id,
        .parent = anon_vma->parent == anon_vma ? 0 : anon_vma->parent->id,
        .children = anon_vma->num_children,
        .active_vmas = anon_vma->num_active_vmas,
    };

    for_each_link_in(avc, anon_vma)
        record.links++;
    return record;
}
