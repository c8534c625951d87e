#include "learn/data.h"

#include <inttypes.h>

const file_kind bough_data_kind = {"BOUGHDAT", "self-play data", WHOLE_GAMES, FEATURE_LISTS};

void bough_block_seal(block *b)
{
    unsigned char *bytes = b->bytes.data;
    size_t size = b->size - BLOCK_HEADER_BYTES;
    put_number(bytes, (uint32_t)size, 4);
    put_number(bytes + 4, checksum(bytes, 4), 4);
    put_number(bytes + 8, checksum(bytes + BLOCK_HEADER_BYTES, size), 4);
}

typedef enum finding { A_GAME, A_HEADER, A_TORN_END, DAMAGE } finding;

/* One look at what stands at a file's offset. */
typedef struct look {
    data_file *d;
    unsigned char head[HEADER_BYTES];
    size_t head_size;
    finding found;
} look;

static bough_status read_head(look *l, size_t size, bough_error *error)
{
    size_t count;
    bough_status status =
        bough_file_read(&l->d->file, l->head + l->head_size, size - l->head_size, &count, error);
    l->head_size += count;
    return status;
}

static bool begins_header(const look *l)
{
    return l->head_size >= MAGIC_BYTES && memcmp(l->head, bough_data_kind.magic, MAGIC_BYTES) == 0;
}

static bool begins_block(const look *l)
{
    return get_number(l->head, 4) <= LARGEST_BLOCK_BYTES &&
           checksum(l->head, 4) == get_number(l->head + 4, 4);
}

static bough_status read_header(look *l, const bough_game *game, bough_error *error)
{
    bough_status status = read_head(l, HEADER_BYTES, error);
    if (status || (status = bough_header_check(l->head, l->head_size, &bough_data_kind, game,
                                               l->d->file.path, error)))
        return status;
    l->d->version = header_version(l->head);
    l->found = A_HEADER;
    return BOUGH_OK;
}

static bough_status read_block(look *l, block *b, budget *memory, bough_error *error)
{
    size_t size = get_number(l->head, 4);
    size_t count;
    b->size = BLOCK_HEADER_BYTES;
    unsigned char *body = block_room(b, memory, size);
    if (!body)
        return out_of_memory(error, "a game of self-play");
    bough_status status = bough_file_read(&l->d->file, body, size, &count, error);
    b->size += count;
    l->found = count < size ? A_TORN_END : DAMAGE;
    if (count == size && checksum(body, size) == get_number(l->head + 8, 4))
        l->found = A_GAME;
    return status;
}

/* Goes on a byte at a time until something whole begins. */
static bough_status find_next(look *l, const bough_game *game, block *b, budget *memory,
                              bough_error *error)
{
    data_file *d = l->d;
    for (bough_status status;; d->offset++) {
        if ((status = read_head(l, BLOCK_HEADER_BYTES, error)))
            return status;
        if (!d->version || begins_header(l)) {
            if ((status = read_header(l, game, error)) != BOUGH_ERROR_INPUT || !d->is_own)
                return status;
            d->version = WHOLE_GAMES;
            l->head_size = 0;
            if ((status = bough_file_seek(&d->file, d->offset + 1, error)))
                return status;
            continue;
        }
        if (l->head_size < BLOCK_HEADER_BYTES)
            return BOUGH_END;
        if (!begins_block(l)) {
            memmove(l->head, l->head + 1, --l->head_size);
            continue;
        }
        finding before = l->found;
        if ((status = read_block(l, b, memory, error)) || l->found == A_GAME)
            return status;
        l->found = before == DAMAGE ? DAMAGE : l->found;
        l->head_size = 0;
        if ((status = bough_file_seek(&d->file, d->offset + 1, error)))
            return status;
    }
}

static void skip_from(data_file *d, uint64_t from)
{
    if (!d->skipped)
        d->first_skipped = from;
    d->skipped += d->offset - from;
}

bough_status bough_data_read(data_file *d, const bough_game *game, block *b, budget *memory,
                             bough_error *error)
{
    for (;;) {
        look l = {.d = d};
        uint64_t from = d->offset;
        bough_status status = find_next(&l, game, b, memory, error);
        if (status == BOUGH_END)
            d->offset = l.found == A_TORN_END || d->offset == from ? from : d->offset + l.head_size;
        skip_from(d, from);
        if (status)
            return status;
        d->offset += l.found == A_GAME ? b->size : HEADER_BYTES;
        if (l.found == A_GAME)
            return BOUGH_OK;
    }
}

void bough_data_note_damage(const data_file *d, bough_note_fn on_note, void *user)
{
    if (d->skipped)
        bough_note(on_note, user,
                   "%s: skipped %" PRIu64 " bytes that hold no whole game, from byte %" PRIu64
                   " on",
                   d->file.path, d->skipped, d->first_skipped);
}
