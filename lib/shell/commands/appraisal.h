/* What the engine makes of each position of a game's main line. It works from the end, so that what
 * a combination turns out to be worth is known where it began. */
#ifndef LIB_SHELL_APPRAISAL_H
#define LIB_SHELL_APPRAISAL_H

#include "shell/describe.h"

enum { PLIES_OF_ADVICE = 6 };

typedef struct opinion {
    int mover;
    bough_move played; /* except in the last position */
    bool is_null;      /* that move */

    /* For the mover, with the best play. */
    bough_score score;
    int win_in;
    bough_move best[PLIES_OF_ADVICE];
    uint32_t length;
} opinion;

typedef struct appraisal {
    const bough_transcript *game;
    opinion *opinions; /* one more than there are plies */
    uint32_t plies;
    uint32_t unknown; /* so many opinions at the start are still to be formed */
} appraisal;

/* The game must outlast it. The caller frees `opinions`. */
appraisal bough_shell_appraisal_of(const bough_transcript *game);

/* Forms the last unknown opinion. It leaves `record` at that position. */
bough_status bough_shell_appraise_next(appraisal *a, bough_engine *engine, bough_record *record,
                                       bough_search search, bough_error *error);

/* The points, from 0 to 1, that a player may expect at a ply. */
double bough_shell_points_at(const appraisal *a, uint32_t ply, int player);

/* The share of the game's points that the move at a ply threw away. */
double bough_shell_loss_at(const appraisal *a, uint32_t ply);

/* Plays a move of a game that was read whole. A null move begins the record anew, and gives false.
 */
bool bough_shell_follow_move(bough_record *record, bough_move move);

#endif
