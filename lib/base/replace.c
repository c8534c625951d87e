/* Replaces a file so that a failure, a kill or a power cut leaves either the old one or the new. */
#include "base/file.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_ENDING ".bough.tmp"

#ifdef __wasi__ /* which has no permissions */
#define fchmod(descriptor, mode) ((void)(descriptor), (void)(mode))
#endif

static char *last_name(char *path)
{
    char *slash = strrchr(path, '/');
#ifdef _WIN32
    char *backslash = strrchr(slash ? slash : path, '\\');
    slash = backslash ? backslash : slash;
#endif
    return slash ? slash + 1 : path;
}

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

static bough_status fill_and_close(const replacement *r, FILE *stream, bool syncs,
                                   bough_error *error)
{
    if (!stream)
        return bough_file_error("write", r->path, error);
    bough_status status = r->fill(r->user, stream, error);
    if (fflush(stream) != 0 || ferror(stream) || (!status && syncs && !sync_to_disk(stream)))
        status = bough_file_error("write", r->path, error);
    if (fclose(stream) != 0 && !status)
        status = bough_file_error("write", r->path, error);
    return status;
}

/* A temporary file is named NAME.HOST-PROCESS.bough.tmp, so its writer can be asked after. */
static bool remove_if_abandoned(void *folder, const char *name, uint64_t size)
{
    (void)size;
    char host[16], path[LONGEST_PATH];
    char *ending;
    snprintf(host, sizeof host, ".%08" PRIx32 "-", bough_host_hash());
    const char *mark = strstr(name, host);
    long process = mark ? strtol(mark + strlen(host), &ending, 10) : 0;
    if (process > 0 && strcmp(ending, TEMPORARY_ENDING) == 0 && !bough_process_is_alive(process) &&
        !bough_folder_join(path, folder, name, NULL))
        remove(path);
    return true;
}

static void remove_abandoned_files(const char *beside)
{
    char folder[LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s", beside);
    *last_name(folder) = '\0';
    if (!*folder)
        memcpy(folder, ".", 2);
    bough_folder_list(folder, TEMPORARY_ENDING, remove_if_abandoned, folder, NULL);
}

/* The temporary file stands beside the real one, behind any link. */
static bough_status name_files(const char *path, char real[LONGEST_PATH],
                               char temporary[LONGEST_PATH], bough_error *error)
{
    char ending[64];
    snprintf(ending, sizeof ending, ".%08" PRIx32 "-%ld" TEMPORARY_ENDING, bough_host_hash(),
             bough_process());
    bough_status status = bough_file_name(real, path, "", error);
    if (!status && (!follow_links(real) || (bough_file_exists(real) && access(real, W_OK) != 0)))
        status = bough_file_error("write", path, error);
    return status ? status : bough_file_name(temporary, real, ending, error);
}

static bough_status write_beside(const replacement *r, bough_error *error)
{
    char real[LONGEST_PATH], temporary[LONGEST_PATH];
    struct stat model;
    bough_status status = name_files(r->path, real, temporary, error);
    if (status)
        return status;
    remove_abandoned_files(real);
    FILE *stream = fopen(temporary, "wb");
    if (stream && stat(r->model ? r->model : r->path, &model) == 0)
        inherit_permissions(stream, &model);
    status = fill_and_close(r, stream, true, error);
    if (!status && r->before_renaming)
        status = r->before_renaming(r->hook_user, r->path, temporary, error);
    if (!status && !put_in_place(temporary, real))
        status = bough_file_error("write", r->path, error);
    if (status)
        remove(temporary);
    return status;
}

bough_status bough_replace(const replacement *r, bough_error *error)
{
    struct stat old;
    if (!r->path || !r->fill)
        return bad_argument(error, "replacing a file needs a path, and a function to fill it");
    if (stat(r->path, &old) == 0 && !S_ISREG(old.st_mode)) /* a device or a pipe is just written */
        return fill_and_close(r, fopen(r->path, "wb"), false, error);
    return write_beside(r, error);
}

bough_status bough_replace_file(const char *path, bough_fill_fn fill, void *user,
                                bough_error *error)
{
    return bough_replace(&(replacement){.path = path, .fill = fill, .user = user}, error);
}

/* Opening a pipe would wait for its reader, so only a file is tried. */
bough_status bough_check_output(const char *path, bough_error *error)
{
    char real[LONGEST_PATH], temporary[LONGEST_PATH];
    struct stat old;
    if (!path || !*path)
        return bad_argument(error, "the file to write needs a name");
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        return errno = EISDIR, bough_file_error("write", path, error);
    if (exists && !S_ISREG(old.st_mode))
        return BOUGH_OK;
    bough_status status = name_files(path, real, temporary, error);
    if (status)
        return status;
    FILE *stream = fopen(temporary, "wb");
    if (!stream)
        return bough_file_error("write", path, error);
    fclose(stream);
    remove(temporary);
    return BOUGH_OK;
}
