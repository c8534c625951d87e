/* Positions, moves, scores and lines as text. */
#ifndef LIB_SHELL_DESCRIBE_H
#define LIB_SHELL_DESCRIBE_H

#include "shell/kit.h"

/* Returned by value, so that a call can stand in a printf. */
typedef struct label {
    char text[TEXT_SIZE];
} label;

/* The choice at `index` in a list such as "a|b|c". */
label bough_shell_choice_name(const char *choices, int index);

/* The players' names as such a list, and then "both|none" if `or_more`. */
label bough_shell_player_choices(bool or_more);

/* "?" if the game has no `state_text`. */
label bough_shell_fen_label(const void *state);

/* Its number, if the game has no `move_text`. */
label bough_shell_move_label(const void *state, bough_move move, int audience);

/* With "12." or "12..." before it, in a game that numbers its moves. */
label bough_shell_numbered_move_label(const void *state, bough_move move);

/* Passes over a move number, such as "1." or "1...". */
const char *bough_shell_without_number(const char *move);

/* By the kit's reader, or else by the legal moves' texts. */
bough_status bough_shell_read_move(const void *state, const char *text, bough_move *move,
                                   bough_error *error);

/* "1-0" and the like, in a game of two. */
const char *bough_shell_result_text(const void *state, int winner);

/* "+0.35", "62%", "win in 3 plies" or "draw"; `sign` is -1 for the other player's view. */
label bough_shell_score_label(const bough_line *line, int sign);

/* Plies to a win, negative to a loss, or 0 if neither is known. */
int bough_shell_win_in(const bough_line *line);

/* Prints the line's moves for machines, with spaces between them. */
void bough_shell_print_moves(const void *state, const bough_line *line);

/* A search that has scored no move yet, or a solver without a proof, has only a move to offer. */
static inline bool has_score(const bough_line *line, uint32_t algorithm)
{
    return line->proven || line->probability > 0 || (line->depth > 0 && algorithm != BOUGH_SOLVE);
}

/* The points, from 0 to 1, that a line promises its mover. */
static inline double points_of(const bough_line *line)
{
    return (1 + (line->expected < -1 ? -1 : line->expected > 1 ? 1 : line->expected)) / 2;
}

static inline bool has_limit(const bough_search *search)
{
    return search->depth || search->nodes || search->milliseconds || search->clock_ms;
}

#endif
