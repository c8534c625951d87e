#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <windows.h>

static int open_locked(const char *path, bool *taken)
{
    int descriptor = _sopen(path, _O_RDWR | _O_CREAT | _O_BINARY | _O_NOINHERIT, _SH_DENYWR,
                            _S_IREAD | _S_IWRITE);
    *taken = descriptor < 0 && GetLastError() == ERROR_SHARING_VIOLATION;
    return descriptor;
}

static ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset)
{
    OVERLAPPED at = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)((uint64_t)offset >> 32)};
    DWORD count = 0;
    errno = EIO;
    return ReadFile((HANDLE)_get_osfhandle(descriptor), bytes, (DWORD)size, &count, &at) ||
                   GetLastError() == ERROR_HANDLE_EOF
               ? (ssize_t)count
               : -1;
}
#elif defined(__wasi__)
/* There are no locks here. */
static int open_locked(const char *path, bool *taken)
{
    *taken = false;
    return open(path, O_RDWR | O_CREAT, 0666);
}
#else
#include <sys/file.h>

/* Some cluster file systems have no locks, and only a lock that is held counts against it. */
static int open_locked(const char *path, bool *taken)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    *taken = descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (*taken)
        close(descriptor);
    return *taken ? -1 : descriptor;
}
#endif

int64_t bough_read_file(void *stream, char *out, size_t capacity)
{
    size_t count = fread(out, 1, capacity, stream);
    return count == 0 && ferror(stream) ? -1 : (int64_t)count;
}

int bough_write_file(void *stream, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

bough_status bough_file_error(const char *doing, const char *path, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_SYSTEM, "cannot %s %s: %s", doing, path, strerror(errno));
    return BOUGH_ERROR_SYSTEM;
}

bough_status bough_file_name(char name[LONGEST_PATH], const char *path, const char *ending,
                             bough_error *error)
{
    if (snprintf(name, LONGEST_PATH, "%s%s", path, ending) < LONGEST_PATH)
        return BOUGH_OK;
    return bad_argument(error, "the path is too long");
}

bough_status bough_file_open(file *f, const char *path, bough_error *error)
{
    *f = (file){fopen(path, "rb"), path};
    return f->stream ? BOUGH_OK : bough_file_error("open", path, error);
}

bough_status bough_file_open_alone(file *f, const char *path, bough_error *error)
{
    bool taken;
    int descriptor = open_locked(path, &taken);
    *f = (file){descriptor < 0 ? NULL : fdopen(descriptor, "r+b"), path};
    if (f->stream)
        return BOUGH_OK;
    if (taken)
        bough_fail(error, BOUGH_ERROR_SYSTEM, "another run is writing %s", path);
    else
        bough_file_error("open", path, error);
    if (descriptor >= 0)
        close(descriptor);
    return BOUGH_ERROR_SYSTEM;
}

void bough_file_close(file *f)
{
    if (f->stream)
        fclose(f->stream);
    f->stream = NULL;
}

bough_status bough_file_read(file *f, void *bytes, size_t size, size_t *count, bough_error *error)
{
    *count = fread(bytes, 1, size, f->stream);
    return *count < size && ferror(f->stream) ? bough_file_error("read", f->path, error) : BOUGH_OK;
}

bough_status bough_file_read_rest(file *f, budget *memory, buffer *into, size_t *size, size_t most,
                                  bough_error *error)
{
    enum { STEP = 1 << 16 };
    bough_status status = BOUGH_OK;
    for (size_t count = STEP; count == STEP && *size <= most && !status; *size += count) {
        if (!buffer_fit(memory, into, *size + STEP))
            return out_of_memory(error, f->path);
        status = bough_file_read(f, (char *)into->data + *size, STEP, &count, error);
    }
    return status;
}

bough_status bough_file_write(file *f, const void *bytes, size_t size, bough_error *error)
{
    bool written = fwrite(bytes, 1, size, f->stream) == size && fflush(f->stream) == 0;
    return written ? BOUGH_OK : bough_file_error("write", f->path, error);
}

bough_status bough_file_seek(file *f, uint64_t offset, bough_error *error)
{
    return fseeko(f->stream, (off_t)offset, SEEK_SET) == 0
               ? BOUGH_OK
               : bough_file_error("move within", f->path, error);
}

bough_status bough_file_cut(file *f, uint64_t size, bough_error *error)
{
    bough_status status = bough_file_seek(f, size, error);
    if (status || ftruncate(fileno(f->stream), (off_t)size) == 0)
        return status;
    return bough_file_error("write", f->path, error);
}

bough_status bough_file_size(file *f, uint64_t *size, bough_error *error)
{
    struct stat about;
    if (fstat(fileno(f->stream), &about) != 0)
        return bough_file_error("read", f->path, error);
    *size = (uint64_t)about.st_size;
    if (S_ISREG(about.st_mode))
        return BOUGH_OK;
    errno = S_ISDIR(about.st_mode) ? EISDIR : ESPIPE;
    return bough_file_error("read", f->path, error);
}

bough_status bough_file_read_at(const file *f, uint64_t offset, void *bytes, size_t size,
                                size_t *count, bough_error *error)
{
    ssize_t got = 1;
    for (*count = 0; *count < size && got; *count += got > 0 ? (size_t)got : 0) {
        got = pread(fileno(f->stream), (char *)bytes + *count, size - *count,
                    (off_t)(offset + *count));
        if (got < 0 && errno != EINTR)
            return bough_file_error("read", f->path, error);
    }
    return BOUGH_OK;
}

bool bough_file_begins_with(const char *path, const void *bytes, size_t size)
{
    char first[64];
    size_t count = 0;
    struct stat about;
    file f = {0};
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode) && !bough_file_open(&f, path, NULL))
        bough_file_read(&f, first, sizeof first, &count, NULL);
    bough_file_close(&f);
    return count > 0 && count >= size && memcmp(first, bytes, size) == 0;
}

bool bough_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

void bough_file_remove(const char *path)
{
    remove(path);
}
