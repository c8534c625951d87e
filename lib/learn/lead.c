#include "learn/lead.h"

#include <math.h>
#include <stdlib.h>

float bough_points_of_scales(float scales)
{
    return 1 / (1 + powf(3, -scales));
}

float bough_scales_of_points(float points)
{
    float short_of_sure = 1e-4F;
    return logf((points + short_of_sure) / (1 - points + short_of_sure)) / logf(3);
}

int bough_lead_of(const bough_game *game, const bough_line *best, bool has_scores)
{
    bool is_average = best->visits || !is_classic(game);
    if (counts_margin(game) && (has_scores || best->proven)) {
        double margin = is_average ? best->expected : best->score;
        return (int)lround(copysign(MARGIN_UNIT * log1p(fabs(margin)), margin));
    }
    if (best->verdict == BOUGH_WIN || best->verdict == BOUGH_LOSS)
        return (best->verdict == BOUGH_WIN ? 1 : -1) * (WON_LEAD - (int)best->distance);
    if (!has_scores)
        return best->verdict == BOUGH_DRAW ? 0 : NO_LEAD;
    if (is_average)
        return (int)lroundf(LEAD_UNIT * bough_scales_of_points((float)(1 + best->expected) / 2));
    return clamp_int(best->score * LEAD_UNIT / learned_scale(game), -LARGEST_LEAD, LARGEST_LEAD);
}

float bough_reward_of_lead(const bough_game *game, int lead)
{
    if (lead == NO_LEAD || lead == NOT_SEARCHED)
        return NOT_SCORED;
    if (counts_margin(game))
        return copysignf(expm1f((float)abs(lead) / MARGIN_UNIT), (float)lead);
    if (abs(lead) > LARGEST_LEAD)
        return lead > 0 ? 1 : -1;
    return 2 * bough_points_of_scales((float)lead / LEAD_UNIT) - 1;
}
