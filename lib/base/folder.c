#include "base/file.h"

#include <errno.h>

bough_status bough_folder_make(const char *path, bough_error *error)
{
    if (bough_system_make_folder(path) ||
        (errno == EEXIST && bough_system_facts(path).kind == FOLDER))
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

typedef struct folder_listing {
    const char *path, *ending;
    bool (*visit)(void *user, const char *name, uint64_t size);
    void *user;
    bool goes_on;
} folder_listing;

static bool visit_if_wanted(void *user, const char *name)
{
    folder_listing *l = user;
    char whole[LONGEST_PATH];
    size_t length = strlen(name);
    if (length < strlen(l->ending) || strcmp(name + length - strlen(l->ending), l->ending) != 0 ||
        bough_folder_join(whole, l->path, name, NULL))
        return true;
    file_facts facts = bough_system_facts(whole);
    return l->goes_on = facts.kind != REGULAR_FILE || l->visit(l->user, name, facts.size);
}

bough_status bough_folder_list(const char *path, const char *ending,
                               bool (*visit)(void *user, const char *name, uint64_t size),
                               void *user, bough_error *error)
{
    folder_listing l = {path, ending, visit, user, true};
    if (!bough_system_list_folder(path, visit_if_wanted, &l))
        return bough_file_error("list", path, error);
    return l.goes_on ? BOUGH_OK : out_of_memory(error, "a list of files");
}
