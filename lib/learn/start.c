/* How a file of whole games names the state that one starts from. */
#include "base/system.h"
#include "learn/whole_game.h"

/* A state may point to constant data, which lies elsewhere in another process. So its bytes are
 * followed by the places of the words that were addresses in the writer's own start, and how far a
 * deal has moved each. A reader works those words out from its own start. That also restores a
 * number which only looked like an address. AS_CHANGES is only read. */
enum { AS_BYTES, AS_TEXT, AS_CHANGES, AS_BYTES_WITH_ADDRESSES };

static uintptr_t pointer_at(const void *state, uint32_t offset)
{
    uintptr_t word;
    memcpy(&word, (const char *)state + offset, sizeof word);
    return word;
}

/* An address is past the first page and has at most 48 bits, under a byte that some systems use as
 * a tag. The system knows the rest. */
static bool is_address(uintptr_t word)
{
    uint64_t untagged = (uint64_t)word << 8 >> 8;
    return untagged >= 4096 && untagged >> 48 == 0 && bough_is_mapped((uintptr_t)untagged);
}

/* Tells this process from others, in which the same addresses mean something else. */
static uint64_t address_space(const bough_game *game)
{
    return mix(mix((uint64_t)bough_process() << 32 | bough_host_hash()) + (uintptr_t)game->moves);
}

static unsigned char *put_addresses(unsigned char *out, const replayer *r, const void *state)
{
    out = put_word(out, address_space(r->game));
    for (uint32_t at = 0; at + sizeof(void *) <= r->game->state_size; at += sizeof(void *)) {
        uintptr_t before = pointer_at(r->start, at);
        uintptr_t after = pointer_at(state, at);
        if (is_address(before) && is_address(after))
            out = put_word(put_varint(out, at + 1), after - before);
    }
    return put_varint(out, 0);
}

static bough_status needs_start(const char *source, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "%s needs bough_training.start, since the state that its games were played "
                      "from seems to hold a pointer",
                      source);
}

static bough_status take_addresses(const replayer *r, cursor *c, const char *source,
                                   bough_error *error)
{
    bool are_valid = take_word(c) == address_space(r->game);
    for (uint32_t place; (place = take_varint(c));) {
        if (place - 1 + (uint64_t)sizeof(void *) > r->game->state_size)
            return BOUGH_END;
        uintptr_t word = (uintptr_t)take_word(c);
        if (r->start) {
            word += pointer_at(r->start, place - 1);
            memcpy((char *)r->state + place - 1, &word, sizeof word);
        } else if (!are_valid) {
            return needs_start(source, error);
        }
    }
    return BOUGH_OK;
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

bough_status bough_write_start(const replayer *r, const void *start, block *b, budget *memory,
                               bough_error *error)
{
    const bough_game *game = r->game;
    int size = (int)game->state_size;
    uint32_t kind = AS_BYTES_WITH_ADDRESSES;
    if (game->state_from_text) {
        kind = AS_TEXT;
        size = game->state_text(game->user, start, BOUGH_FOR_MACHINES, r->start_text,
                                LONGEST_START_TEXT);
        if (size <= 0 || size >= LONGEST_START_TEXT)
            return bough_game_bad_return("state_text", size, error);
        start = r->start_text;
    }
    unsigned char *out = block_room(b, memory, 16 + 5 * (size_t)size);
    if (!out)
        return out_of_memory(error, "a game of self-play");
    out = pack(put_number(out, kind, 1), start, (uint32_t)size);
    unsigned char *end = kind == AS_TEXT ? out : put_addresses(out, r, start);
    if (end == out + sizeof(uint64_t) + 1) { /* it has none */
        ((unsigned char *)b->bytes.data)[b->size] = AS_BYTES;
        end = out;
    }
    block_ends_at(b, end);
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
    if (kind == AS_TEXT || kind > AS_BYTES_WITH_ADDRESSES ||
        unpack(c, r->state, game->state_size) != game->state_size)
        return BOUGH_END;
    if (kind == AS_BYTES_WITH_ADDRESSES)
        return take_addresses(r, c, source, error);
    if (kind == AS_CHANGES && !r->start)
        return needs_start(source, error);
    for (size_t i = 0; kind == AS_CHANGES && i < game->state_size; i++)
        ((unsigned char *)r->state)[i] ^= ((const unsigned char *)r->start)[i];
    return BOUGH_OK;
}
