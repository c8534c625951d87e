/* The one rule for an output that is there already: what cannot be made again is first copied to
 * FILE.1, or to the next free number.
 *
 * A picture can be made again as long as nobody has edited it. So each one has a comment before its
 * last line, with a checksum of all that came before, which is its seal. */
#include "base/file.h"

#include <inttypes.h>

enum { SEAL_BYTES = 40, COPY_CHUNK_BYTES = 4096 };

/* What a file holds, in short. */
typedef struct digest {
    uint64_t size, hash;
    char tail[SEAL_BYTES]; /* the bytes after those that were hashed */
} digest;

/* Hashes all but the last `tail_size` bytes. */
static bough_status digest_file(const char *path, size_t tail_size, digest *d, bough_error *error)
{
    unsigned char chunk[COPY_CHUNK_BYTES];
    size_t count = 1;
    file f;
    *d = (digest){0};
    bough_status status = bough_file_open(&f, path, error);
    if (!status)
        status = bough_file_size(&f, &d->size, error);
    for (uint64_t left = d->size - min_u64(d->size, tail_size); !status && left && count;
         left -= count) {
        status = bough_file_read(&f, chunk, (size_t)min_u64(left, sizeof chunk), &count, error);
        d->hash = mix(d->hash + hash_bytes(chunk, count) + count);
    }
    if (!status)
        status = bough_file_read(&f, d->tail, tail_size, &count, error);
    bough_file_close(&f);
    return status;
}

/* NULL if the path names no picture. */
static const char *last_line_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && (strcmp(dot, ".svg") == 0 || strcmp(dot, ".SVG") == 0))
        return "</svg>\n";
    return dot && (strcmp(dot, ".dot") == 0 || strcmp(dot, ".gv") == 0) ? "}\n" : NULL;
}

/* Writes the seal and the last line, and returns their length: 0 if the path names no picture. */
static size_t write_seal(const char *path, uint64_t hash, char seal[SEAL_BYTES])
{
    const char *last = last_line_of(path);
    if (!last)
        return 0;
    return (size_t)snprintf(seal, SEAL_BYTES, "%s Bough %08" PRIx32 " %s\n%s",
                            *last == '<' ? "<!--" : "/*", (uint32_t)hash,
                            *last == '<' ? "-->" : "*/", last);
}

static bough_status copy_file(void *path, void *to, bough_error *error)
{
    char chunk[COPY_CHUNK_BYTES];
    file f;
    bough_status status = bough_file_open(&f, path, error);
    for (size_t count = 1; !status && count;)
        if (!(status = bough_file_read(&f, chunk, sizeof chunk, &count, error)))
            bough_write_file(to, chunk, count);
    bough_file_close(&f);
    return status;
}

static bough_status can_be_made_again(const char *old_path, const char *new_path, bool *can,
                                      bough_error *error)
{
    char seal[SEAL_BYTES];
    size_t seal_size = write_seal(old_path, 0, seal);
    digest old, fresh = {0};
    bough_status status = digest_file(old_path, seal_size, &old, error);
    if (!status && !seal_size)
        status = digest_file(new_path, 0, &fresh, error);
    write_seal(old_path, old.hash, seal);
    *can = old.size == 0 || (seal_size ? memcmp(old.tail, seal, seal_size) == 0
                                       : old.size == fresh.size && old.hash == fresh.hash);
    return status;
}

static bough_status keep_old_content(const char *path, uint32_t *number, bough_error *error)
{
    char ending[16], backup[LONGEST_PATH];
    bough_status status;
    do
        snprintf(ending, sizeof ending, ".%" PRIu32, ++*number);
    while (!(status = bough_file_name(backup, path, ending, error)) && bough_file_exists(backup));
    replacement copy = {.path = backup, .model = path, .fill = copy_file, .user = (void *)path};
    return status ? status : bough_replace(&copy, error);
}

static bough_status seal_picture(const char *path, const char *new_path, bough_error *error)
{
    char seal[SEAL_BYTES];
    digest d;
    file f = {0};
    bough_status status = BOUGH_OK;
    const char *last = last_line_of(path);
    if (last && !(status = digest_file(new_path, strlen(last), &d, error)) &&
        strcmp(d.tail, last) == 0 && !(status = bough_file_open_alone(&f, new_path, error)) &&
        !(status = bough_file_seek(&f, d.size - strlen(last), error)))
        status = bough_file_write(&f, seal, write_seal(path, d.hash, seal), error);
    bough_file_close(&f);
    return status;
}

static bough_status apply_rule(void *backup, const char *path, const char *new_path,
                               bough_error *error)
{
    bool is_expendable = !bough_file_exists(path);
    bough_status status = seal_picture(path, new_path, error);
    if (!status && !is_expendable)
        status = can_be_made_again(path, new_path, &is_expendable, error);
    return status || is_expendable ? status : keep_old_content(path, backup, error);
}

bough_status bough_save_file(const char *path, bough_fill_fn fill, void *user, uint32_t *backup,
                             bough_error *error)
{
    uint32_t number = 0;
    replacement r = {.path = path,
                     .fill = fill,
                     .user = user,
                     .before_renaming = apply_rule,
                     .hook_user = &number};
    bough_status status = bough_replace(&r, error);
    if (backup)
        *backup = status ? 0 : number;
    return status;
}

typedef struct contents {
    const void *bytes;
    size_t size;
} contents;

static bough_status write_contents(void *user, void *stream, bough_error *error)
{
    (void)error;
    const contents *c = user;
    bough_write_file(stream, c->bytes, c->size);
    return BOUGH_OK;
}

bough_status bough_file_replace(const char *path, const void *bytes, size_t size,
                                bough_error *error)
{
    return bough_replace_file(path, write_contents, &(contents){bytes, size}, error);
}

bough_status bough_file_save(const char *path, const void *bytes, size_t size, uint32_t *backup,
                             bough_error *error)
{
    return bough_save_file(path, write_contents, &(contents){bytes, size}, backup, error);
}
