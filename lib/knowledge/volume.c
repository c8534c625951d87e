#include "knowledge/volume.h"

#include <bough/reader.h>

enum { SUM_BYTES = 4, HEAD_BYTES = HEADER_BYTES + SLICE_NAME_BYTES + 7 * 8 + 2 * SUM_BYTES };

static const file_kind kind = {"BOUGHEND", "a database", 1, 0};

static size_t blocks_in(size_t body_size)
{
    return (body_size + BLOCK_BYTES - 1) / BLOCK_BYTES;
}

static uint32_t sum_of_block(const volume *v, size_t block)
{
    size_t start = block * BLOCK_BYTES;
    return checksum(v->body + start, (size_t)min_u64(BLOCK_BYTES, v->body_size - start));
}

bool bough_volume_check_block(const volume *v, size_t block)
{
    bool matches =
        sum_of_block(v, block) == get_number(v->body + v->body_size + SUM_BYTES * block, SUM_BYTES);
    atomic_store_explicit(&v->is_checked[block], matches, memory_order_relaxed);
    return matches;
}

bough_status bough_volume_damaged(const volume *v, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT, "%s is damaged; delete it, and build it again", v->path);
    return BOUGH_ERROR_INPUT;
}

static bough_status truncated(const volume *v, bough_error *error)
{
    bough_fail(error, BOUGH_ERROR_INPUT, "%s is truncated; delete it, and build it again", v->path);
    return BOUGH_ERROR_INPUT;
}

static bough_status read_head(volume *v, bough_error *error)
{
    const unsigned char *bytes = v->file.bytes;
    summary *s = &v->summary;
    if (v->file.size < HEAD_BYTES)
        return truncated(v, error);
    memcpy(s->name, bytes + HEADER_BYTES, sizeof s->name - 1);
    cursor c = {.next = bytes + HEADER_BYTES + sizeof s->name, .end = bytes + HEAD_BYTES};
    s->count = take_word(&c);
    s->wins = take_word(&c);
    s->losses = take_word(&c);
    s->draws = take_word(&c);
    s->longest_win = take_word(&c);
    uint64_t key_size = take_word(&c);
    uint64_t body_size = take_word(&c);
    uint32_t key_sum = take_number(&c, SUM_BYTES);
    if (take_number(&c, SUM_BYTES) != checksum(bytes, HEAD_BYTES - SUM_BYTES))
        return bough_volume_damaged(v, error);
    v->key_size = (size_t)min_u64(key_size, v->file.size);
    v->body_size = (size_t)min_u64(body_size, v->file.size);
    uint64_t whole =
        (uint64_t)HEAD_BYTES + v->key_size + v->body_size + SUM_BYTES * blocks_in(v->body_size);
    if (whole > v->file.size)
        return truncated(v, error);
    v->key = bytes + HEAD_BYTES;
    v->body = v->key + v->key_size;
    bool is_whole = whole == v->file.size && key_sum == checksum(v->key, v->key_size);
    return is_whole ? BOUGH_OK : bough_volume_damaged(v, error);
}

static bough_status take_memory(volume *v, budget *memory, bough_error *error)
{
    size_t blocks = blocks_in(v->body_size);
    size_t path_size = strlen(v->path) + 1;
    if (!(v->is_checked = bough_budget_take(memory, blocks + path_size)))
        return out_of_memory(error, "the database");
    v->path = memcpy((char *)v->is_checked + blocks, v->path, path_size);
    return BOUGH_OK;
}

bough_status bough_volume_open(volume *v, const char *path, const bough_game *game, budget *memory,
                               bough_error *error)
{
    *v = (volume){.path = path};
    bough_status status = bough_file_map(&v->file, path, error);
    if (status ||
        (status = bough_header_check(v->file.bytes, v->file.size, &kind, game, path, error)) ||
        (status = read_head(v, error)) || (status = take_memory(v, memory, error)))
        bough_volume_close(v, memory);
    return status;
}

void bough_volume_close(volume *v, budget *memory)
{
    bough_file_unmap(&v->file);
    bough_budget_release(memory, (void *)v->is_checked);
    *v = (volume){0};
}

typedef struct writing {
    const volume *volume;
    unsigned char head[HEAD_BYTES];
} writing;

static bough_status fill(void *user, void *stream, bough_error *error)
{
    (void)error;
    const writing *w = user;
    const volume *v = w->volume;
    bough_write_file(stream, (const char *)w->head, HEAD_BYTES);
    bough_write_file(stream, (const char *)v->key, v->key_size);
    bough_write_file(stream, (const char *)v->body, v->body_size);
    for (size_t block = 0; block < blocks_in(v->body_size); block++) {
        unsigned char sum[SUM_BYTES];
        put_number(sum, sum_of_block(v, block), SUM_BYTES);
        bough_write_file(stream, (const char *)sum, SUM_BYTES);
    }
    return BOUGH_OK;
}

bough_status bough_volume_write(const volume *v, const char *path, const bough_game *game,
                                bough_error *error)
{
    const summary *s = &v->summary;
    const uint64_t words[] = {s->count,       s->wins,     s->losses,   s->draws,
                              s->longest_win, v->key_size, v->body_size};
    writing w = {.volume = v};
    bough_header_write(w.head, &kind, kind.latest_version, game);
    memcpy(w.head + HEADER_BYTES, s->name, strlen(s->name));
    unsigned char *out = w.head + HEADER_BYTES + sizeof s->name;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        out = put_word(out, words[i]);
    out = put_number(out, checksum(v->key, v->key_size), SUM_BYTES);
    put_number(out, checksum(w.head, HEAD_BYTES - SUM_BYTES), SUM_BYTES);
    return bough_replace_file(path, fill, &w, error);
}

bough_status bough_volume_path(char path[LONGEST_PATH], const char *folder, const char *name,
                               bough_error *error)
{
    char file_name[SLICE_NAME_BYTES + sizeof VOLUME_ENDING];
    snprintf(file_name, sizeof file_name, "%s" VOLUME_ENDING, name);
    return bough_folder_join(path, folder, file_name, error);
}
