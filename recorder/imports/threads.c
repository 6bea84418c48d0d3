/* Threads that map, grow and unmap at once, with chatter. Then it saves its own maps.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define THREADS 3

static void *work(void *number)
{
    char *block = NULL;

    for (int round = 1; round <= 12; round++) {
        char *area = mmap(NULL, 8 << 12, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

        block = realloc(block, round * 150000 + (size_t)number);
        mprotect(area + 4096, 8192, PROT_READ);
        munmap(area + (round % 6 << 12), 8192);
        fprintf(stderr, round % 4 ? "round %d\n" : "round %d... ", round);
    }
    mmap(NULL, (size_t)1 << 60, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1,
         0); /* fails */
    return block;
}

int main(void)
{
    static char text[1 << 16];
    pthread_t threads[THREADS];
    int maps = open("/proc/self/maps", O_RDONLY), copy = creat("maps", 0644);

    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (ssize_t size = read(maps, text, sizeof(text)); size > 0;
         size = read(maps, text, sizeof(text)))
        if (write(copy, text, size) < 0)
            return 1;
    return 0;
}
