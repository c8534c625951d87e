#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#ifdef _WIN32
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

static bool put_in_place(const char *temporary, const char *path)
{
    errno = EACCES;
    return MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING);
}

static bool sync_to_disk(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

static int open_locked(const char *path, bool *taken)
{
    int descriptor = _sopen(path, _O_RDWR | _O_CREAT | _O_BINARY | _O_NOINHERIT, _SH_DENYWR,
                            _S_IREAD | _S_IWRITE);
    *taken = descriptor < 0 && GetLastError() == ERROR_SHARING_VIOLATION;
    return descriptor;
}
#else
#include <sys/file.h>

static bool put_in_place(const char *temporary, const char *path)
{
    return rename(temporary, path) == 0;
}

static bool sync_to_disk(FILE *file)
{
    return fsync(fileno(file)) == 0;
}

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

bough_status bough_file_replace(const char *path, const void *bytes, size_t size,
                                bough_error *error)
{
    char temporary[LONGEST_PATH];
    bough_status status = bough_file_name(temporary, path, ".tmp", error);
    if (status)
        return status;
    FILE *file = fopen(temporary, "wb");
    if (!file)
        return bough_file_error("write", path, error);
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && sync_to_disk(file);
    if (fclose(file) == 0 && written && put_in_place(temporary, path))
        return BOUGH_OK;
    status = bough_file_error("write", path, error);
    remove(temporary);
    return status;
}

bough_status bough_file_open_alone(const char *path, FILE **file, bough_error *error)
{
    bool taken;
    int descriptor = open_locked(path, &taken);
    *file = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (*file)
        return BOUGH_OK;
    if (taken)
        bough_fail(error, BOUGH_ERROR_SYSTEM, "another run is writing %s", path);
    else
        bough_file_error("open", path, error);
    if (descriptor >= 0)
        close(descriptor);
    return BOUGH_ERROR_SYSTEM;
}

bool bough_file_cut(FILE *file, uint64_t size)
{
    return fseeko(file, (off_t)size, SEEK_SET) == 0 && ftruncate(fileno(file), (off_t)size) == 0;
}
