/* Positions, moves, scores and lines as text. */
#ifndef EXAMPLES_DESCRIBE_H
#define EXAMPLES_DESCRIBE_H

#include "common/kit.h"

/* Returned by value, so that a call can stand in a printf. */
typedef struct label {
    char text[TEXT_SIZE];
} label;

position copy_position(const void *state);
void play_on(position *p, bough_move move);
int mover_in(const void *state);
const char *player_name(int player);

/* The choice at `index` in a list such as "a|b|c". */
label choice_name(const char *choices, int index);

label fen_label(const void *state);
label move_label(const void *state, bough_move move, int audience);

/* "12. Nf3" or "12... Nf6" */
label numbered_move_label(const void *state, bough_move move);

/* Passes over a move number, as in "1. e4" and "1...e5". */
const char *without_number(const char *move);

/* "+0.35", "win in 3 plies" or "draw"; `sign` is -1 for the other player's view. */
label score_label(const bough_line *line, int sign);

/* Plies to a win, negative to a loss, or 0 if neither is known. */
int win_in(const bough_line *line);

/* Prints the line's moves with `separator` between them. */
void print_moves(FILE *to, const void *state, const bough_line *line, int audience,
                 const char *separator);

/* A search that has scored no move yet, or a solver without a proof, has only a move to offer. */
static inline bool has_score(const bough_line *line, uint32_t algorithm)
{
    return line->proven || (line->depth > 0 && algorithm != BOUGH_SOLVE);
}

#endif
