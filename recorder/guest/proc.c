/* Tells the host what it needs of the kernel's text files, such as smaps. */
#include "guest.h"

#include <stdio.h>
#include <string.h>

void print_matching(const char *path, const char *needle)
{
    char line[512];
    FILE *file = fopen(path, "r");
    while (file && fgets(line, sizeof line, file))
        if (strstr(line, needle))
            fputs(line, stdout);
    if (file)
        fclose(file);
}

/* Each VMA's start, and then its Rss, Pss, Private_Clean and Private_Dirty in kB. */
void print_sizes(const char *path)
{
    char line[512], name[32];
    unsigned long number, end;
    FILE *file = fopen(path, "r");

    while (file && fgets(line, sizeof line, file)) {
        if (sscanf(line, "%lx-%lx", &number, &end) == 2)
            printf("%lx", number);
        else if (sscanf(line, "%31[^:]: %lu", name, &number) != 2)
            continue;
        else if (!strcmp(name, "Private_Dirty"))
            printf(" %lu\n", number);
        else if (!strcmp(name, "Rss") || !strcmp(name, "Pss") ||
                 !strcmp(name, "Private_Clean"))
            printf(" %lu", number);
    }
    if (file)
        fclose(file);
}
