/* Booting: picks the designs that the settings name, and lays out the arena. */
#include "machine.h"

#include <string.h>

#include "area/area.h"
#include "cgroup/memcontrol.h"
#include "mmu/arch.h"
#include "reclaim/reclaim.h"
#include "rmap/rmap.h"

struct machine machine[1];

#define ARCH(id, design, ...) extern const struct arch design;
#define RMAP(id, design, ...) extern const struct rmap_design design;
#define FILE_RMAP(id, design, ...) extern const struct file_rmap design;
#define UNMAPPED_AREA(id, design, ...) extern const struct area_design design;
#define RECLAIM(id, design, ...) extern const struct reclaim_design design;
#include "designs.def"

static const struct arch *const archs[] = {
#define ARCH(id, design, ...) [id] = &design,
#include "designs.def"
};

static const struct rmap_design *const rmap_designs[] = {
#define RMAP(id, design, ...) [id] = &design,
#include "designs.def"
};

static const struct file_rmap *const file_rmaps[] = {
#define FILE_RMAP(id, design, ...) [id] = &design,
#include "designs.def"
};

static const struct area_design *const area_designs[] = {
#define UNMAPPED_AREA(id, design, ...) [id] = &design,
#include "designs.def"
};

static const struct reclaim_design *const reclaim_designs[] = {
#define RECLAIM(id, design, ...) [id] = &design,
#include "designs.def"
};

static void choose_era(struct settings *settings)
{
    if (settings->era == UNSET)
        settings->era = machine->rmap->still_in_linux ? ERA_6_1 : ERA_2004;
    BUG_ON(settings->era > ERA_2004);
    machine->era = &eras[settings->era];
    if (settings->anon_vma_lock == UNSET)
        settings->anon_vma_lock =
            machine->era->anon_vma_sleeps ? LOCKING_ROOT_RWSEM : LOCKING_OWN;
}

static void use_arch(struct arch arch)
{
    *machine->arch = arch;
    *machine->pte = *arch.pte;
    machine->pte_level = arch.level[arch.levels - 1];
    machine->frame_shift = __builtin_ctzll(arch.frame_bits);
}

static void choose_designs(const struct settings *settings)
{
    BUG_ON(settings->arch > ARCH_SEGMENTS);
    BUG_ON(settings->rmap >= ARRAY_SIZE(rmap_designs));
    BUG_ON(settings->file_rmap >= ARRAY_SIZE(file_rmaps));
    BUG_ON(settings->unmapped_area >= ARRAY_SIZE(area_designs));
    BUG_ON(settings->reclaim >= ARRAY_SIZE(reclaim_designs));
    use_arch(settings->arch < NR_ARCHS ? *archs[settings->arch]
                                       : teaching_arch(settings));
    machine->rmap = rmap_designs[settings->rmap];
    machine->file_rmap = file_rmaps[settings->file_rmap];
    machine->area = area_designs[settings->unmapped_area];
    machine->reclaim = reclaim_designs[settings->reclaim];
}

static pfn_t count_frames(const struct settings *settings)
{
    if (settings->arch >= NR_ARCHS)
        return teaching_frames(settings) + SPARE_FRAMES;
    BUG_ON(settings->ram < PAGE_ALIGN(settings->reserved) + PAGE_SIZE);
    return (pfn_t)((settings->ram - settings->reserved) >> PAGE_SHIFT);
}

void machine_boot(const struct settings *settings, const int64_t *program)
{
    BUG_ON(settings->swap_cluster_max == 0);

    pfn_t frames = count_frames(settings);
    size_t heap_start = (size_t)PAGE_ALIGN(frames * sizeof(struct page));

    memset(machine, 0, sizeof(*machine));
    machine->mem_map = host_arena(heap_start);
    machine->arena.heap_start = machine->arena.top = heap_start;
    machine->settings = *settings;
    choose_designs(settings);
    choose_era(&machine->settings);
    list_init(&machine->files);
    list_init(&machine->locks.all);
    list_init(&machine->shadows.of_files);
    list_init(&machine->shadows.of_swap);
    costs_init();
    mem_cgroup_init();
    zone_init(frames);
    if (machine->arch->bare)
        teaching_init();
    kmem_cache_init();
    RMAP_HOOK(init, (void)0, );
    sched_init();
    tlb_init();
    disk_init();
    kswapd_init();
    flusher_init();
    oom_init();
    scenario_init(program);
}

void machine_spans(struct span spans[MACHINE_SPANS])
{
    const struct arena *arena = &machine->arena;

    spans[0] = (struct span){machine, sizeof(*machine)};
    /* Frames that were never handed out have no state, however large the RAM. */
    spans[1] = (struct span){machine->mem_map,
                             machine->zone.first_unused * sizeof(struct page)};
    spans[2] = (struct span){(char *)machine->mem_map + arena->heap_start,
                             arena->top - arena->heap_start};
}
