#include "base/system.h"

#include <time.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { LARGE_PAGE_BYTES = 2 << 20 };

uint64_t bough_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void bough_prefer_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t skip = -(uintptr_t)block % LARGE_PAGE_BYTES;
    if (size >= skip + LARGE_PAGE_BYTES)
        madvise((char *)block + skip, (size - skip) / LARGE_PAGE_BYTES * LARGE_PAGE_BYTES,
                MADV_HUGEPAGE);
#else
    (void)block;
    (void)size;
#endif
}

void bough_sleep(uint32_t milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

void bough_mutex_init(mutex *m)
{
    pthread_mutex_init(&m->handle, NULL);
}

void bough_mutex_destroy(mutex *m)
{
    pthread_mutex_destroy(&m->handle);
}

void bough_mutex_lock(mutex *m)
{
    pthread_mutex_lock(&m->handle);
}

void bough_mutex_unlock(mutex *m)
{
    pthread_mutex_unlock(&m->handle);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the atomic store writes to it */
void bough_once(int *flag, void (*build)(void))
{
    static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
    if (__atomic_load_n(flag, __ATOMIC_ACQUIRE))
        return;
    pthread_mutex_lock(&building);
    if (!*flag) {
        build();
        __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    }
    pthread_mutex_unlock(&building);
}
