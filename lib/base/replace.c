/* Replaces a file so that a failure, a kill or a power cut leaves either the old one or the new. */
#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define TEMPORARY_ENDING ".bough.tmp"

static bough_status fill_and_close(const replacement *r, FILE *stream, bool syncs,
                                   bough_error *error)
{
    if (!stream)
        return bough_file_error("write", r->path, error);
    bough_status status = r->fill(r->user, stream, error);
    if (fflush(stream) != 0 || ferror(stream) || (!status && syncs && !bough_system_sync(stream)))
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
    snprintf(folder, sizeof folder, "%.*s.", (int)bough_last_name_at(beside), beside);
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
    if (!status && (!bough_system_follow_links(real) ||
                    (bough_file_exists(real) && !bough_system_may_write(real))))
        status = bough_file_error("write", path, error);
    return status ? status : bough_file_name(temporary, real, ending, error);
}

static bough_status write_beside(const replacement *r, bough_error *error)
{
    char real[LONGEST_PATH], temporary[LONGEST_PATH];
    bough_status status = name_files(r->path, real, temporary, error);
    if (status)
        return status;
    remove_abandoned_files(real);
    FILE *stream = fopen(temporary, "wb");
    if (stream)
        bough_system_copy_permissions(stream, r->model ? r->model : r->path);
    status = fill_and_close(r, stream, true, error);
    if (!status && r->before_renaming)
        status = r->before_renaming(r->hook_user, r->path, temporary, error);
    if (!status && !bough_system_rename_over(temporary, real))
        status = bough_file_error("write", r->path, error);
    if (status)
        remove(temporary);
    return status;
}

bough_status bough_replace(const replacement *r, bough_error *error)
{
    if (!r->path || !r->fill)
        return bad_argument(error, "replacing a file needs a path, and a function to fill it");
    file_facts old = bough_system_facts(r->path);
    if (old.kind == DEVICE_OR_PIPE || old.kind == FOLDER) /* the first is just written */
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
    if (!path || !*path)
        return bad_argument(error, "the file to write needs a name");
    file_facts old = bough_system_facts(path);
    if (old.kind == FOLDER)
        return errno = EISDIR, bough_file_error("write", path, error);
    if (old.kind == DEVICE_OR_PIPE)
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
