/* The boards, and the table of what differs between the variants.
 *
 * Only the dark squares have bits, row by row from the top, with one unused bit after every second
 * row. Then each diagonal is the same shift on every square, by `width` or `width + 1`, and a step
 * off the side lands on an unused bit. The Italian board is the mirror image of the English one,
 * which only its notation notices. */
#ifndef GAMES_CHECKERS_RULES_H
#define GAMES_CHECKERS_RULES_H

#include "common/bits.h"

#include <bough/checkers.h>

enum { WHITE, BLACK };
enum { VARIANTS = BOUGH_CHECKERS_ITALIAN + 1, DIRECTIONS = 4 };

typedef struct board {
    int width; /* dark squares in a row */
    bitboard all, centre, edges, long_diagonal, double_corners;
    bitboard home[2];
    bitboard row_bits[4]; /* the rows whose number from the top has this bit set */
} board;

/* clang-format off */
#define AT8(square) (1ULL << ((square) - 1 + ((square) - 1) / 8))
#define AT10(square) (1ULL << ((square) - 1 + ((square) - 1) / 10))
#define ROW8(row) (15 * AT8(4 * (row) + 1))
#define ROW10(row) (31 * AT10(5 * (row) + 1))

static const board small_board = {
    .width = 4,
    .all = ROW8(0) | ROW8(1) | ROW8(2) | ROW8(3) | ROW8(4) | ROW8(5) | ROW8(6) | ROW8(7),
    .centre = AT8(14) | AT8(15) | AT8(18) | AT8(19),
    .edges = ROW8(0) | ROW8(7) | AT8(5) | AT8(12) | AT8(13) | AT8(20) | AT8(21) | AT8(28),
    .long_diagonal = AT8(4) | AT8(8) | AT8(11) | AT8(15) | AT8(18) | AT8(22) | AT8(25) | AT8(29),
    .double_corners = AT8(1) | AT8(5) | AT8(28) | AT8(32),
    .home = {ROW8(7), ROW8(0)},
    .row_bits = {ROW8(1) | ROW8(3) | ROW8(5) | ROW8(7), ROW8(2) | ROW8(3) | ROW8(6) | ROW8(7),
                 ROW8(4) | ROW8(5) | ROW8(6) | ROW8(7), 0},
};

static const board large_board = {
    .width = 5,
    .all = ROW10(0) | ROW10(1) | ROW10(2) | ROW10(3) | ROW10(4) | ROW10(5) | ROW10(6) | ROW10(7) |
           ROW10(8) | ROW10(9),
    .centre = AT10(22) | AT10(23) | AT10(28) | AT10(29),
    .edges = ROW10(0) | ROW10(9) | AT10(6) | AT10(15) | AT10(16) | AT10(25) | AT10(26) | AT10(35) |
             AT10(36) | AT10(45),
    .long_diagonal = AT10(5) | AT10(10) | AT10(14) | AT10(19) | AT10(23) | AT10(28) | AT10(32) |
                     AT10(37) | AT10(41) | AT10(46),
    .double_corners = AT10(1) | AT10(6) | AT10(45) | AT10(50),
    .home = {ROW10(9), ROW10(0)},
    .row_bits = {ROW10(1) | ROW10(3) | ROW10(5) | ROW10(7) | ROW10(9),
                 ROW10(2) | ROW10(3) | ROW10(6) | ROW10(7),
                 ROW10(4) | ROW10(5) | ROW10(6) | ROW10(7), ROW10(8) | ROW10(9)},
};
/* clang-format on */

typedef enum priority { ANY_CAPTURE, MOST_PIECES, ITALIAN_PRIORITY } priority;
typedef enum endings { NO_ENDINGS, INTERNATIONAL_ENDINGS, RUSSIAN_ENDINGS, POOL_ENDINGS } endings;

typedef struct rules {
    const board *board;
    int variant;
    int first_player;
    bool flying;          /* kings fly, and men capture backward */
    bool men_spare_kings; /* a man cannot take a king */
    bool crowns_in_passing;
    priority priority;
    int king_plies; /* of kings only, that draw; 0 for no such rule */
    endings endings;

    int game_type;
    bool algebraic, mirrored;
    char capture_sign;
} rules;

/* Named apart from the rules, because each variant's table of callbacks needs it as a constant. */
enum {
    english_king_plies = 80,
    international_king_plies = 50,
    russian_king_plies = 30,
    brazilian_king_plies = 30,
    pool_king_plies = 0,
    italian_king_plies = 80
};

static const rules english_rules = {
    .board = &small_board,
    .variant = BOUGH_CHECKERS_ENGLISH,
    .first_player = BLACK,
    .king_plies = english_king_plies,
    .game_type = 21,
    .capture_sign = 'x',
};
static const rules international_rules = {
    .board = &large_board,
    .variant = BOUGH_CHECKERS_INTERNATIONAL,
    .flying = true,
    .priority = MOST_PIECES,
    .king_plies = international_king_plies,
    .endings = INTERNATIONAL_ENDINGS,
    .game_type = 20,
    .capture_sign = 'x',
};
static const rules russian_rules = {
    .board = &small_board,
    .variant = BOUGH_CHECKERS_RUSSIAN,
    .flying = true,
    .crowns_in_passing = true,
    .king_plies = russian_king_plies,
    .endings = RUSSIAN_ENDINGS,
    .game_type = 25,
    .algebraic = true,
    .capture_sign = ':',
};
static const rules brazilian_rules = {
    .board = &small_board,
    .variant = BOUGH_CHECKERS_BRAZILIAN,
    .flying = true,
    .priority = MOST_PIECES,
    .king_plies = brazilian_king_plies,
    .endings = RUSSIAN_ENDINGS,
    .game_type = 26,
    .algebraic = true,
    .capture_sign = 'x',
};
static const rules pool_rules = {
    .board = &small_board,
    .variant = BOUGH_CHECKERS_POOL,
    .first_player = BLACK,
    .flying = true,
    .endings = POOL_ENDINGS,
    .game_type = 23,
    .capture_sign = 'x',
};
static const rules italian_rules = {
    .board = &small_board,
    .variant = BOUGH_CHECKERS_ITALIAN,
    .men_spare_kings = true,
    .priority = ITALIAN_PRIORITY,
    .king_plies = italian_king_plies,
    .game_type = 22,
    .mirrored = true,
    .capture_sign = 'x',
};

/* NULL if there is no such variant. */
static inline const rules *rules_of(int variant)
{
    static const rules *const all[VARIANTS] = {&english_rules, &international_rules,
                                               &russian_rules, &brazilian_rules,
                                               &pool_rules,    &italian_rules};
    return variant >= 0 && variant < VARIANTS ? all[variant] : NULL;
}

/* Directions 0 and 1 lead up the board, as White's men move, and 2 and 3 down. */
static ALWAYS_INLINE int step_of(const rules *r, int direction)
{
    int length = r->board->width + (direction & 1);
    return direction < 2 ? -length : length;
}

static ALWAYS_INLINE bool is_forward(int side, int direction)
{
    return direction / 2 == side;
}

/* The squares one step ahead of a set of men. Unused bits are not masked. */
static ALWAYS_INLINE bitboard ahead(const rules *r, int side, bitboard men)
{
    return shift(men, step_of(r, 2 * side)) | shift(men, step_of(r, 2 * side + 1));
}

#endif
