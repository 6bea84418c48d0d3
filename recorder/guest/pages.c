/* Tells the host where a process's pages are, from pagemap and the frames' files. */
#include "guest.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define PM_PRESENT (1ULL << 63)
#define PM_SWAP (1ULL << 62)
#define PM_FRAME ((1ULL << 55) - 1)

static uint64_t word_at(int fd, uint64_t index)
{
    uint64_t word = 0;
    pread(fd, &word, 8, index * 8);
    return word;
}

/* Neighbours that are alike, but that each one's frame is `step` past the last. */
struct run {
    unsigned long long start, entry, mapcount, flags, pages, step;
};

static int extend(struct run *run, const struct run *page)
{
    unsigned long long step = run->pages == 1 ? page->entry != run->entry : run->step;

    if (page->entry != run->entry + run->pages * step ||
        page->mapcount != run->mapcount || page->flags != run->flags)
        return 0;
    run->step = step;
    run->pages++;
    return 1;
}

static void print_run(const struct run *run)
{
    if (run->entry)
        printf("%llx %llx %llx %llx %llx %llx\n", run->start, run->entry, run->mapcount,
               run->flags, run->pages, run->step);
}

/* In runs, since the console is slow and a huge page has 512 parts. */
void print_pages(const char *line)
{
    char path[64];
    unsigned long start, end;
    struct run run = {0};

    sscanf(line, "%63s %lx %lx", path, &start, &end);

    int map = open(path, O_RDONLY), counts = open("/proc/kpagecount", O_RDONLY),
        flags = open("/proc/kpageflags", O_RDONLY);

    for (; start < end; start += PAGE) {
        uint64_t entry = word_at(map, start / PAGE), frame = entry & PM_FRAME;
        struct run page = {.start = start, .entry = entry & PM_SWAP, .pages = 1};

        if (entry & PM_PRESENT) {
            page.entry = PM_PRESENT | frame;
            page.mapcount = word_at(counts, frame);
            page.flags = word_at(flags, frame);
        }
        if (!extend(&run, &page)) {
            print_run(&run);
            run = page;
        }
    }
    print_run(&run);
    close(map);
    close(counts);
    close(flags);
}
