/* Readies the machine for a scenario: its modules, settings and files. */
#include "guest.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BAIT_BYTES (4UL << 20)

/*
 * An idle khugepaged scans the first process that asks for huge pages at once, and only
 * then sleeps for as long as it was told. So pid 1 is that process.
 */
void lull_khugepaged(void)
{
    char *bait = mmap(NULL, BAIT_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    *(volatile char *)bait = 1; /* a VMA without an anon_vma does not count */
    madvise(bait, BAIT_BYTES, MADV_HUGEPAGE);
    munmap(bait, BAIT_BYTES);
    usleep(30000);
}

/* Page i of a new file holds i + 1, and none of it is cached. */
void make_file(const char *path, int pages)
{
    static uint32_t page[PAGE / 4];
    unlink(path);
    int fd = open(path, O_CREAT | O_RDWR, 0600);
    for (page[0] = 1; page[0] <= (uint32_t)pages; page[0]++)
        write(fd, page, PAGE);
    fsync(fd);
    posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
    close(fd);
}

void load_module(const char *path)
{
    int fd = open(path, O_RDONLY);
    syscall(SYS_finit_module, fd, "", 0);
    close(fd);
    unlink(path);
}

/* A failed write is no error: memory.reclaim fails if it frees less than asked. */
int put(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY);
    if (fd < 0)
        return -1;
    write(fd, text, strlen(text));
    close(fd);
    return 0;
}
