#include "network/board.h"

#include "base/bytes.h"

board_layout bough_board_of_cells(const bough_game *game)
{
    return (board_layout){.source = IN_CELLS,
                          .width = game->board_width,
                          .height = game->board_height,
                          .stride = game->board_width,
                          .symmetries = 1,
                          .kinds = game->cell_kinds};
}

bool bough_board_fits(const board_layout *b, const bough_game *game)
{
    if (b->width - 1 >= LONGEST_SIDE || b->height - 1 >= LONGEST_SIDE || b->stride < b->width ||
        b->stride > MOST_PLACES || b->lead > MOST_PLACES || places_of(b) > MOST_PLACES ||
        b->symmetries >> SYMMETRIES)
        return false;
    if (b->source == IN_CELLS)
        return game->cells && b->width == game->board_width && b->height == game->board_height &&
               b->kinds == game->cell_kinds && b->stride == b->width && !b->lead;
    uint64_t last_byte = b->source == IN_BYTES
                             ? (uint64_t)b->step * (places_of(b) - 1)
                             : (uint64_t)b->step * (b->bitboards - 1) + (places_of(b) - 1) / 8;
    return (b->source == IN_BYTES ||
            (b->source == IN_BITBOARDS && b->bitboards - 1 < MOST_BITBOARDS)) &&
           b->kinds - 1 < MOST_FOUND_KINDS && b->offset + last_byte < game->state_size;
}

/* Each bit goes to the lowest bit of a byte of its own. */
static uint64_t spread_bits(unsigned char bits)
{
    uint64_t apart = bits * (uint64_t)0x0101010101010101 & 0x8040201008040201;
    return (apart + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
}

static void read_bitboards(const board_layout *b, const unsigned char *first, uint8_t *places)
{
    for (size_t at = 0, count = places_of(b); at < count; at += 8) {
        uint64_t eight = 0;
        for (size_t i = 0; i < b->bitboards; i++)
            eight |= spread_bits(first[i * b->step + at / 8]) << i;
        eight = little_endian_word((const unsigned char *)&eight);
        memcpy(places + at, &eight, sizeof eight);
    }
}

void bough_read_board(const board_layout *b, const bough_game *game, const void *state, int viewer,
                      uint8_t *places)
{
    const unsigned char *first = (const unsigned char *)state + b->offset;
    if (b->source == IN_CELLS)
        game->cells(game->user, state, viewer, places);
    else if (b->source == IN_BITBOARDS)
        read_bitboards(b, first, places);
    else if (b->step == 1)
        memcpy(places, first, places_of(b));
    else
        for (size_t at = 0, count = places_of(b), step = b->step; at < count; at++)
            places[at] = first[at * step];
}
