/* Files, with errors that name them. */
#ifndef LIB_BASE_FILE_H
#define LIB_BASE_FILE_H

#include "base/memory.h"
#include "base/system.h"

#include <bough/reader.h>

typedef struct file {
    FILE *stream;
    const char *path; /* borrowed */
} file;

/* Opens a file to read. */
bough_status bough_file_open(file *f, const char *path, bough_error *error);

/* Opens a file to read and write, making it if need be. Fails if another process has it so. */
bough_status bough_file_open_alone(file *f, const char *path, bough_error *error);

/* Does nothing to a file that is not open. */
void bough_file_close(file *f);

/* `*count` is less than `size` only at the end of the file. */
bough_status bough_file_read(file *f, void *bytes, size_t size, size_t *count, bough_error *error);

/* Hands the bytes to the system at once, so that they outlive a kill. */
bough_status bough_file_write(file *f, const void *bytes, size_t size, bough_error *error);

/* Adds the rest of the file to the `*size` bytes in `into`, but stops once there are over `most`.
 */
bough_status bough_file_read_rest(file *f, budget *memory, buffer *into, size_t *size, size_t most,
                                  bough_error *error);

bough_status bough_file_seek(file *f, uint64_t offset, bough_error *error);

/* Cuts the file off at `size`, and goes there. */
bough_status bough_file_cut(file *f, uint64_t size, bough_error *error);

/* Of a regular file. Anything else is an error. */
bough_status bough_file_size(file *f, uint64_t *size, bough_error *error);

/* As bough_file_read, but from an offset, and past the stream's buffer. */
bough_status bough_file_read_at(const file *f, uint64_t offset, void *bytes, size_t size,
                                size_t *count, bough_error *error);

bool bough_file_exists(const char *path);
void bough_file_remove(const char *path);

/* Whether the file is there, is not empty, and begins with these bytes. */
bool bough_file_begins_with(const char *path, const void *bytes, size_t size);

/* bough_replace_file, with more to say. */
typedef struct replacement {
    const char *path;
    const char *model; /* the file whose permissions it gets; default `path` */
    bough_fill_fn fill;
    void *user;
    /* Optional: called once the new content is whole, in a temporary file. An error keeps the old.
     */
    bough_status (*before_renaming)(void *hook_user, const char *path, const char *temporary,
                                    bough_error *error);
    void *hook_user;
} replacement;

bough_status bough_replace(const replacement *r, bough_error *error);

/* Makes the folder, unless it is there. */
bough_status bough_folder_make(const char *path, bough_error *error);

/* Tells `visit` the name and size of each file in a folder whose name has this ending, until it
 * returns false for want of memory. */
bough_status bough_folder_list(const char *path, const char *ending,
                               bool (*visit)(void *user, const char *name, uint64_t size),
                               void *user, bough_error *error);

/* bough_replace_file, for bytes that are at hand. */
bough_status bough_file_replace(const char *path, const void *bytes, size_t size,
                                bough_error *error);

/* bough_save_file, likewise. */
bough_status bough_file_save(const char *path, const void *bytes, size_t size, uint32_t *backup,
                             bough_error *error);

/* `path` with an ending added. */
bough_status bough_file_name(char name[LONGEST_PATH], const char *path, const char *ending,
                             bough_error *error);

/* The path of `name` within a folder. */
bough_status bough_folder_join(char path[LONGEST_PATH], const char *folder, const char *name,
                               bough_error *error);

/* The error for a failed call on `path`, from errno. `doing` is a verb, such as "read". */
bough_status bough_file_error(const char *doing, const char *path, bough_error *error);

#endif
