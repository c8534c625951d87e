#include "learn/packed_score.h"

#include <math.h>
#include <stdlib.h>

int bough_pack_reward(const bough_game *game, double reward)
{
    return (int)lround(counts_margin(game) ? copysign(MARGIN_UNIT * log1p(fabs(reward)), reward)
                                           : PACKED_SCALE * lead_of_expected(reward));
}

int bough_pack_score(const bough_game *game, const bough_line *best, bool has_scores)
{
    bool is_average = best->visits || !is_classic(game);
    if (counts_margin(game) && (has_scores || best->proven))
        return bough_pack_reward(game, is_average ? best->expected : best->score);
    if (best->verdict == BOUGH_WIN || best->verdict == BOUGH_LOSS)
        return (best->verdict == BOUGH_WIN ? 1 : -1) * (PACKED_WIN - (int)best->distance);
    if (!has_scores)
        return best->verdict == BOUGH_DRAW ? 0 : NO_PACKED_SCORE;
    if (is_average)
        return bough_pack_reward(game, best->expected);
    return clamp_int(best->score * PACKED_SCALE / learned_scale(game), -LARGEST_PACKED_SCORE,
                     LARGEST_PACKED_SCORE);
}

float bough_reward_of_packed_score(const bough_game *game, int score)
{
    if (score == NO_PACKED_SCORE || score == NOT_SEARCHED)
        return NOT_SCORED;
    if (counts_margin(game))
        return copysignf(expm1f((float)abs(score) / MARGIN_UNIT), (float)score);
    if (abs(score) > LARGEST_PACKED_SCORE)
        return score > 0 ? 1 : -1;
    return (float)expected_of_lead((double)score / PACKED_SCALE);
}
