/* A game's moves as a tree, in which a reader can go back and forth and take side lines. */
#ifndef LIB_SHELL_PLAY_VARIATIONS_H
#define LIB_SHELL_PLAY_VARIATIONS_H

#include "shell/kit.h"

enum { MOST_COMMENTS = 3 }; /* of one move; more would not fit on the screen */

/* A move and the position after it. The links are indexes; the first step is the start, so 0 also
 * means none. */
typedef struct step {
    bough_move move;
    size_t before, next, rival; /* a rival replaces this move */
    uint32_t ply;
    uint32_t main_ply;                   /* of the last position on the main line that led here */
    uint32_t glyph;                      /* the first one, or 0 */
    const char *comments[MOST_COMMENTS]; /* the transcript's, but for mere commands; then NULLs */
} step;

/* For the caller to free. */
step *bough_shell_steps_of(const bough_transcript *game);

/* The step after `at` among the rivals, going round; or the one before it. */
size_t bough_shell_neighbour_of(const step *steps, size_t at, bool after);

/* Sets a record to the line that leads to a step. */
void bough_shell_go_to_step(const bough_transcript *game, const step *steps, size_t at,
                            bough_record *record);

#endif
