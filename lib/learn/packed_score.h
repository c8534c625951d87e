/* Files hold a search's score as the mover's lead, in two bytes. */
#ifndef LIB_LEARN_PACKED_SCORE_H
#define LIB_LEARN_PACKED_SCORE_H

#include "game/expected.h"
#include "learn/example.h"

#include <bough/engine.h>

/* A lead is in 256ths of the game's scale, and a win counts down from the top by its plies. Where
 * margins count, it is the logarithm of the margin. */
enum {
    PACKED_SCALE = 256,
    MARGIN_UNIT = 2048,
    LARGEST_PACKED_SCORE = 30000,
    PACKED_WIN = 32000,
    NO_PACKED_SCORE = -32768, /* the search had no evaluation, and saw no end */
    NOT_SEARCHED = -32767     /* the move was random */
};

/* The lead that a search's line shows. `has_scores` says whether an unproven score means anything.
 */
int bough_pack_score(const bough_game *game, const bough_line *best, bool has_scores);

int bough_pack_reward(const bough_game *game, double reward);
float bough_reward_of_packed_score(const bough_game *game, int score);

#endif
