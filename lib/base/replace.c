/* Replaces a file so that a failure, a kill or a power cut leaves either the old one or the new. */
#include "base/file.h"

#include <bough/reader.h>

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __wasi__ /* which has neither processes nor permissions */
#define getpid() 0
#define fchmod(descriptor, mode) ((void)(descriptor), (void)(mode))
#endif

#ifdef _WIN32
#include <windows.h>

static bool follow_links(char path[LONGEST_PATH])
{
    (void)path;
    return true;
}

/* A new file takes the permissions of its folder. */
static void inherit_permissions(FILE *stream, const struct stat *old)
{
    (void)stream;
    (void)old;
}

static bool sync_to_disk(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

static bool put_in_place(const char *temporary, char *path)
{
    errno = EACCES;
    return MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}
#else
enum { MOST_LINKS = 40 };

static char *last_name(char *path)
{
    char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Not realpath, which refuses a link to a file that does not exist yet. */
static bool follow_links(char path[LONGEST_PATH])
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[LONGEST_PATH];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return true;
        char *place = target[0] == '/' ? path : last_name(path);
        if (place - path + length >= LONGEST_PATH)
            return errno = ENAMETOOLONG, false;
        memcpy(place, target, (size_t)length);
        place[length] = '\0';
    }
    return errno = ELOOP, false;
}

static void inherit_permissions(FILE *stream, const struct stat *old)
{
    fchmod(fileno(stream), old->st_mode & 0777);
}

static bool sync_to_disk(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

/* The new name is safe only once its folder is. Not every file system can sync one. */
static bool put_in_place(const char *temporary, char *path)
{
    if (rename(temporary, path) != 0)
        return false;
    *last_name(path) = '\0';
    int folder = open(*path ? path : ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}
#endif

typedef struct job {
    const char *path;
    bough_fill_fn fill;
    void *user;
    bough_error *error;
} job;

static bough_status fill_and_close(const job *j, FILE *stream, bool syncs)
{
    if (!stream)
        return bough_file_error("write", j->path, j->error);
    bough_status status = j->fill(j->user, stream, j->error);
    if (fflush(stream) != 0 || ferror(stream) || (!status && syncs && !sync_to_disk(stream)))
        status = bough_file_error("write", j->path, j->error);
    if (fclose(stream) != 0 && !status)
        status = bough_file_error("write", j->path, j->error);
    return status;
}

/* The temporary file stands beside the real one, behind any link. */
static bough_status write_beside(const job *j, const struct stat *old)
{
    char real[LONGEST_PATH], temporary[LONGEST_PATH], ending[32];
    snprintf(ending, sizeof ending, ".%ld.tmp", (long)getpid());
    bough_status status = bough_file_name(real, j->path, "", j->error);
    if (!status && (!follow_links(real) || (old && access(real, W_OK) != 0)))
        status = bough_file_error("write", j->path, j->error);
    if (status || (status = bough_file_name(temporary, real, ending, j->error)))
        return status;
    FILE *stream = fopen(temporary, "wb");
    if (stream && old)
        inherit_permissions(stream, old);
    status = fill_and_close(j, stream, true);
    if (!status && !put_in_place(temporary, real))
        status = bough_file_error("write", j->path, j->error);
    if (status)
        remove(temporary);
    return status;
}

bough_status bough_replace_file(const char *path, bough_fill_fn fill, void *user,
                                bough_error *error)
{
    if (!path || !fill)
        return bad_argument(error, "replacing a file needs a path, and a function to fill it");
    job j = {path, fill, user, error};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* a device or a pipe cannot be replaced */
        return fill_and_close(&j, fopen(path, "wb"), false);
    return write_beside(&j, exists ? &old : NULL);
}

typedef struct contents {
    const void *bytes;
    size_t size;
} contents;

static bough_status write_contents(void *user, void *stream, bough_error *error)
{
    (void)error;
    const contents *c = user;
    fwrite(c->bytes, 1, c->size, stream);
    return BOUGH_OK;
}

bough_status bough_file_replace(const char *path, const void *bytes, size_t size,
                                bough_error *error)
{
    return bough_replace_file(path, write_contents, &(contents){bytes, size}, error);
}
