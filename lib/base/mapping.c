#include "base/file.h"

#include <errno.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static const void *map(int descriptor, size_t size)
{
    HANDLE object =
        CreateFileMappingA((HANDLE)_get_osfhandle(descriptor), NULL, PAGE_READONLY, 0, 0, NULL);
    const void *bytes = object ? MapViewOfFile(object, FILE_MAP_READ, 0, 0, size) : NULL;
    if (object)
        CloseHandle(object);
    errno = ENOMEM;
    return bytes;
}

static void unmap(const mapping *m)
{
    UnmapViewOfFile(m->bytes);
}
#elif defined(__wasi__)
#include <stdlib.h>
#include <unistd.h>

/* Nothing can be mapped here, so the file is read whole. */
static const void *map(int descriptor, size_t size)
{
    void *bytes = malloc(size);
    if (!bytes || pread(descriptor, bytes, size, 0) == (ssize_t)size)
        return bytes;
    free(bytes);
    errno = EIO;
    return NULL;
}

static void unmap(const mapping *m)
{
    free((void *)m->bytes);
}
#else
#include <sys/mman.h>

static const void *map(int descriptor, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (bytes == MAP_FAILED) /* NOLINT(performance-no-int-to-ptr) */
        return NULL;
    posix_madvise(bytes, size, POSIX_MADV_RANDOM);
    return bytes;
}

static void unmap(const mapping *m)
{
    munmap((void *)m->bytes, m->size);
}
#endif

static bool map_stream(mapping *m, FILE *stream)
{
    struct stat about;
    if (fstat(fileno(stream), &about) != 0)
        return false;
    if (!S_ISREG(about.st_mode))
        return errno = S_ISDIR(about.st_mode) ? EISDIR : ESPIPE, false;
    if ((uint64_t)about.st_size > SIZE_MAX / 2)
        return errno = EFBIG, false;
    if (about.st_size > 0 && !(m->bytes = map(fileno(stream), (size_t)about.st_size)))
        return false;
    m->size = (size_t)about.st_size;
    return true;
}

bough_status bough_file_map(mapping *m, const char *path, bough_error *error)
{
    file f;
    *m = (mapping){0};
    bough_status status = bough_file_open(&f, path, error);
    if (!status && !map_stream(m, f.stream))
        status = bough_file_error("read", path, error);
    bough_file_close(&f);
    return status;
}

void bough_file_unmap(mapping *m)
{
    if (m->bytes)
        unmap(m);
    *m = (mapping){0};
}
