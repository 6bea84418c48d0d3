/*
 * The only program inside the virtual machine.
 *
 * As pid 1 it takes one command a line from the console. Each process of a
 * scenario is a "puppet": a real process that makes the system calls and
 * memory accesses it is told to make, and nothing else.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/swap.h>
#include <sys/syscall.h>
#include <termios.h>
#include <unistd.h>

#define PAGE 4096UL
#define SLOTS 48
#define REPLY_READ 98
#define REPLY_WRITE 99
#define ORDER_READ(slot) (100 + 2 * (slot))
#define ORDER_WRITE(slot) (101 + 2 * (slot))
#define MAX_VALUES 512
#define BAIT_BYTES (4UL << 20)
#define PM_PRESENT (1ULL << 63)
#define PM_SWAP (1ULL << 62)
#define PM_FRAME ((1ULL << 55) - 1)

struct order {
    char verb[16];
    char path[64];
    unsigned long arg[5];
};
struct reply {
    long status;
    unsigned long result, faults, major, count;
    uint32_t values[MAX_VALUES];
};

/* ---- puppet ---- */

static struct {
    unsigned long start, end;
    int writable;
} own[16];
static int own_count;
static sigjmp_buf on_bad_access;
static struct reply reply;
/* A private page whose frame lets the host find this process's page tables. */
static volatile char beacon[PAGE] __attribute__((aligned(4096)));

static void bad_access(int signal)
{
    siglongjmp(on_bad_access, signal);
}

/* Fault in the puppet's own pages, so that every fault counted is the scenario's. */
static void settle(void)
{
    for (int i = 0; i < own_count; i++)
        for (unsigned long at = own[i].start; at < own[i].end; at += PAGE) {
            char byte = *(volatile char *)at;
            if (own[i].writable)
                *(volatile char *)at = byte;
        }
}

static void lock_own_pages(void)
{
    for (int i = 0; i < own_count; i++)
        mlock((void *)own[i].start, own[i].end - own[i].start);
}

/* Note the puppet's own mappings, and clear the kernel's out of the mmap area. */
static void survey(void)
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

static void touch(const struct order *order, int is_write)
{
    int signal = sigsetjmp(on_bad_access, 1);
    if (signal) {
        reply.status = 1000 + signal;
        return;
    }
    for (unsigned long i = 0; i < order->arg[1] / PAGE; i++) {
        volatile uint32_t *word = (void *)(order->arg[0] + i * PAGE);
        if (is_write)
            *word = order->arg[2];
        else {
            uint32_t value = *word;
            if (reply.count < MAX_VALUES)
                reply.values[reply.count++] = value;
        }
    }
}

/* The start may never be above the break, so the break is set both before and after. */
static long move_heap(unsigned long start)
{
    prctl(PR_SET_MM, PR_SET_MM_BRK, start, 0, 0);
    prctl(PR_SET_MM, PR_SET_MM_START_BRK, start, 0, 0);
    return prctl(PR_SET_MM, PR_SET_MM_BRK, start, 0, 0);
}

/* The system call tells of a failure only by returning the old break. */
static long set_break(unsigned long start, unsigned long size)
{
    errno = ENOMEM;
    return (unsigned long)syscall(SYS_brk, start + size) == start + size ? (long)start
                                                                         : -1;
}

static long call(const struct order *order)
{
    const unsigned long *a = order->arg;
    void *address = (void *)a[0];
    if (!strcmp(order->verb, "mmap")) {
        int fd = order->path[0] == '/' ? atoi(order->path + 1) : -1;
        return (long)mmap(address, a[1], a[2], a[3], fd, a[4]);
    }
    if (!strcmp(order->verb, "open")) {
        int fd = open(order->path, O_RDWR);
        dup2(fd, a[0]);
        return close(fd);
    }
    if (!strcmp(order->verb, "munmap"))
        return munmap(address, a[1]);
    if (!strcmp(order->verb, "mprotect"))
        return mprotect(address, a[1], a[2]);
    if (!strcmp(order->verb, "madvise"))
        return madvise(address, a[1], a[2]);
    if (!strcmp(order->verb, "mremap"))
        return syscall(SYS_mremap, a[0], a[1], a[2], a[3], a[4]);
    if (!strcmp(order->verb, "move_heap"))
        return move_heap(a[0]);
    if (!strcmp(order->verb, "brk"))
        return set_break(a[0], a[1]);
    if (!strcmp(order->verb, "stack_limit"))
        return setrlimit(RLIMIT_STACK, &(struct rlimit){a[0], RLIM_INFINITY});
    if (!strcmp(order->verb, "beacon"))
        return (long)beacon;
    return getpid();
}

static void puppet(int slot)
{
    struct sigaction action = {.sa_handler = bad_access};
    struct order order;
    struct rusage before, after;

    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    survey();
    lock_own_pages();
    while (read(ORDER_READ(slot), &order, sizeof order) == sizeof order) {
        if (!strcmp(order.verb, "exit"))
            _exit(0);
        if (!strcmp(order.verb, "fork")) {
            if (fork())
                continue; /* the child answers, with its pid */
            slot = order.arg[0];
            lock_own_pages();
        }
        memset(&reply, 0, sizeof reply);
        settle();
        getrusage(RUSAGE_SELF, &before);
        if (!strcmp(order.verb, "read") || !strcmp(order.verb, "write"))
            touch(&order, order.verb[0] == 'w');
        else if ((long)(reply.result = call(&order)) == -1)
            reply.status = errno;
        getrusage(RUSAGE_SELF, &after);
        reply.major = after.ru_majflt - before.ru_majflt;
        reply.faults = after.ru_minflt - before.ru_minflt + reply.major;
        write(REPLY_WRITE, &reply, sizeof reply);
    }
}

/* ---- pid 1 ---- */

static void make_pipe(int read_fd, int write_fd)
{
    int ends[2];
    pipe(ends);
    dup2(ends[0], read_fd);
    dup2(ends[1], write_fd);
    close(ends[0]);
    close(ends[1]);
}

static void relay(const char *line)
{
    struct order order = {0};
    unsigned long *a = order.arg;
    int slot;

    sscanf(line, "%d %15s %63s %lx %lx %lx %lx %lx", &slot, order.verb, order.path, a,
           a + 1, a + 2, a + 3, a + 4);
    write(ORDER_WRITE(slot), &order, sizeof order);
    if (!strcmp(order.verb, "exit")) {
        while (!kill(a[0], 0))
            usleep(1000);
        return;
    }
    read(REPLY_READ, &reply, sizeof reply);
    printf("%ld %lu %lu %lu", reply.status, reply.result, reply.faults, reply.major);
    for (unsigned long i = 0; i < reply.count; i++)
        printf(" %u", reply.values[i]);
    printf("\n");
}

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
static void print_pages(const char *line)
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

/*
 * An idle khugepaged scans the first process that asks for huge pages at once, and only
 * then sleeps for as long as it was told. So pid 1 is that process.
 */
static void lull_khugepaged(void)
{
    char *bait = mmap(NULL, BAIT_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    *(volatile char *)bait = 1; /* a VMA without an anon_vma does not count */
    madvise(bait, BAIT_BYTES, MADV_HUGEPAGE);
    munmap(bait, BAIT_BYTES);
    usleep(30000);
}

/* Page i of a new file holds i + 1, and none of it is cached. */
static void make_file(const char *path, int pages)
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

static void print_matching(const char *path, const char *needle)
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
static void print_sizes(const char *path)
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

static void load_module(const char *path)
{
    int fd = open(path, O_RDONLY);
    syscall(SYS_finit_module, fd, "", 0);
    close(fd);
    unlink(path);
}

/* A failed write is no error: memory.reclaim fails whenever it frees less than asked.
 */
static int put(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY);
    if (fd < 0)
        return -1;
    write(fd, text, strlen(text));
    close(fd);
    return 0;
}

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
    make_pipe(REPLY_READ, REPLY_WRITE);
    for (int slot = 0; slot < SLOTS; slot++)
        make_pipe(ORDER_READ(slot), ORDER_WRITE(slot));
    for (;;) {
        printf("ready\n");
        fflush(stdout);
        if (fgets(line, sizeof line, stdin))
            obey(line);
    }
}
