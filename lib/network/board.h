/* Where a game's board is: behind its `cells` callback, or somewhere in its state.
 *
 * Reading a board gives one byte for each place. The places run rank by rank, and some may lie
 * before the first cell or between the ranks. */
#ifndef LIB_NETWORK_BOARD_H
#define LIB_NETWORK_BOARD_H

#include "game/game.h"

enum {
    MOST_PLACES = BOUGH_MAX_CELLS,
    PLACES_ROOM = MOST_PLACES + 64, /* places are compared 64 at a time */
    LONGEST_SIDE = 255,
    MOST_FOUND_KINDS = 16,
    MOST_BITBOARDS = 8,
    SYMMETRIES = 8
};

/* The values are those in files. */
typedef enum board_source { NO_BOARD, IN_CELLS, IN_BYTES, IN_BITBOARDS } board_source;

/* The bits of a symmetry's number. The flips come first. */
enum { FLIPS_FILES = 1, FLIPS_RANKS = 2, TRANSPOSES = 4 };

typedef struct board_layout {
    board_source source;
    uint32_t offset;    /* in the state, of the first place's byte, or of the first bitboard */
    uint32_t step;      /* bytes from one place to the next, or from one bitboard to the next */
    uint32_t bitboards; /* each gives one bit of a place's byte */
    uint32_t lead;      /* places before the first cell */
    uint32_t width, height, stride;
    uint32_t symmetries; /* a bit for each one that the rules respect */
    uint32_t kinds;
    uint8_t
        values[MOST_FOUND_KINDS]; /* the byte of each kind; `cells` gives the kinds themselves */
} board_layout;

static inline size_t places_of(const board_layout *b)
{
    return b->source ? b->lead + (b->height - 1) * b->stride + b->width : 0;
}

static inline size_t place_at(const board_layout *b, int x, int y)
{
    return b->lead + (size_t)y * b->stride + (size_t)x;
}

/* Turns a point about the origin. */
static inline void apply_symmetry(int symmetry, int *x, int *y)
{
    int across = symmetry & FLIPS_FILES ? -*x : *x;
    int up = symmetry & FLIPS_RANKS ? -*y : *y;
    *x = symmetry & TRANSPOSES ? up : across;
    *y = symmetry & TRANSPOSES ? across : up;
}

/* The board of a game with `cells`, as yet without symmetries. */
board_layout bough_board_of_cells(const bough_game *game);

/* Whether the layout can be read from this game's states. */
bool bough_board_fits(const board_layout *b, const bough_game *game);

/* `places` has PLACES_ROOM bytes. Only `cells` heeds the viewer. */
void bough_read_board(const board_layout *b, const bough_game *game, const void *state, int viewer,
                      uint8_t *places);

#endif
