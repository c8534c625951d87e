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
