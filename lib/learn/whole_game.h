/* Self-play data of version 2, which holds whole games. Features are made when a game is replayed,
 * so other features never discard it. doc/learning.md gives the bytes. */
#ifndef LIB_LEARN_WHOLE_GAME_H
#define LIB_LEARN_WHOLE_GAME_H

#include "learn/example.h"

#include <bough/engine.h>

/* A mover's lead, in 256ths of the game's scale. A win counts down from the top by its plies. */
enum {
    LEAD_UNIT = 256,
    LARGEST_LEAD = 30000,
    WON_LEAD = 32000,
    NO_LEAD = -32768,     /* the search had no evaluation, and saw no end */
    NOT_SEARCHED = -32767 /* the move was random */
};

/* The lead that a search's line shows. `has_scores` says whether its score is in the game's scale.
 */
int bough_lead_of(const bough_game *game, const bough_line *best, bool has_scores);

/* Whether a file can name this start, so that another process gets the same state from it. */
bool bough_can_name_start(const bough_game *game, const void *start);

/* Makes a sealed block of a game. `leads` has one for each ply, and `result` is player 0's. */
bough_status bough_write_whole_game(const replayer *r, const bough_record *record,
                                    const int16_t *leads, bough_score result, block *b,
                                    budget *memory, bough_error *error);

#endif
