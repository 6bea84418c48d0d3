/*
 * Reads steps such as "+3:4080" (block 3 = malloc(4080)) and "-3" (free it), and takes
 * them. After each it writes a line with the block's address, so that a trace of its
 * system calls shows which step made which. It uses no stdio, which would call malloc.
 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char steps[1 << 22];
static void *blocks[1 << 16];

static void report(const void *address)
{
    char line[32];

    if (write(STDOUT_FILENO, line, snprintf(line, sizeof(line), "%p", address)) < 0)
        exit(1);
}

int main(void)
{
    for (ssize_t size = 0, got = 1; got > 0; size += got)
        got = read(STDIN_FILENO, steps + size, sizeof(steps) - 1 - size);
    report(sbrk(0));
    for (char *at = steps; *at; at += *at == ' ') {
        char sign = *at;
        long block = strtol(at + 1, &at, 10);

        if (sign == '+')
            blocks[block] = malloc(strtoul(at + 1, &at, 10));
        else
            free(blocks[block]);
        report(blocks[block]);
    }
    return 0;
}
