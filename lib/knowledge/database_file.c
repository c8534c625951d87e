#include "knowledge/database_file.h"

#include "base/layout.h"

enum {
    SUM_BYTES = 4,
    FIRST_HEAD_BYTES = HEADER_BYTES + SLICE_NAME_BYTES + 7 * 8 + 2 * SUM_BYTES, /* in version 1 */
    HEAD_BYTES = FIRST_HEAD_BYTES + 2 * 8,
    LARGEST_KEY = 1 << 17,
    SMALL_BODY = 256 << 10 /* is read at once, since a process may have only so many files open */
};

static const file_kind kind = {"BOUGHEND", "a database", 2, 0};

static size_t blocks_in(size_t body_size)
{
    return (body_size + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static uint32_t sum_of_block(const database_file *f, size_t block)
{
    size_t start = block * BLOCK_BYTES;
    return checksum(f->body + start, (size_t)min_u64(BLOCK_BYTES, f->body_size - start));
}

bough_status bough_database_file_damaged(const database_file *f, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT,
               "%s is damaged, or has changed since it was opened; delete it, and build it again",
               f->path);
    return BOUGH_ERROR_INPUT;
}

bough_status bough_database_file_disagrees(const database_file *f, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT,
               "%s is for another game, or is wrong: it disagrees with the game's rules", f->path);
    return BOUGH_ERROR_INPUT;
}

static bough_status truncated(const database_file *f, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT, "%s is truncated; delete it, and build it again", f->path);
    return BOUGH_ERROR_INPUT;
}

static bough_status read_exactly(const database_file *f, uint64_t offset, void *bytes, size_t size,
                                 bough_error *error)
{
    size_t count;
    bough_status status = bough_file_read_at(&f->file, offset, bytes, size, &count, error);
    return status || count == size ? status : truncated(f, error);
}

static bough_status load_block(const database_file *f, size_t block, bough_error *error)
{
    size_t start = block * BLOCK_BYTES;
    size_t size = (size_t)min_u64(BLOCK_BYTES, f->body_size - start);
    bough_status status = BOUGH_OK;
    if (f->file.stream)
        status = read_exactly(f, f->body_offset + start, f->body + start, size, error);
    if (!status && sum_of_block(f, block) != get_number(f->sums + SUM_BYTES * block, SUM_BYTES))
        status = bough_database_file_damaged(f, error);
    store_release(&f->is_checked[block], !status);
    return status;
}

bough_status bough_database_file_read_block(const database_file *f, size_t block,
                                            bough_error *error)
{
    bough_mutex_lock(f->lock);
    bough_status status = f->is_checked[block] ? BOUGH_OK : load_block(f, block, error);
    bough_mutex_unlock(f->lock);
    return status;
}

/* Hashes are spread evenly, so the search can aim at where one should lie (interpolation search).
 * Every other step halves the range, in case they are not. */
bough_status bough_database_file_find(const database_file *f, uint64_t wanted, size_t size,
                                      const unsigned char **entry, bough_error *error)
{
    uint64_t least = 0;
    uint64_t most = UINT64_MAX;
    for (uint64_t low = 0, high = f->summary.count, steps = 0; low < high; steps++) {
        uint64_t aim = ((wanted - least) >> 32) * (high - low) / (((most - least) >> 32) + 1);
        size_t at = (size_t)(low + (steps > 4 && steps % 2 ? (high - low) / 2 : aim));
        bough_status status = fetch_bytes(f, at * size, at * size + size - 1, error);
        *entry = f->body + at * size;
        uint64_t found = status ? wanted : little_endian_word(*entry);
        if (found == wanted)
            return status;
        *(found < wanted ? &low : &high) = at + (found < wanted);
        *(found < wanted ? &least : &most) = found;
    }
    return BOUGH_END;
}

static bough_status read_database_head(database_file *f, const bough_game *game, uint32_t *key_sum,
                                       bough_error *error)
{
    unsigned char head[HEAD_BYTES];
    size_t count;
    summary *s = &f->summary;
    bough_status status = bough_file_read_at(&f->file, 0, head, sizeof head, &count, error);
    if (status || (status = bough_header_check(head, count, &kind, game, f->path, error)))
        return status;
    size_t head_size = header_version(head) == 1 ? FIRST_HEAD_BYTES : HEAD_BYTES;
    if (count < head_size)
        return truncated(f, error);
    memcpy(s->name, head + HEADER_BYTES, sizeof s->name - 1);
    cursor c = {.next = head + HEADER_BYTES + sizeof s->name, .end = head + head_size};
    s->count = take_word(&c);
    s->wins = take_word(&c);
    s->losses = take_word(&c);
    s->draws = take_word(&c);
    s->longest_win = take_word(&c);
    uint64_t key_size = min_u64(take_word(&c), f->file_size);
    uint64_t body_size = min_u64(take_word(&c), f->file_size);
    s->start = head_size == HEAD_BYTES ? take_word(&c) : 0;
    s->fingerprint = head_size == HEAD_BYTES ? take_word(&c) : 0;
    *key_sum = take_number(&c, SUM_BYTES);
    if (take_number(&c, SUM_BYTES) != checksum(head, head_size - SUM_BYTES))
        return bough_database_file_damaged(f, error);
    if (body_size > SIZE_MAX / 2)
        return out_of_memory(error, f->path);
    f->key_size = (size_t)key_size;
    f->body_size = (size_t)body_size;
    f->body_offset = head_size + key_size;
    uint64_t whole = f->body_offset + body_size + SUM_BYTES * blocks_in(f->body_size);
    if (whole > f->file_size)
        return truncated(f, error);
    return whole == f->file_size && key_size <= LARGEST_KEY ? BOUGH_OK
                                                            : bough_database_file_damaged(f, error);
}

static void lay_out_database_file(database_file *f, layout *l, char **path)
{
    f->lock = carve(l, sizeof *f->lock);
    f->key = carve(l, f->key_size);
    f->sums = carve(l, SUM_BYTES * blocks_in(f->body_size));
    f->is_checked = carve(l, blocks_in(f->body_size));
    *path = carve(l, strlen(f->path) + 1);
}

/* The body stands in for the system's own cache of the file, and like that it is outside the
 * caller's allocator and limit. Only the blocks that are read take up memory. */
static bough_status take_memory(database_file *f, budget *memory, bough_error *error)
{
    layout measured = {0};
    char *path;
    lay_out_database_file(f, &measured, &path);
    lay_out_database_file(f, &(layout){.block = bough_budget_take(memory, measured.used)}, &path);
    if (!f->lock)
        return out_of_memory(error, "the database");
    bough_mutex_init(f->lock);
    f->path = f->file.path = memcpy(path, f->path, strlen(f->path));
    f->body = bough_resize(NULL, NULL, 0, f->body_size + 1);
    return f->body ? BOUGH_OK : out_of_memory(error, f->path);
}

static bough_status read_all_but_body(database_file *f, const bough_game *game, budget *memory,
                                      bough_error *error)
{
    uint32_t key_sum = 0;
    bough_status status = bough_file_size(&f->file, &f->file_size, error);
    if (status || (status = read_database_head(f, game, &key_sum, error)) ||
        (status = take_memory(f, memory, error)) ||
        (status = read_exactly(f, f->body_offset - f->key_size, f->key, f->key_size, error)))
        return status;
    if (key_sum != checksum(f->key, f->key_size))
        return bough_database_file_damaged(f, error);
    return read_exactly(f, f->body_offset + f->body_size, f->sums,
                        SUM_BYTES * blocks_in(f->body_size), error);
}

bough_status bough_database_file_open(database_file *f, const char *path, const bough_game *game,
                                      budget *memory, bough_error *error)
{
    *f = (database_file){.path = path};
    bough_status status = bough_file_open(&f->file, path, error);
    if (!status && !(status = read_all_but_body(f, game, memory, error)) &&
        f->body_size <= SMALL_BODY) {
        status = read_exactly(f, f->body_offset, f->body, f->body_size, error);
        bough_file_close(&f->file);
    }
    if (status)
        bough_database_file_close(f, memory);
    return status;
}

void bough_database_file_close(database_file *f, budget *memory)
{
    bough_file_close(&f->file);
    bough_resize(NULL, f->body, f->body_size + 1, 0);
    if (f->lock)
        bough_mutex_destroy(f->lock);
    bough_budget_release(memory, f->lock);
    *f = (database_file){0};
}

typedef struct writing {
    const database_file *file;
    unsigned char head[HEAD_BYTES];
} writing;

static bough_status write_database_file(void *user, void *stream, bough_error *error)
{
    (void)error;
    const writing *w = user;
    const database_file *f = w->file;
    bough_write_file(stream, (const char *)w->head, HEAD_BYTES);
    bough_write_file(stream, (const char *)f->key, f->key_size);
    bough_write_file(stream, (const char *)f->body, f->body_size);
    for (size_t block = 0; block < blocks_in(f->body_size); block++) {
        unsigned char sum[SUM_BYTES];
        put_number(sum, sum_of_block(f, block), SUM_BYTES);
        bough_write_file(stream, (const char *)sum, SUM_BYTES);
    }
    return BOUGH_OK;
}

bough_status bough_database_file_write(const database_file *f, const char *path,
                                       const bough_game *game, bough_error *error)
{
    const summary *s = &f->summary;
    const uint64_t words[] = {s->count,    s->wins,      s->losses, s->draws,      s->longest_win,
                              f->key_size, f->body_size, s->start,  s->fingerprint};
    writing w = {.file = f};
    bough_header_write(w.head, &kind, kind.latest_version, game);
    memcpy(w.head + HEADER_BYTES, s->name, strlen(s->name));
    unsigned char *out = w.head + HEADER_BYTES + sizeof s->name;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        out = put_word(out, words[i]);
    out = put_number(out, checksum(f->key, f->key_size), SUM_BYTES);
    put_number(out, checksum(w.head, HEAD_BYTES - SUM_BYTES), SUM_BYTES);
    return bough_replace_file(path, write_database_file, &w, error);
}

bough_status bough_database_file_path(char path[LONGEST_PATH], const char *folder, const char *name,
                                      bough_error *error)
{
    char file_name[SLICE_NAME_BYTES + sizeof DATABASE_EXTENSION];
    snprintf(file_name, sizeof file_name, "%s" DATABASE_EXTENSION, name);
    return bough_folder_join(path, folder, file_name, error);
}
