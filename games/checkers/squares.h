/* Squares as people name them. A number counts from 1; an index is a square's bit. */
#ifndef GAMES_CHECKERS_SQUARES_H
#define GAMES_CHECKERS_SQUARES_H

#include "checkers/position.h"
#include "common/text.h"

enum { NO_SQUARE = 0, SQUARE_TEXT_SIZE = 4 };

static inline int square_count(const rules *r)
{
    return 2 * r->board->width * r->board->width;
}

int bough_checkers_index_of(const rules *r, int number);
int bough_checkers_number_of(const rules *r, int index);

/* NO_SQUARE for a light square or one off the board. */
int bough_checkers_number_at(const rules *r, int file, int rank);

/* Reads a number or an algebraic square, and moves `*text` past it. Returns false if neither stands
 * there. `*number` is NO_SQUARE if the board has no such square. */
bool bough_checkers_scan_square(const rules *r, const char **text, int *number);

/* Writes a square without a NUL, and returns the end. */
char *bough_checkers_put_square(const rules *r, int number, char *out);

/* Reads the FEN at the start of `*text`, and moves `*text` past it. */
bough_status bough_checkers_scan_fen(const char **text, const rules *r, position *out,
                                     bough_error *error);

/* Writes every legal move that a text could mean, and returns how many. `out` has room for all. */
int bough_checkers_read_choices(const void *state, const char *text, bough_move *out);

/* The error for a number that is not a variant. */
bough_status bough_checkers_bad_variant(int variant, bough_error *error);

/* Moves `*text` past what joins two squares of a move, if that comes next. */
static inline bool skip_joint(const char **text)
{
    return skip_prefix(text, "-") || skip_prefix(text, "x") || skip_prefix(text, ":") ||
           skip_prefix(text, "×") || skip_prefix(text, "–");
}

#endif
