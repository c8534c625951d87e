#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#endif

bough_status bough_folder_make(const char *path, bough_error *error)
{
    struct stat about;
    if (mkdir(path, 0777) == 0 ||
        (errno == EEXIST && stat(path, &about) == 0 && S_ISDIR(about.st_mode)))
        return BOUGH_OK;
    return bough_file_error("make the folder", path, error);
}

bough_status bough_folder_join(char path[LONGEST_PATH], const char *folder, const char *name,
                               bough_error *error)
{
    bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    if (snprintf(path, LONGEST_PATH, "%s%s%s", folder, has_slash ? "" : "/", name) < LONGEST_PATH)
        return BOUGH_OK;
    return bad_argument(error, "the name of the folder is too long");
}

bough_status bough_folder_list(const char *path, const char *ending,
                               bool (*visit)(void *user, const char *name, uint64_t size),
                               void *user, bough_error *error)
{
    DIR *listing = opendir(path);
    if (!listing)
        return bough_file_error("list", path, error);
    bool goes_on = true;
    for (const struct dirent *entry; goes_on && (entry = readdir(listing));) {
        char whole[LONGEST_PATH];
        struct stat about;
        size_t length = strlen(entry->d_name);
        if (length >= strlen(ending) &&
            strcmp(entry->d_name + length - strlen(ending), ending) == 0 &&
            !bough_folder_join(whole, path, entry->d_name, NULL) && stat(whole, &about) == 0 &&
            S_ISREG(about.st_mode))
            goes_on = visit(user, entry->d_name, (uint64_t)about.st_size);
    }
    closedir(listing);
    return goes_on ? BOUGH_OK : out_of_memory(error, "a list of files");
}
