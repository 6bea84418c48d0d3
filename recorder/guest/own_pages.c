/* A puppet's own program and stack, which must stay out of what is recorded. */
#include "guest.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct {
    unsigned long start, end;
    int writable;
} own[16];
static int own_count;

/* Fault in the puppet's own pages, so that every fault counted is the scenario's. */
void settle(void)
{
    for (int i = 0; i < own_count; i++)
        for (unsigned long at = own[i].start; at < own[i].end; at += PAGE) {
            char byte = *(volatile char *)at;
            if (own[i].writable)
                *(volatile char *)at = byte;
        }
}

void lock_own_pages(void)
{
    for (int i = 0; i < own_count; i++)
        mlock((void *)own[i].start, own[i].end - own[i].start);
}

/* Note the puppet's own mappings, and clear the kernel's out of the mmap area. */
void survey(void)
{
    static char text[4096];
    int fd = open("/proc/self/maps", O_RDONLY);
    text[read(fd, text, sizeof text - 1)] = 0;
    close(fd);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        unsigned long start, end;
        char perms[8];
        if (strstr(line, "[vsyscall]") || strstr(line, "[vectors]"))
            continue;
        sscanf(line, "%lx-%lx %s", &start, &end, perms);
        if (strstr(line, "[vdso]") || strstr(line, "[vvar]") ||
            strstr(line, "[sigpage]")) {
            munmap((void *)start, end - start);
            continue;
        }
        own[own_count].start = start;
        own[own_count].end = end;
        own[own_count++].writable = perms[1] == 'w';
    }
}
