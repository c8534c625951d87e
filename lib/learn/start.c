/* How a file of whole games names the state that one starts from. */
#include "learn/whole_game.h"

enum { AS_BYTES, AS_TEXT, AS_CHANGES };

/* A state may point to constant data, which lies elsewhere in another process. An address is past
 * the first page and has at most 48 bits, under a byte that some systems use as a tag. */
bool bough_can_name_start(const bough_game *game, const void *start)
{
    if (game->state_from_text || game->state_size % sizeof(void *) != 0)
        return true;
    for (size_t at = 0; at < game->state_size; at += sizeof(void *)) {
        uintptr_t word;
        memcpy(&word, (const char *)start + at, sizeof word);
        uint64_t untagged = (uint64_t)word << 8 >> 8;
        if (untagged >= 4096 && untagged >> 48 == 0)
            return false;
    }
    return true;
}

/* Boards are mostly empty, so two equal bytes are followed by the count of any more. */
static unsigned char *pack(unsigned char *out, const unsigned char *bytes, uint32_t size)
{
    out = put_varint(out, size);
    for (uint32_t at = 0, run; at < size; at += run) {
        for (run = 1; at + run < size && bytes[at + run] == bytes[at];)
            run++;
        *out++ = bytes[at];
        if (run > 1) {
            *out++ = bytes[at];
            out = put_varint(out, run - 2);
        }
    }
    return out;
}

/* Returns the size, or 0 if that is more than `capacity`. */
static uint32_t unpack(cursor *c, unsigned char *bytes, uint32_t capacity)
{
    uint32_t size = take_varint(c);
    for (uint32_t at = 0; size <= capacity && at < size; at++) {
        bytes[at] = (unsigned char)take_number(c, 1);
        if (at == 0 || bytes[at] != bytes[at - 1])
            continue;
        for (uint32_t more = take_varint(c); more > 0 && at + 1 < size; more--, at++)
            bytes[at + 1] = bytes[at];
    }
    return size <= capacity ? size : 0;
}

static void *toggle_changes(const replayer *r, const void *state)
{
    unsigned char *out = r->state;
    for (size_t i = 0; i < r->game->state_size; i++)
        out[i] = ((const unsigned char *)state)[i] ^ ((const unsigned char *)r->start)[i];
    return out;
}

bough_status bough_write_start(const replayer *r, const void *start, block *b, budget *memory,
                               bough_error *error)
{
    const bough_game *game = r->game;
    int size = (int)game->state_size;
    uint32_t kind = AS_BYTES;
    if (game->state_from_text) {
        kind = AS_TEXT;
        size = game->state_text(game->user, start, BOUGH_FOR_MACHINES, r->start_text,
                                LONGEST_START_TEXT);
        if (size <= 0 || size >= LONGEST_START_TEXT)
            return bough_game_bad_return("state_text", size, error);
        start = r->start_text;
    } else if (!bough_can_name_start(game, r->start)) {
        kind = AS_CHANGES;
        start = toggle_changes(r, start);
    }
    unsigned char *out = block_room(b, memory, 1 + LONGEST_VARINT + 2 * (size_t)size);
    if (!out)
        return out_of_memory(error, "a game of self-play");
    block_ends_at(b, pack(put_number(out, kind, 1), start, (uint32_t)size));
    return BOUGH_OK;
}

bough_status bough_read_start(const replayer *r, cursor *c, const char *source, bough_error *error)
{
    const bough_game *game = r->game;
    uint32_t kind = take_number(c, 1);
    if (kind == AS_TEXT && game->state_from_text) {
        r->start_text[unpack(c, (unsigned char *)r->start_text, LONGEST_START_TEXT - 1)] = '\0';
        return game->state_from_text(game->user, r->state, r->start_text) != 0 ? BOUGH_END
                                                                               : BOUGH_OK;
    }
    if ((kind != AS_BYTES && kind != AS_CHANGES) ||
        unpack(c, r->state, game->state_size) != game->state_size)
        return BOUGH_END;
    if (kind == AS_CHANGES && !r->start)
        return bough_fail(
            error, BOUGH_ERROR_ARGUMENT,
            "%s needs bough_training.start: the state that its games were played from", source);
    if (kind == AS_CHANGES)
        toggle_changes(r, r->state);
    return BOUGH_OK;
}
