#include "learn/data.h"

#include <inttypes.h>

const file_kind bough_data_kind = {"BOUGHDAT", "self-play data", 1};

void bough_block_begin(block *b, size_t plane_count)
{
    *b = (block){.bytes = b->bytes,
                 .size = BLOCK_HEADER_BYTES,
                 .next = BLOCK_HEADER_BYTES,
                 .plane_count = plane_count};
}

bool bough_block_add(block *b, budget *memory, const example *e)
{
    size_t longest = 3 + 4 * (1 + b->plane_count * PLANE_BITS);
    if (b->size + longest > LARGEST_BLOCK_BYTES)
        return true; /* the rest of so long a game is left out */
    if (!buffer_fit(memory, &b->bytes, b->size + longest))
        return false;
    unsigned char *start = (unsigned char *)b->bytes.data + b->size;
    unsigned char *out = put_number(put_number(start, (uint32_t)e->mover, 1), e->expected, 2);
    for (int player = 0; player < 2; player++) {
        unsigned char *list = out += 2;
        for (size_t plane = 0; plane < b->plane_count; plane++)
            for (uint64_t bits = e->planes[player][plane] ^ b->last.planes[player][plane]; bits;
                 bits &= bits - 1)
                out = put_number(out,
                                 (uint32_t)(plane * PLANE_BITS + (size_t)__builtin_ctzll(bits)), 2);
        put_number(list - 2, (uint32_t)(out - list) / 2, 2);
    }
    b->size += (size_t)(out - start);
    b->last = *e;
    return true;
}

void bough_block_seal(block *b, int first_players_half_points)
{
    unsigned char *bytes = b->bytes.data;
    for (size_t at = b->next; bough_block_next(b); at = b->next)
        bytes[at] |= (unsigned char)(2 * (bytes[at] ? 2 - first_players_half_points
                                                    : first_players_half_points));
    size_t size = b->size - BLOCK_HEADER_BYTES;
    put_number(bytes, (uint32_t)size, 4);
    put_number(bytes + 4, checksum(bytes, 4), 4);
    put_number(bytes + 8, checksum(bytes + BLOCK_HEADER_BYTES, size), 4);
}

/* Past the end it gives 0, and `next` then shows that the block was short. */
static uint32_t take(block *b, int size)
{
    b->next += (size_t)size;
    return b->next > b->size ? 0
                             : get_number((unsigned char *)b->bytes.data + b->next - size, size);
}

bool bough_block_next(block *b)
{
    example *e = &b->last;
    uint32_t first = take(b, 1);
    e->mover = (int)(first & 1);
    e->half_points = (int)(first / 2 % 3);
    e->expected = take(b, 2);
    for (int player = 0; player < 2; player++)
        for (uint32_t count = take(b, 2); count > 0 && b->next <= b->size; count--) {
            uint32_t feature = take(b, 2);
            e->planes[player][feature / PLANE_BITS % b->plane_count] ^= (uint64_t)1
                                                                        << feature % PLANE_BITS;
        }
    return b->next <= b->size;
}

bough_status bough_data_begin(data_file *d, const bough_game *game, bough_error *error)
{
    unsigned char header[HEADER_BYTES];
    d->offset = fread(header, 1, sizeof header, d->file);
    if (ferror(d->file))
        return bough_file_error("read", d->path, error);
    return bough_header_check(header, (size_t)d->offset, &bough_data_kind, game, d->path, error);
}

static bough_status corrupt(const data_file *d, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_INPUT, "%s is corrupt at byte %" PRIu64, d->path,
                      d->offset);
}

bough_status bough_data_read(data_file *d, const bough_game *game, block *b, budget *memory,
                             bough_error *error)
{
    unsigned char header[BLOCK_HEADER_BYTES];
    bough_block_begin(b, game->plane_count);
    if (fread(header, 1, sizeof header, d->file) < sizeof header)
        return ferror(d->file) ? bough_file_error("read", d->path, error) : BOUGH_END;
    size_t size = get_number(header, 4);
    /* A damaged size must not pass for a torn end, or continuing would cut good games off. */
    if (size > LARGEST_BLOCK_BYTES || checksum(header, 4) != get_number(header + 4, 4))
        return corrupt(d, error);
    if (!buffer_fit(memory, &b->bytes, b->size + size))
        return out_of_memory(error, "a game of self-play");
    unsigned char *body = (unsigned char *)b->bytes.data + BLOCK_HEADER_BYTES;
    if (fread(body, 1, size, d->file) < size)
        return ferror(d->file) ? bough_file_error("read", d->path, error) : BOUGH_END;
    if (checksum(body, size) != get_number(header + 8, 4))
        return corrupt(d, error);
    b->size += size;
    d->offset += b->size;
    return BOUGH_OK;
}
