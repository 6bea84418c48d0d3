/*
 * The only program inside the virtual machine. As pid 1 it takes one command a line
 * from the console. Started again by pid 1, it is a process of the scenario.
 */
#include "guest.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/swap.h>
#include <termios.h>
#include <unistd.h>

static void obey(const char *line)
{
    char verb[16], a[128] = "", b[128] = "", c[32] = "";
    int failed = 0;

    sscanf(line, "%15s %127s %127s %31s", verb, a, b, c);
    if (!strcmp(verb, "do"))
        relay(line + 3);
    else if (!strcmp(verb, "pages"))
        print_pages(line + 6);
    else if (!strcmp(verb, "grep"))
        print_matching(a, b);
    else if (!strcmp(verb, "sizes"))
        print_sizes(a);
    else if (!strcmp(verb, "file"))
        make_file(a, atoi(b));
    else if (!strcmp(verb, "lull"))
        lull_khugepaged();
    else if (!strcmp(verb, "sync"))
        sync();
    else if (!strcmp(verb, "mount"))
        failed = mount(a, b, c, 0, NULL);
    else if (!strcmp(verb, "swapon"))
        failed = swapon(a, 0);
    else if (!strcmp(verb, "insmod"))
        load_module(a);
    else if (!strcmp(verb, "put"))
        failed = put(a, b);
    else if (!strcmp(verb, "spawn") && !fork())
        execl("/init", "puppet", a, NULL);
    if (failed)
        printf("error %s\n", strerror(errno));
    /* Any munmap empties the per-CPU page batches, whose references would blur
     * reuse-or-copy. */
    munmap(mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), PAGE);
}

int main(int argc, char **argv)
{
    char line[512];
    struct termios console;

    if (getpid() != 1 && argc > 1) {
        puppet(atoi(argv[1]));
        return 0;
    }
    signal(SIGCHLD, SIG_IGN);
    mlockall(MCL_CURRENT);
    tcgetattr(0, &console);
    console.c_lflag &= ~ECHO;
    tcsetattr(0, TCSANOW, &console);
    make_pipes();
    for (;;) {
        printf("ready\n");
        fflush(stdout);
        if (fgets(line, sizeof line, stdin))
            obey(line);
    }
}
