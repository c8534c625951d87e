#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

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
    bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && written && rename(temporary, path) == 0)
        return BOUGH_OK;
    status = bough_file_error("write", path, error);
    remove(temporary);
    return status;
}

bough_status bough_file_open_alone(const char *path, FILE **file, bough_error *error)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return bough_file_error("open", path, error);
    /* Some cluster file systems have no locks, and only a lock that is held counts against it. */
    bool taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    *file = taken ? NULL : fdopen(descriptor, "r+b");
    if (*file)
        return BOUGH_OK;
    if (taken)
        bough_fail(error, BOUGH_ERROR_SYSTEM, "another run is writing %s", path);
    else
        bough_file_error("open", path, error);
    close(descriptor);
    return BOUGH_ERROR_SYSTEM;
}

bool bough_file_cut(FILE *file, uint64_t size)
{
    return fseeko(file, (off_t)size, SEEK_SET) == 0 && ftruncate(fileno(file), (off_t)size) == 0;
}
